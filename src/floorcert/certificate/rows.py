"""A user's rows: checked, then sorted, so that nothing later can depend on their order."""

import hashlib
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert.certificate.promise import Promise

MAX_GROUPS = 1_000
Side = Literal["left", "right"]


def numbers(name: str, values: ArrayLike, within: tuple[float, float] | None = None, blanks: bool = False) -> Floats:
    """A column of finite numbers, in which `blanks` may be NaN."""
    try:
        array = np.ma.filled(values.astype(float), np.nan) if np.ma.isMA(values) else np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must hold numbers: {error}") from None
    if array.ndim != 1:
        raise InputError(f"{name} has shape {array.shape}, and must have one number for each row")
    if not len(array):
        raise InputError(f"{name} is empty")
    bad = np.isinf(array) if blanks else ~np.isfinite(array)
    if within:
        bad |= (array < within[0]) | (array > within[1])
    if bad.any():
        row = int(bad.argmax())
        needed = f"a number from {within[0]:g} to {within[1]:g}" if within else "a finite number"
        raise InputError(f"{name}[{row}] is {array[row]:.15g}, and must be {needed}")
    return array


class Tally(NamedTuple):
    """Counts of rows and of labels, and the sums of losses and of their squares."""

    rows: Floats
    labels: Floats
    losses: Floats
    squares: Floats


@dataclass(frozen=True, eq=False)
class Sorted:
    """The scores of all rows, of the `labelled` ones and of the `lossy` ones, each rising, and the `losses` of the last."""

    scores: Floats
    labelled: Floats
    lossy: Floats
    losses: Floats

    @classmethod
    def of(cls, scores: Floats, losses: Floats | None) -> Self:
        ordered = np.sort(scores)
        ordered += 0.0  # −0 and 0 are one score
        if losses is None:
            return cls(ordered, *np.empty((3, 0)))
        blank, lossy = np.isnan(losses), losses > 0
        labelled = np.sort(scores[~blank]) + 0.0 if blank.any() else ordered
        # Complex numbers sort by their real part, then by the other, and far faster than `lexsort`.
        pairs = np.sort(scores[lossy] + 1j * losses[lossy])
        return cls(ordered, labelled, pairs.real + 0.0, pairs.imag.copy())

    @cached_property
    def _sums(self) -> list[Floats]:
        return [np.append(0, np.cumsum(self.losses[::-1] ** power)) for power in (1, 2)]

    def beyond(self, cuts: Floats, side: Side = "left") -> Tally:
        """The totals over rows whose score is at least each cut, or above it if `side` is "right"."""
        rows, labels, lossy = (
            len(x) - np.searchsorted(x, cuts, side) for x in (self.scores, self.labelled, self.lossy)
        )
        return Tally(rows.astype(float), labels.astype(float), *(sums[lossy] for sums in self._sums))

    def digest(self) -> bytes:
        state = hashlib.sha256()
        partly = self.labelled if len(self.labelled) < len(self.scores) else np.empty(0)
        state.update(str([len(self.scores), len(self.labelled), len(self.lossy)]).encode())
        for array in (self.scores, partly, self.lossy, self.losses):
            state.update(np.ascontiguousarray(array, "<f8").data)
        return state.digest()


@dataclass(frozen=True, eq=False)
class Rows:
    """Higher scores are accepted first. `groups` numbers the rows' groups below `group_count`, alike in source and target."""

    scores: Floats
    losses: Floats | None = None
    weights: Floats | None = None
    groups: Ints | None = None
    group_count: int = 1

    def __len__(self) -> int:
        return len(self.scores)

    def take(self, rows: Ints) -> "Rows":
        columns = {name: getattr(self, name) for name in ("scores", "losses", "weights", "groups")}
        return replace(self, **{name: column[rows] for name, column in columns.items() if column is not None})

    def canonical(self) -> "Rows":
        """The rows by falling score, in an order that does not depend on the one they came in."""
        keys = [column for column in (self.groups, self.weights, self.losses, -self.scores) if column is not None]
        return self.take(np.lexsort(keys))

    @cached_property
    def sorted(self) -> Sorted:
        return Sorted.of(self.scores, self.losses)

    @cached_property
    def by_group(self) -> list[Sorted]:
        if self.groups is None:
            return [self.sorted]
        order = np.argsort(self.groups.astype(np.int16), kind="stable")
        members = np.split(order, np.cumsum(np.bincount(self.groups, minlength=self.group_count))[:-1])
        return [Sorted.of(self.scores[rows], None if self.losses is None else self.losses[rows]) for rows in members]

    @property
    def labels(self) -> int:
        return sum(len(group.labelled) for group in self.by_group)


