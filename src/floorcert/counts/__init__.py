"""All that an arm may see: the constants of the problem, and counts by bin for a batch of replications.

The modules of this package are floorcert's own tests on such counts. The arms and `floorcert.certify` both run them.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints

REFUSED = -1


@dataclass(frozen=True, eq=False)
class Setting:
    """The promise and the pre-registered structure.

    Bins are in score order, and policy j accepts bins 0..lattice[j]. `cells` numbers each bin's cell from 0 without gaps;
    a cell's bins need not be adjacent. `weights` is the true ratio in each bin, and is None for every arm but an oracle.
    """

    alpha: float
    beta: float
    delta: float
    bound: float
    cells: Ints
    lattice: Ints
    weights: Floats | None = None

    @cached_property
    def _cell_runs(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.cells, kind="stable")
        return order, np.flatnonzero(np.diff(self.cells[order], prepend=-1))

    @cached_property
    def first_bins(self) -> Ints:
        """The first bin of each cell."""
        order, starts = self._cell_runs
        return order[starts]

    @cached_property
    def _cells_met(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.first_bins)
        return order, np.searchsorted(self.first_bins[order], self.lattice, side="right") - 1

    def by_cell(self, values: Floats) -> Floats:
        """Sums over each cell's bins, along the last axis."""
        order, starts = self._cell_runs
        return np.add.reduceat(values.take(order, axis=-1), starts, axis=-1)

    def accepted(self, values: Floats) -> Floats:
        """Sums over the bins that each policy accepts, along the last axis."""
        if values.ndim != 2 or values.dtype != float or len(values) < 300:
            return values.cumsum(axis=-1).take(self.lattice, axis=-1)
        # The same sums, which for many replications come three times as fast a bin at a time.
        sums = values.T.copy()
        for earlier, later in pairwise(sums):
            later += earlier
        return sums[self.lattice].T

    def met(self, by_cell: Floats) -> Floats:
        """Sums over the cells that each policy meets, along the last axis."""
        order, last = self._cells_met
        return by_cell.take(order, axis=-1).cumsum(axis=-1).take(last, axis=-1)


class Unlabelled(NamedTuple):
    """`size` draws. `counts` has a row for each replication, and a column for each bin (each cell, in a weight block)."""

    size: int
    counts: Floats


class Labelled(NamedTuple):
    """`size` draws, with the sums of their losses and squared losses, by replication and bin."""

    size: int
    counts: Floats
    losses: Floats
    squares: Floats


class Counts(Protocol):
    """A batch of replications. Samplers draw a block when it is first read, so an arm should read only what it needs.

    Split arms read the four independent half-blocks. Whole-sample arms read `source` and `target`.
    """

    @property
    def source_weight(self) -> Unlabelled: ...
    @property
    def risk(self) -> Labelled: ...
    @property
    def target_weight(self) -> Unlabelled: ...
    @property
    def floor(self) -> Unlabelled: ...
    @property
    def source(self) -> Labelled: ...
    @property
    def target(self) -> Unlabelled: ...


def widest(passing: Bools) -> Ints:
    """The largest passing index in each row, or REFUSED."""
    return np.where(passing.any(axis=1), passing.shape[1] - 1 - passing[:, ::-1].argmax(axis=1), REFUSED)


def narrowest(passing: Bools) -> Ints:
    """The smallest passing index in each row, or REFUSED."""
    return np.where(passing.any(axis=1), passing.argmax(axis=1), REFUSED)
