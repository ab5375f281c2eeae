"""What both certificates share: the split of δ, the exact floor test, and the run of risk tests that needs no union."""

import math
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Bools, Floats
from floorcert._core.intervals import tail


class Levels(NamedTuple):
    """The error allowed to a late start of the run, to the floor test and to the risk test."""

    start: float
    floor: float
    risk: float


def split(delta: float, labels: int, rows: int, single: bool = False) -> Levels:
    """The floor side gets a fifth of δ when labels equal target rows, and less as it becomes the easier test.

    A `single` policy, fixed in advance, is wrongly certified only if the test of a false claim passes, so δ is not split.
    """
    if single:
        return Levels(delta / 50, delta, delta)
    odds = math.sqrt(min(max(labels / rows, 1 / 400), 4)) / 4
    floor_side = delta * odds / (1 + odds)
    return Levels(floor_side / 10, floor_side * 9 / 10, delta - floor_side)


@lru_cache(maxsize=1024)
def rare_count(rows: int, beta: float, level: float) -> int:
    """The least count that Binomial(rows, β) reaches with a chance of at most `level`. It is rows + 1 if there is none."""
    return bisect_left(range(rows + 1), True, key=lambda count: bool(tail(count, rows, beta) <= level))


def start_count(rows: int, beta: float, levels: Levels) -> int:
    """The accepted count below which the run never starts: the `levels.start` quantile of Binomial(rows, β)."""
    return rare_count(rows, beta, 1 - levels.start) - 1


def clears_floor(accepted: Floats, rows: int, beta: float, levels: Levels) -> Bools:
    return accepted >= rare_count(rows, beta, levels.floor)


def run(safe: Bools, accepted: Floats, rows: int, beta: float, levels: Levels, local: bool = True) -> Bools:
    """The policies that clear the floor, and are `safe` together with every policy between the start and themselves.

    A `local` risk test reads only the target rows that its policy accepts. The run may then start as late as the last
    policy that fails the floor test.
    """
    wide, before_start = clears_floor(accepted, rows, beta, levels), accepted < start_count(rows, beta, levels)
    if local:
        before_start[..., :-1] |= ~wide[..., 1:]
    return np.logical_and.accumulate(safe | before_start, axis=-1) & wide
