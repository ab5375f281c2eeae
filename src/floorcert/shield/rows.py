"""The worst expected value of each row over its set, in 64-bit integers with directed rounding."""

from collections.abc import Callable

import numpy as np

from floorcert._core.arrays import Ints
from floorcert.shield.sets import FULL, Sets
from floorcert.shield.system import owners, spans

ONE = 1 << 32  # a risk of 1
Evaluator = Callable[[Ints], Ints]


def _expectation(sets: Sets, rows: Ints, up: bool) -> Evaluator:
    """Radius 0: the mean under the centre, rounded once."""
    entries, starts = spans(sets.system.starts, rows)
    successors, centre, totals = sets.system.successors[entries], sets.centre[entries], sets.totals[rows]
    carry = (totals - 1) * up
    return lambda values: (np.add.reduceat(values.take(successors) * centre, starts[:-1]) + carry) // totals


def _worst(sets: Sets, rows: Ints, up: bool) -> Evaluator:
    """Radius 1: the worst legal successor."""
    entries, starts = spans(sets.system.starts, rows)
    successors = sets.system.successors[entries]
    return lambda values: np.maximum.reduceat(values.take(successors), starts[:-1])


class _Transport:
    """Any other set. Its worst distribution depends only on the order of the values, so it is kept until that changes."""

    def __init__(self, sets: Sets, rows: Ints, up: bool) -> None:
        self.sets, self.up = sets, up
        self.entries, self.starts = spans(sets.system.starts, rows)
        self.successors, self.centre = sets.system.successors[self.entries], sets.centre[self.entries]
        self.owner = owners(self.starts)
        self.same_row = self.owner[1:] == self.owner[:-1]
        self.mass = np.zeros_like(self.entries)
        self.stale = np.ones(len(rows), bool)

    def _sort(self, reached: Ints) -> None:
        at, starts = spans(self.starts, np.flatnonzero(self.stale))
        owner, first = self.owner[at], starts[:-1]
        order = at[np.argsort(owner * (2 * ONE) - reached[at], kind="stable")]
        for array in (self.successors, self.centre, reached):
            array[at] = array[order]
        centre = self.centre[at]
        held = np.cumsum(centre)
        held -= np.repeat(held[first] - centre[first], np.diff(starts))
        weights = self.sets.weights(self.entries[at], held, self.up)
        self.mass[at] = weights
        self.mass[at[1:]] -= weights[:-1] * self.same_row[at[:-1]]
        self.stale[:] = False

    def __call__(self, values: Ints) -> Ints:
        reached = values.take(self.successors)
        self.stale[self.owner[np.flatnonzero((reached[1:] > reached[:-1]) & self.same_row)]] = True
        if self.stale.any():
            self._sort(reached)
        return (np.add.reduceat(reached * self.mass, self.starts[:-1]) + (FULL - 1) * self.up) // FULL


def row_values(sets: Sets, rows: Ints, up: bool) -> Evaluator:
    """The function from the values of all states to those of some rows, each rounded up or down."""
    radius, afloat = sets.radius[rows], ~sets.sunk[rows]
    kinds = ((_expectation, radius == 0), (_worst, radius == FULL), (_Transport, (radius > 0) & (radius < FULL)))
    parts = [(at, kind(sets, rows[at], up)) for kind, chosen in kinds if len(at := np.flatnonzero(chosen & afloat))]

    def evaluate(values: Ints) -> Ints:
        result = np.full(len(rows), ONE)
        for at, part in parts:
            result[at] = part(values)
        return result

    return evaluate
