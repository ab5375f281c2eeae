"""A world's bins, merged as far as no arm can tell the difference."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.counts import Setting
from floorcert.worlds.world import World


@dataclass(frozen=True, eq=False)
class Layout:
    """`merged` joins neighbouring bins that share a cell, a weight and every policy's decision.

    `starts` is the first bin of `world` in each merged bin. `policies` is the lattice in the bins of `world`, and `lattice`
    is the same in merged bins.
    """

    world: World
    merged: World
    starts: Ints
    policies: Ints
    lattice: Ints

    def setting(self, alpha: float, beta: float, delta: float) -> Setting:
        """What an arm that does not know the weights is told."""
        return Setting(alpha, beta, delta, self.world.bound, self.merged.cells, self.lattice)

    def merge(self, counts: Ints) -> Floats:
        return np.add.reduceat(counts, self.starts, axis=-1).astype(float)


@lru_cache(maxsize=64)
def layout(world: World, lattice_size: int) -> Layout:
    policies = world.lattice(lattice_size)
    ends = (np.diff(world.cells) != 0) | (np.diff(world.weights) != 0) | np.isin(np.arange(len(world.p) - 1), policies)
    starts = np.flatnonzero(np.append(True, ends))
    p, q, losses = (np.add.reduceat(mass, starts) for mass in (world.p, world.q, world.p * world.eta))
    eta = np.minimum(np.divide(losses, p, out=np.zeros_like(p), where=p > 0), 1)
    merged = World(p, q, eta, world.cells[starts], world.bound)
    return Layout(world, merged, starts, policies, np.searchsorted(starts, policies, side="right") - 1)
