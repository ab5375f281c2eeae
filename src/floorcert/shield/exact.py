"""The check on which acceptance rests. It uses unbounded integers and fractions, and none of the solver's arithmetic."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np

from floorcert._core.arrays import Ints
from floorcert.shield.sets import FULL, Sets, SplitSets
from floorcert.shield.system import spans

Outcomes = list[tuple[int, int]]  # the value and the count of each successor, from the lowest value to the highest


def _transported(outcomes: Outcomes, radius: int) -> tuple[int, int]:
    """The mean after moving `radius` of mass from the lowest values to the highest, as a numerator and a denominator."""
    total = sum([count for _, count in outcomes])
    left, highest, weighted = radius * total, outcomes[-1][0], 0
    for value, count in outcomes:
        moved = min(left, count * FULL)
        left -= moved
        weighted += (count * FULL - moved) * value + moved * highest
    return weighted, total * FULL


def _filled(outcomes: Outcomes, caps: list[int]) -> tuple[int, int]:
    """The mean after filling from the highest value down, where the k highest may hold `caps[k - 1]` together."""
    placed = weighted = 0
    for (value, _), cap in zip(reversed(outcomes), caps, strict=True):
        weighted += (cap - placed) * value
        placed = cap
    return weighted + (FULL - placed) * outcomes[0][0], FULL


def row_bounds(sets: Sets, rows: Ints, values: Ints, one: int) -> Iterator[tuple[int, int]]:
    """Each row's largest mean of `values` over its set, in units of 1 / `one`, as a numerator and a denominator."""
    entries, starts = spans(sets.system.starts, rows)
    pairs = list(zip(values[sets.system.successors[entries]].tolist(), sets.centre[entries].tolist(), strict=True))
    limits = list(pairwise(starts.tolist()))
    ordered = [sorted(pairs[low:high]) for low, high in limits]
    caps: list[int] = []
    if isinstance(sets, SplitSets):
        held = [total for outcomes in ordered for total in accumulate(count for _, count in reversed(outcomes))]
        caps = sets.weights(entries, np.array(held, np.int64), up=True).tolist()
    radii, sunk = sets.radius[rows].tolist(), sets.sunk[rows].tolist()
    for outcomes, (low, high), radius, lost in zip(ordered, limits, radii, sunk, strict=True):
        if lost:
            yield one, 1
        else:
            yield _filled(outcomes, caps[low:high]) if caps and radius else _transported(outcomes, radius)


def check(sets: Sets, values: Ints, witness: Ints, one: int) -> dict[int, Fraction] | None:
    """If `values / one` bounds the risk of the witness, the largest row value t(s) of each reset state. Otherwise None."""
    system = sets.system
    in_range = values.min() >= 0 and values.max() <= one and (values[system.unsafe] == one).all()
    if not in_range or not np.array_equal(system.choice_state[witness], np.arange(len(values))):
        return None
    rows = spans(system.choice_starts, witness[~system.unsafe])[0]
    highest = np.where(sets.sunk, one, np.maximum.reduceat(values[system.successors], system.starts[:-1]))
    # No mean exceeds `highest`, so a row matters only if that is above its state's value, or above 0 at a reset state.
    settled = np.where(np.isin(np.arange(len(values)), list(system.reset)), 0, values)
    rows = rows[highest[rows] > settled[system.state[rows]]]
    largest = {state: Fraction(one if system.unsafe[state] else 0) for state in system.reset}
    bounds = values.tolist()
    for batch in np.array_split(rows, len(rows) // 20_000 + 1):  # Python's numbers are large
        for state, (above, below) in zip(
            system.state[batch].tolist(), row_bounds(sets, batch, values, one), strict=True
        ):
            if above > bounds[state] * below:
                return None
            if state in largest:
                largest[state] = max(largest[state], Fraction(above, below))
    return {state: value / one for state, value in largest.items()}
