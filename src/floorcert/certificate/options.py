"""How a promise is to be tested: the method, and what it takes."""

import math
import secrets
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Floats
from floorcert._core.errors import InputError
from floorcert.certificate.cells import MAX_THRESHOLDS, falling
from floorcert.certificate.promise import Promise, check_choice, whole
from floorcert.certificate.rows import numbers

PAPER_METHODS = ("bprime", "oracle")
SOURCE_METHODS = ("stratified", *PAPER_METHODS)
PREFERENCES = ("safety", "coverage")
BANDS, MAX_BANDS = 4, 1_000


@dataclass(frozen=True)
class Options:
    """Scores are multiplied by `sign`, so that higher ones are accepted first. So are the `given` thresholds, which fall."""

    method: str
    prefer: str
    sign: int
    given: Floats | None
    weight_bound: float | None = None
    cells: int | None = None
    seed: int | None = None


def _given(thresholds: ArrayLike | None, sign: int) -> Floats | None:
    if thresholds is None:
        return None
    given = falling(sign * numbers("thresholds", np.atleast_1d(thresholds)))
    if len(given) > MAX_THRESHOLDS:
        raise InputError(f"there are {len(given):,} thresholds, and the limit is {MAX_THRESHOLDS:,}")
    return given


def _method(promise: Promise, method: str | None, in_units: bool) -> str:
    check_choice("method", method, SOURCE_METHODS)
    if method:
        promise.needs_assumption(f"`method={method!r}`")
    if in_units and promise.assume:
        raise InputError("`target_units` needs labelled target rows, and is not proved with `assume`")
    if promise.sought and method in PAPER_METHODS:
        raise InputError(f"`method={method!r}` needs `{promise.sought}`")
    if promise.sought == "alpha" and in_units:
        raise InputError("`target_units` needs `alpha`")
    return method or ("stratified" if promise.assume else "target-units" if in_units else "target-labels")


def chosen(
    promise: Promise,
    *,
    method: str | None,
    prefer: str | None,
    lower_is_better: bool,
    thresholds: ArrayLike | None,
    in_units: bool,
    weighted: bool,
    weight_bound: object,
    cells: object,
    seed: object,
) -> Options:
    """An option that would be ignored is an error."""
    method, sign = _method(promise, method, in_units), -1 if lower_is_better else 1
    check_choice("prefer", prefer, PREFERENCES)
    if prefer and promise.sought:
        raise InputError(f"`prefer` applies only with `{promise.sought}`. Without that there is one best threshold.")
    prefer = prefer or ("coverage" if promise.sought == "beta" or not (promise.assume or promise.sought) else "safety")
    for name, given, takers in (
        ("source_weights", weighted, ["oracle"]),
        ("weight_bound", weight_bound is not None, PAPER_METHODS),
        ("cells", cells is not None, ["bprime"]),
        ("seed", seed is not None, PAPER_METHODS),
    ):
        if given and method not in takers:
            raise InputError(f"`{name}` applies only with {' or '.join(f'`method={taker!r}`' for taker in takers)}")
    if method not in PAPER_METHODS:
        return Options(method, prefer, sign, _given(thresholds, sign))
    if method == "oracle" and not weighted:
        raise InputError("`method='oracle'` needs the true weight of each source row")
    if not isinstance(weight_bound, Real) or not 1 <= float(weight_bound) < math.inf:
        raise InputError(
            f"`method={method!r}` needs a `weight_bound` of at least 1: the most that the target's density can be over the source's"
        )
    bands = whole("cells", BANDS if cells is None else cells, 1, MAX_BANDS) if method == "bprime" else None
    seed = secrets.randbits(48) if seed is None else whole("seed", seed, 0, 2**53)
    return Options(method, prefer, sign, _given(thresholds, sign), float(weight_bound), bands, seed)
