"""From the columns that a user passes to checked rows."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from floorcert._core.arrays import Ints
from floorcert._core.errors import InputError
from floorcert.certificate import rows
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import MAX_GROUPS, Rows

Columns = dict[str, Any]
# Two samples do not agree by chance in how often they have each of this many scores.
COINCIDENCE = 20


def is_table(values: Any) -> bool:
    return isinstance(values, Mapping) or hasattr(values, "columns")


def _group_columns(source: Any, target: Any) -> list[list[Any]]:
    """The two sides of each column of groups. Tables are matched by the names of their columns, and arrays by position."""
    if is_table(source) and is_table(target):
        if set(source) != set(target):
            raise InputError(f"`source_groups` has the columns {list(source)}, but `target_groups` has {list(target)}")
        return [[source[name], target[name]] for name in sorted(source, key=str)]
    sides = [
        [side[name] for name in side] if is_table(side) else [side] if np.ndim(side) == 1 else list(np.asarray(side).T)
        for side in (source, target)
    ]
    if len(sides[0]) != len(sides[1]):
        raise InputError("`source_groups` and `target_groups` must have the same number of columns")
    return [list(pair) for pair in zip(*sides, strict=True)]


def _group_codes(source: Columns, target: Columns) -> tuple[list[Ints], int]:
    """One numbering of the groups of both sides. Several columns are crossed, and a missing value is a group."""
    codes, count = np.zeros(len(source["scores"]) + len(target["scores"]), np.int64), 1
    for pair in _group_columns(source["groups"], target["groups"]):
        for side, columns, column in zip(("source", "target"), (source, target), pair, strict=True):
            rows.check_match({f"{side}_scores": columns["scores"], f"{side}_groups": column})
        own, names = rows.named("source_groups", pair)
        if len(names) <= MAX_GROUPS:
            codes = codes * len(names) + np.concatenate(own)
            codes = (np.cumsum(np.bincount(codes) > 0) - 1)[codes]
        if (count := max(len(names), int(codes.max()) + 1)) > MAX_GROUPS:
            raise InputError(f"there are {count:,} groups or more, and the limit is {MAX_GROUPS:,}. Merge rare ones.")
    return np.split(codes, [len(source["scores"])]), count


def is_copy(source: Columns, target: Columns) -> bool:
    """Whether the target is the source again, in any order or precision, with or without its labels."""
    if len(source["scores"]) != len(target["scores"]):
        return False
    with np.errstate(over="ignore"):
        ours, theirs = (side["scores"].astype(np.float32) for side in (source, target))
    if not np.array_equal(np.sort(ours), np.sort(theirs)):
        return False
    if len(np.unique(ours)) >= COINCIDENCE:
        return True
    return target["losses"] is not None and np.array_equal(
        np.sort(ours + 1j * source["losses"]), np.sort(theirs + 1j * target["losses"])
    )


def _side(side: str, columns: Columns, lower_is_better: bool) -> dict[str, Any]:
    scores = rows.scores(f"{side}_scores", columns["scores"])
    rows.check_match({f"{side}_{name}": column for name, column in columns.items() if name != "groups"})
    losses, weights, units = (columns.get(name) for name in ("losses", "weights", "units"))
    if units is not None:
        [units], names = rows.named(f"{side}_units", [units])
        if "" in names:
            raise InputError(
                f"`{side}_units` is missing in row {units.argmin():,}, counted from 0. Every row needs its unit."
            )
    return {
        "scores": -scores if lower_is_better else scores,
        "losses": None if losses is None else rows.numbers(f"{side}_losses", losses, (0, 1), blanks=side == "target"),
        "weights": None if weights is None else rows.numbers(f"{side}_weights", weights, (0, math.inf)),
        "units": units,
    }


def checked(promise: Promise, source: Columns, target: Columns, lower_is_better: bool) -> tuple[Rows | None, Rows]:
    """The source, if there is one, and the target, from their "scores", "losses", "groups", "weights" and "units"."""
    has_source = any(column is not None for column in source.values())
    if source["groups"] is not None or target["groups"] is not None:
        promise.needs_assumption("grouping")
    if promise.assume and not has_source:
        raise InputError(f"assuming {promise.assume} needs labelled source rows")
    if has_source and (source["scores"] is None or source["losses"] is None):
        raise InputError("a source needs both `source_scores` and `source_losses`")
    if (source["groups"] is None) != (target["groups"] is None):
        raise InputError("groups are needed for both the source and the target, or for neither")
    if not has_source:
        return None, Rows(**_side("target", target, lower_is_better))
    known, asked = _side("source", source, lower_is_better), _side("target", target, lower_is_better)
    if promise.assume and (source["scores"] is target["scores"] or is_copy(known, asked)):
        raise InputError(
            "the source and the target have the very same scores, but they must be separate samples. "
            "If these rows are the traffic itself, give them as the target alone, and drop `assume`."
        )
    if source["groups"] is None:
        return Rows(**known), Rows(**asked)
    codes, count = _group_codes(source, target)
    return Rows(**known, groups=codes[0], group_count=count), Rows(**asked, groups=codes[1], group_count=count)
