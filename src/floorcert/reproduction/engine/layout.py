"""A world's bins, merged as far as no arm can tell the difference."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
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


class Settings(NamedTuple):
    """What an arm is told, what an oracle is told, and which of the world's policies break the promise.

    `violating` has an extra place at its end, for a threshold that accepts nothing.
    """

    blind: Setting
    informed: Setting
    violating: Bools


@lru_cache(maxsize=64)
def settings(bins: Layout, alpha: float, beta: float, delta: float) -> Settings:
    world, weights = bins.world, bins.world.weights[bins.starts]
    for shared in (world.cells, world.weights, bins.merged.cells, bins.lattice, weights):
        shared.flags.writeable = False  # so that no arm can change what later probes are told
    blind = Setting(alpha, beta, delta, world.bound, bins.merged.cells, bins.lattice)
    return Settings(blind, replace(blind, weights=weights), np.append(world.violates(alpha, beta), True))