def digest(source: Rows | None, target: Rows) -> str:
    """A SHA-256 of the values read. It ignores the order of rows, the names of groups and the format of files."""
    sides = [rows.by_group for rows in (source, target) if rows]
    state = hashlib.sha256(b"".join(sorted(b"".join(map(Sorted.digest, group)) for group in zip(*sides, strict=True))))
    if source and source.weights is not None:
        state.update(np.ascontiguousarray(source.canonical().weights, "<f8").data)
    return f"sha256:{state.hexdigest()}"


def _check_rows_match(side: str, columns: dict[str, Any]) -> None:
    scores = columns["scores"]
    for name, column in columns.items():
        if column is None:
            continue
        if not hasattr(column, "__len__") or isinstance(column, str) or len(column) != len(scores):
            raise InputError(f"{side}_{name} must have a value for each of the {len(scores):,} rows of {side}_scores")
        if hasattr(scores, "iloc") and hasattr(column, "iloc") and not scores.index.equals(column.index):
            raise InputError(f"{side}_scores and {side}_{name} have different indexes. Align them, or pass arrays.")


def _group_codes(sides: list[Any]) -> tuple[list[Ints], int]:
    """One numbering of the groups of all sides. Several columns are crossed, and a missing value is a group."""
    import pandas as pd

    tables = [pd.DataFrame(np.asarray(side) if not hasattr(side, "iloc") else side) for side in sides]
    if len({table.shape[1] for table in tables}) > 1:
        raise InputError("source_groups and target_groups must have the same number of columns")
    codes, count = np.zeros(sum(map(len, tables)), np.int64), 1
    for index in range(tables[0].shape[1]):
        column = pd.concat([table.iloc[:, index] for table in tables], ignore_index=True)
        own, names = pd.factorize(column, sort=True, use_na_sentinel=False)
        codes, seen = pd.factorize(codes * len(names) + own, sort=True) if index else (own, names)
        if (count := len(seen)) > MAX_GROUPS:
            raise InputError(f"there are {count:,} groups or more, and the limit is {MAX_GROUPS:,}. Merge rare ones.")
    return np.split(codes, [len(tables[0])]), count


def checked(
    promise: Promise, source: dict[str, Any], target: dict[str, Any], lower_is_better: bool
) -> tuple[Rows | None, Rows]:
    """The source, if there is one, and the target, from their "scores", "losses", "groups" and "weights"."""
    has_source = any(column is not None for column in source.values())
    if source["groups"] is not None or target["groups"] is not None:
        promise.needs_assumption("grouping")
    if promise.assume and not has_source:
        raise InputError(f"assuming {promise.assume} needs labelled source rows")
    if has_source and (source["scores"] is None or source["losses"] is None):
        raise InputError("a source needs both source_scores and source_losses")
    if (source["groups"] is None) != (target["groups"] is None):
        raise InputError("groups are needed for both the source and the target, or for neither")
    parts = []
    for side, columns in [("source", source)] * has_source + [("target", target)]:
        scores, losses, weights = columns["scores"], columns["losses"], columns.get("weights")
        read = numbers(f"{side}_scores", scores)
        _check_rows_match(side, columns)
        parts.append(
            (
                -read if lower_is_better else read,
                None if losses is None else numbers(f"{side}_losses", losses, (0, 1), blanks=side == "target"),
                None if weights is None else numbers(f"{side}_weights", weights, (0, math.inf)),
            )
        )
    if source["groups"] is None or target["groups"] is None:
        return Rows(*parts[0]) if has_source else None, Rows(*parts[-1])
    codes, count = _group_codes([source["groups"], target["groups"]])
    return Rows(*parts[0], codes[0], count), Rows(*parts[1], codes[1], count)
