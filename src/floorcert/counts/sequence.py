"""What both certificates share: the split of δ, the exact floor test, and the runs of risk tests that need no union."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Bools, Floats
from floorcert._core.intervals import tail

# Stronger floors at which the run starts again, if they are at least LATER_GAP above β, and their share of δ together.
LATER_FLOORS, LATER_GAP, LATER_SHARE = (0.1, 0.3, 0.6, 0.9), 0.05, 0.07
# With no floor given: the ratio between starts, and the floors that can be reported, with their share of δ together.
LADDER_RATIO, REPORTED_FLOORS, REPORTED_SHARE = 2, (np.arange(1, 100) / 100).tolist(), 0.1


class Levels(NamedTuple):
    """The error allowed to a late start of a run, to its floor test and to its risk test."""

    start: float
    floor: float
    risk: float


class Start(NamedTuple):
    """A run brings `level` to the policies that accept at least `reach` rows, if its gates, from `first` rows on, pass."""

    level: float
    first: float
    reach: float


# The `first` and `reach` of a floor.
Window = Callable[[float, Levels], tuple[float, float]]


def later_floors(beta: float) -> list[float]:
    return [floor for floor in LATER_FLOORS if floor >= beta + LATER_GAP]


def split(delta: float, labels: int, rows: int) -> Levels:
    """The floor side gets a fifth of δ when labels equal target rows, and less as it becomes the easier test."""
    odds = math.sqrt(min(max(labels / rows, 1 / 400), 4)) / 4
    floor_side = delta * odds / (1 + odds)
    return Levels(floor_side / 10, floor_side * 9 / 10, delta - floor_side)


def _extra(delta: float) -> Levels:
    return Levels(delta / 20, delta / 20, delta * 9 / 10)


def floors(beta: float, delta: float, labels: int, rows: int, policies: float = math.inf) -> dict[float, Levels]:
    """The levels of the run for the floor β, and of the later runs.

    A single policy, fixed in advance, is wrongly certified only if the test of one false claim passes, so δ is not split.
    """
    if policies == 1:
        return {beta: Levels(delta / 50, delta, delta)}
    later = later_floors(beta)
    kept = LATER_SHARE * delta if later else 0
    return {beta: split(delta - kept, labels, rows)} | {floor: _extra(kept / len(later)) for floor in later}


def ladder(alpha: float, delta: float, labels: float) -> dict[float, Levels]:
    """The runs when no floor is given. The first is where a risk of α would show 4.5 to 10 losses.

    The early ones get the most, since they have the fewest labels and hand their level on if they pass.
    """
    expected = alpha * labels
    lowest = float(np.clip(np.clip(0.225, 4.5 / expected, 10 / expected), REPORTED_FLOORS[0], LATER_FLOORS[-1]))
    count = 1 + round(math.log(LATER_FLOORS[-1] / lowest, LADDER_RATIO))
    rungs = np.geomspace(lowest, LATER_FLOORS[-1], count)
    shares = (1 - REPORTED_SHARE) * delta / rungs / (1 / rungs).sum()
    return dict(zip(rungs.tolist(), map(_extra, shares.tolist()), strict=True))


@lru_cache(maxsize=4096)
def rare_count(rows: int, beta: float, level: float) -> int:
    """The least count that Binomial(rows, β) reaches with a chance of at most `level`. It is rows + 1 if there is none."""
    return bisect_left(range(rows + 1), True, key=lambda count: bool(tail(count, rows, beta) <= level))


def independent(rows: int) -> Window:
    """For independent rows: the `levels.start` quantile of Binomial(rows, β), and the count that passes the floor test."""
    return lambda beta, levels: (rare_count(rows, beta, 1 - levels.start) - 1, rare_count(rows, beta, levels.floor))


def clears_floor(accepted: Floats, rows: int, beta: float, levels: Levels) -> Bools:
    return accepted >= rare_count(rows, beta, levels.floor)


def starts(runs: dict[float, Levels], window: Window) -> list[Start]:
    """One for each of the rising floors. None reaches its floor before an earlier one does."""
    found: list[Start] = []
    for floor, levels in runs.items():
        first, reach = window(floor, levels)
        found.append(Start(levels.risk, first, max(reach, found[-1].reach if found else 0)))
    return found


def shown_floor(accepted: float, delta: float, window: Window) -> tuple[float, float] | None:
    """The highest of REPORTED_FLOORS that this count clears, with the least count that does. All are tested together."""
    level = REPORTED_SHARE * delta / len(REPORTED_FLOORS)

    def reach(floor: float) -> float:
        return window(floor, Levels(level, level, 0))[1]

    cleared = bisect_left(REPORTED_FLOORS, True, key=lambda floor: reach(floor) > accepted)
    return (REPORTED_FLOORS[cleared - 1], reach(REPORTED_FLOORS[cleared - 1])) if cleared else None


def run(p: Floats, accepted: Floats, runs: Sequence[Start], local: bool = True) -> Bools:
    """The certified policies, from the p-value of each one's risk test and the target rows that it accepts.

    A policy is tested at the levels of all runs that have reached it, and a failure ends them all. A run's gates are the
    policies just short of its floor: each must be certified already, or pass at the run's own level. If the risk test is
    `local`, in that it reads only the target rows that its policy accepts, the last of them is the only gate.
    """
    certified, purse = np.zeros(p.shape, bool), np.zeros((*p.shape[:-1], 1))
    for start, end in zip(runs, [*(later.reach for later in runs[1:]), math.inf], strict=True):
        short = accepted < start.reach
        gates = short & (accepted >= start.first)
        if local:
            gates[..., :-1] &= ~short[..., 1:]
        purse = purse + start.level * (~gates | certified | (p <= start.level)).all(axis=-1, keepdims=True)
        own = ~short & (accepted < end)
        unbroken = np.logical_and.accumulate(~own | ((p <= purse) & (purse > 0)), axis=-1)
        certified |= own & unbroken
        purse = purse * unbroken[..., -1:]
    return certified
