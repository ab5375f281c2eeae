"""The worlds of Propositions 2 and 4, and the population box baseline that the second defeats."""

import numpy as np
from scipy.optimize import brentq, linprog

from floorcert.theory.blocks import blocks
from floorcert.theory.frontier import relaxed_frontier
from floorcert.worlds.world import World

SEPARATION_ALPHA, SEPARATION_BETA = 0.2, 0.49


def unsupported(mass: float, seen_loss: float, unseen_loss: float) -> World:
    """Proposition 2: the target puts `mass` on a second bin, which the source never visits."""
    q, eta = np.array([1 - mass, mass]), np.array([seen_loss, unseen_loss], dtype=float)
    return World(np.array([1.0, 0.0]), q, eta, np.arange(2), np.inf)


def unsupported_threshold(alpha: float, beta: float, seen_loss: float = 0.0) -> float:
    """The unsupported mass at which the frontier falls to β, if every answer on that mass is wrong."""
    return brentq(lambda mass: relaxed_frontier(unsupported(mass, seen_loss, 1), alpha) - beta, 0, 1, xtol=1e-15)


def separation() -> World:
    """Proposition 4: a good cell, a bad one, and a hopeless one that is split where the paper's lattice splits it."""
    return blocks([0.25, 0.25, 0.00625, 0.49375], [0.10, 0.28, 1, 1], bound=5.0)


def box_risk(world: World, policy: int) -> float:
    """A policy's worst selective risk over all weights in [1/B, B] with mean 1, each bin being a cell.

    Charnes and Cooper's substitution makes the ratio a linear programme, in the weights times t and in t.
    """
    bins = len(world.p)
    accepted, identity, ones = world.p * (np.arange(bins) <= policy), np.eye(bins), np.ones((bins, 1))
    box = np.block([[identity, -world.bound * ones], [-identity, ones / world.bound]])
    totals = [[*accepted, 0], [*world.p, -1]]
    return -linprog([*(-accepted * world.eta), 0], box, np.zeros(2 * bins), totals, [1, 0]).fun
