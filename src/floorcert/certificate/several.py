"""Several answers that hold together: the best of some candidates, or one for each segment."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np

from floorcert._core.arrays import Ints
from floorcert._core.errors import InputError
from floorcert.certificate import rows
from floorcert.certificate.answer import answer
from floorcert.certificate.inputs import Columns, checked, is_table
from floorcert.certificate.options import Options
from floorcert.certificate.promise import Promise
from floorcert.certificate.result import Certificate
from floorcert.certificate.rows import Rows
from floorcert.certificate.text import stated

MAX_PARTS = 1_000
NAMED = 5


def _check_count(count: int, kind: str) -> None:
    if not 0 < count <= MAX_PARTS:
        raise InputError(f"there are {count:,} {kind}, and there must be from 1 to {MAX_PARTS:,}")


def _whole(part: Certificate, parts: list[Certificate], compared: str, **changes: Any) -> Certificate:
    digest = hashlib.sha256("".join(sorted(own.digest for own in parts)).encode()).hexdigest()
    return replace(part, digest=f"sha256:{digest}", compared=compared, parts=tuple(parts), reserve=0.0, **changes)


def candidate_names(source: Columns, target: Columns) -> list[Any]:
    """The columns of the first of the scores and losses that is a table."""
    tables = [side[name] for name in ("scores", "losses") for side in (target, source) if is_table(side[name])]
    if tables:
        _check_count(len(list(tables[0])), "candidates")
    return list(tables[0]) if tables else []


def _candidate(side: str, columns: Columns, names: list[Any], index: int) -> Columns:
    """A table's columns are matched by name, or by position if no name is shared. One column serves every candidate."""
    picked = dict(columns)
    for kind in ("scores", "losses"):
        if is_table(table := columns[kind]):
            own = list(table)
            if len(own) != len(names) or len(set(own)) < len(own) or 0 < len(set(own) & set(names)) < len(names):
                raise InputError(
                    f"`{side}_{kind}` has the columns {own}, which do not pair with the candidates {names}"
                )
            picked[kind] = table[names[index] if names[index] in own else own[index]]
    return picked


def _merit(part: Certificate) -> tuple[float, ...]:
    chosen = next((policy for policy in part.range if policy.threshold == part.threshold), None)
    if chosen is None:
        return 0, part.frontier or 0
    width, safety = chosen.coverage, -(chosen.risk or 0)
    return (
        1,
        -chosen.risk_bound,
        chosen.coverage_bound,
        *((safety, width) if part.prefer == "safety" else (width, safety)),
    )


def best_candidate(promise: Promise, options: Options, source: Columns, target: Columns) -> Certificate:
    names, parts = candidate_names(source, target), []
    for index, name in enumerate(names):
        sides = _candidate("source", source, names, index), _candidate("target", target, names, index)
        parts.append(
            replace(answer(promise, options, *checked(promise, *sides, options.sign < 0), len(names)), name=str(name))
        )
    best = max(parts, key=_merit)
    if best:
        lead = f"{best.name!r} is the best of {len(parts):,} candidates, and the confidence covers that choice."
    else:
        lead = f"None of the {len(parts):,} candidates is certified. The nearest is {best.name!r}."
    return _whole(best, parts, "candidates", explanation=f"{lead} {best.explanation}")


def _members(codes: Ints, count: int) -> list[Ints]:
    return np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes, minlength=count))[:-1])


def by_segment(
    promise: Promise, options: Options, source: Rows | None, target: Rows, segments: list[Any]
) -> Certificate:
    """`segments` has the target's column, and then the source's if there is a source."""
    codes, names = rows.named("target_segments", segments)
    present = np.flatnonzero(np.bincount(codes[0])).tolist()
    _check_count(len(present), "segments")
    asked, known = (_members(own, len(names)) for own in (codes[0], codes[-1]))
    parts = []
    for code in present:
        own = source.take(known[code]) if source and len(known[code]) else None
        parts.append(replace(answer(promise, options, own, target.take(asked[code]), len(present)), name=names[code]))
    refused = [part for part in parts if not part]
    alphas, betas = [part.alpha or 1 for part in parts], [part.beta or 0 for part in parts]
    alpha, beta = None if 1 in alphas else max(alphas), None if 0 in betas else min(betas)
    together = f"With {stated(1 - promise.delta)} confidence, every certified segment keeps its promise"
    together += ", if the assumption holds." if promise.assume else "."
    if refused:
        explanation = f"{len(refused):,} of the {len(parts):,} segments are refused. " + together * any(parts)
    else:
        assert alpha is not None
        assert beta is not None
        explanation = (
            f"{together} In each, its threshold accepts at least {stated(beta)} of the traffic, with a mean loss of at "
            f"most {stated(alpha)}."
        )
    return _whole(
        (refused or parts)[0],
        parts,
        "segments",
        explanation=explanation.strip(),
        advice=tuple(
            f"{part.name!r}: {part.explanation} {' '.join(part.advice[:1])}".strip() for part in refused[:NAMED]
        ),
        alpha=alpha,
        beta=beta,
        source_rows=len(source) if source else 0,
        target_rows=len(target),
        target_labels=target.labels,
        units=None if target.units is None else len(np.unique(target.units)),
        **dict.fromkeys(("threshold", "drift_tolerance", "frontier", "name")),
        **dict.fromkeys(("range", "curve"), ()),
    )
