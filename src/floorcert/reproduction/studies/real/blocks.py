"""What the arms see of scored items: a lock, which fixes the policies and cells, and counts in four blocks."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.certificate.cells import falling
from floorcert.counts import REFUSED, Labelled, Setting, Unlabelled

# Replications are drawn in batches of about this many counts, so memory does not grow with their number.
BATCH_COUNTS = 200_000


def batch_sizes(replications: int, bins: int) -> Iterator[int]:
    step = max(BATCH_COUNTS // bins, 1)
    return (min(step, replications - start) for start in range(0, replications, step))


def halves(size: int) -> list[int]:
    return [size // 2, size - size // 2]


def even_quantiles(count: int) -> Floats:
    return np.arange(1, count + 1) / (count + 1)


class Lock(NamedTuple):
    """Distinct thresholds and cell edges, from the highest down. A score on an edge is in the cell above it."""

    thresholds: Floats
    edges: Floats

    @property
    def levels(self) -> Floats:
        """The lowest score of each bin, for the fewest bins that tell the policies and cells apart."""
        return falling(self.thresholds, self.edges, -np.inf)

    def cells(self, scores: Floats) -> Ints:
        return np.searchsorted(-self.edges, -scores)

    def setting(self, levels: Floats, promise: dict[str, float], bound: float) -> Setting:
        """The setting over bins whose `levels` include every threshold and edge."""
        lattice = np.searchsorted(-levels, -self.thresholds)
        return Setting(promise["alpha"], promise["beta"], promise["delta"], bound, self.cells(levels), lattice)

    def chosen(self, choices: Ints) -> Floats:
        """The thresholds that an arm output, without its refusals."""
        return self.thresholds[choices[choices != REFUSED]]


@dataclass(frozen=True, eq=False)
class Blocks:
    """The `Counts` of a batch. Whole-sample arms see the two blocks of each side together."""

    source_weight: Unlabelled
    risk: Labelled
    target_weight: Unlabelled
    floor: Unlabelled
    source: Labelled
    target: Unlabelled

    @classmethod
    def of(cls, setting: Setting, blocks: list[Labelled]) -> "Blocks":
        """From the source's weight and risk blocks and the target's weight and floor blocks. Target losses are dropped."""
        source_weight, risk, target_weight, floor = blocks
        return cls(
            Unlabelled(source_weight.size, setting.by_cell(source_weight.counts)),
            risk,
            Unlabelled(target_weight.size, setting.by_cell(target_weight.counts)),
            Unlabelled(floor.size, floor.counts),
            Labelled(*map(operator.add, source_weight, risk)),
            Unlabelled(target_weight.size + floor.size, target_weight.counts + floor.counts),
        )
