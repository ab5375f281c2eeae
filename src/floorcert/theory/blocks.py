"""Worlds on the unit interval with a uniform source, which is how the paper's proofs state theirs."""

import math

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Ints
from floorcert.worlds.world import World


def blocks(widths: ArrayLike, eta: ArrayLike, weights: ArrayLike = 1.0, bound: float = 2.0) -> World:
    """Blocks in score order, each a bin and a cell of its own."""
    p = np.asarray(widths, dtype=float)
    return World(p, p * np.asarray(weights), np.asarray(eta, dtype=float), np.arange(len(p)), bound)


def cut(world: World, thresholds: ArrayLike) -> World:
    """The same truth and cells, with bins that also end at these points of the interval."""
    edges, new = np.append(0, np.cumsum(world.p)), np.asarray(thresholds, dtype=float)
    distinct = np.searchsorted(edges, new - 1e-9) == np.searchsorted(edges, new + 1e-9)
    finer = np.union1d(edges, new[distinct & (new > 0) & (new < 1)])
    p, parent = np.diff(finer), np.searchsorted(edges, finer[:-1], side="right") - 1
    return World(p, p * world.weights[parent], world.eta[parent], world.cells[parent], world.bound)


def policy_at(world: World, threshold: float) -> int:
    """The policy that accepts [0, threshold], where a bin ends there."""
    return int(np.abs(np.cumsum(world.p) - threshold).argmin())


def every_policy(world: World) -> Ints:
    return np.arange(len(world.p))


def full_lattice_size(world: World) -> int:
    """A size at which `World.lattice` holds every policy."""
    return math.ceil(2 / world.p.min())
