"""The worst expected value of each row over its set, in 64-bit integers with directed rounding."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from floorcert._core.arrays import Ints
from floorcert.shield.sets import FULL, Sets
from floorcert.shield.system import owners, reducer, spans

ONE = 1 << 32  # a risk of 1
Evaluator = Callable[[Ints], Ints]


def _matrix(sets: Sets, masses: Ints, entries: Ints, starts: Ints) -> csr_array:
    """Each row's masses on the states. Its product with the values is exact, in 64-bit integers."""
    return csr_array((masses, sets.system.successors[entries], starts), (len(starts) - 1, len(sets.system.unsafe)))


def _expectation(sets: Sets, rows: Ints, up: bool) -> Evaluator:
    """Radius 0: the mean under the centre, rounded once."""
    entries, starts = spans(sets.system.starts, rows)
    matrix, totals = _matrix(sets, sets.centre[entries], entries, starts), sets.totals[rows]
    carry = (totals - 1) * up
    return lambda values: (matrix @ values + carry) // totals


def _worst(sets: Sets, rows: Ints, up: bool) -> Evaluator:
    """Radius 1: the worst legal successor."""
    entries, starts = spans(sets.system.starts, rows)
    successors, worst = sets.system.successors[entries], reducer(np.maximum, starts)
    return lambda values: worst(values.take(successors))


class _Transport:
    """Any other set. Its worst distribution depends only on the order of the values, so it is kept until that changes."""

    def __init__(self, sets: Sets, rows: Ints, up: bool) -> None:
        self.sets, self.up = sets, up
        self.entries, self.starts = spans(sets.system.starts, rows)
        self.centre, self.owner = sets.centre[self.entries], owners(self.starts)
        self.same_row = self.owner[1:] == self.owner[:-1]
        self.matrix = _matrix(sets, np.zeros_like(self.entries), self.entries, self.starts)
        self.weighed = False

    def _sort(self, rows: Ints, reached: Ints) -> None:
        at, starts = spans(self.starts, rows)
        order = at[np.argsort(self.owner[at] * (2 * ONE) - reached[at], kind="stable")]
        self.matrix.indices[at], centre = self.matrix.indices[order], self.centre[order]
        self.centre[at], first, held = centre, starts[:-1], centre.cumsum()
        held -= (held[first] - centre[first]).repeat(starts[1:] - first)
        weights = self.sets.weights(self.entries[at], held, self.up)
        weights[1:] -= weights[:-1] * self.same_row[at[:-1]]
        self.matrix.data[at] = weights

    def __call__(self, values: Ints) -> Ints:
        reached = values.take(self.matrix.indices)
        if not self.weighed:
            self.weighed = True
            self._sort(np.arange(len(self.starts) - 1), reached)
        elif len(stale := self.owner[((reached[1:] > reached[:-1]) & self.same_row).nonzero()]):
            self._sort(stale[np.append(True, stale[1:] != stale[:-1])], reached)
        return (self.matrix @ values + (FULL - 1) * self.up) // FULL


def row_values(sets: Sets, rows: Ints, up: bool) -> Evaluator:
    """The function from the values of all states to those of some rows, each rounded up or down."""
    radius, afloat = sets.radius[rows], ~sets.sunk[rows]
    kinds = ((_expectation, radius == 0), (_worst, radius == FULL), (_Transport, (radius > 0) & (radius < FULL)))
    parts = [(at, kind(sets, rows[at], up)) for kind, chosen in kinds if len(at := np.flatnonzero(chosen & afloat))]

    if len(parts) == 1 and afloat.all():
        return parts[0][1]

    def evaluate(values: Ints) -> Ints:
        result = np.full(len(rows), ONE)
        for at, part in parts:
            result[at] = part(values)
        return result

    return evaluate
