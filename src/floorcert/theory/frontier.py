"""The budget function φ, the frontiers that it defines, and the two margin conditions (Definitions 2 to 4).

A lattice is an array of policies, as from `World.lattice`: policy j accepts bins 0..j.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert.worlds.world import World

# The constructions put policies exactly on the frontier, so a mass or budget within rounding of a limit meets it.
ROUNDING = 1e-13


class Margin(NamedTuple):
    """The loss rate is at least α + `kappa` on the last `radius` (s₀) of coverage below the relaxed frontier."""

    kappa: float
    radius: float


def _rearranged(world: World, alpha: float) -> tuple[Floats, Floats, Floats]:
    """The target's distinct loss rates in rising order, and the coverage and φ at the ends of their stretches, from 0."""
    held = world.q > 0
    rates, stretch = np.unique(world.eta[held], return_inverse=True)
    mass = np.bincount(stretch, world.q[held])
    return rates, np.append(0, np.cumsum(mass)), np.append(0, np.cumsum(mass * (alpha - rates)))


def budget(world: World, alpha: float, coverage: ArrayLike) -> Floats:
    """φ: the most that E_Q[S·(α − η)] can be at each coverage, over all randomised rules, whatever the score."""
    _, ends, budgets = _rearranged(world, alpha)
    return np.interp(np.asarray(coverage, dtype=float), ends, budgets)


def policy_budgets(world: World, alpha: float) -> Floats:
    """E_Q[S·(α − η)] for every policy. It is φ at the policy's coverage if the score orders the loss rates, else less."""
    return np.cumsum(world.q * (alpha - world.eta))


def relaxed_frontier(world: World, alpha: float) -> float:
    """β*: the largest coverage at which φ is not negative."""
    rates, ends, budgets = _rearranged(world, alpha)
    last = np.flatnonzero(budgets >= -ROUNDING)[-1]
    if last == len(rates):
        return 1.0
    return float(ends[last] + max(budgets[last], 0) / (rates[last] - alpha))


def lattice_frontier(world: World, alpha: float, lattice: Ints) -> float:
    """β*_Λ: the largest coverage of a lattice policy whose risk is at most α, or 0."""
    feasible = policy_budgets(world, alpha)[lattice] >= -ROUNDING
    return float(world.coverage[lattice][feasible].max(initial=0.0))


def lattice_gap(world: World, alpha: float, lattice: Ints) -> float:
    """Δ_Λ = β* − β*_Λ."""
    return max(relaxed_frontier(world, alpha) - lattice_frontier(world, alpha, lattice), 0.0)


def margin(world: World, alpha: float, slack: float = 0.0) -> Margin | None:
    """The regular margin with the largest κ whose s₀ reaches `slack`, with the largest s₀ for that κ. None if there is none."""
    rates, ends, _ = _rearranged(world, alpha)
    frontier = relaxed_frontier(world, alpha)
    if not ROUNDING < frontier >= slack or budget(world, alpha, frontier) > ROUNDING:
        return None
    inside = frontier - max(slack - ROUNDING, ROUNDING)
    stretch = np.searchsorted(ends, inside, side="right") - 1
    return Margin(float(rates[stretch] - alpha), float(frontier - ends[stretch])) if rates[stretch] > alpha else None


def slack_and_kappa(world: World, alpha: float, beta: float) -> tuple[float, float]:
    """The slack s = β* − β of a floor, and the κ of the regular margin over it."""
    frontier = relaxed_frontier(world, alpha)
    if beta >= frontier:
        raise InputError(f"the floor {beta:.4g} is not below the relaxed frontier, {frontier:.4g}")
    regular = margin(world, alpha, frontier - beta)
    if regular is None:
        raise InputError(f"the world has no regular margin from the floor {beta:.4g} to its frontier, {frontier:.4g}")
    return frontier - beta, regular.kappa


def witnesses(world: World, alpha: float, beta: float, lattice: Ints) -> Ints:
    """The policies that witness the lattice margin condition, which holds if there is one.

    A witness has coverage in [β + s/4, β* − s/4], and a budget of at least κs/8.
    """
    slack, kappa = slack_and_kappa(world, alpha, beta)
    central = np.abs(world.coverage[lattice] - beta - slack / 2) <= slack / 4 + ROUNDING
    return lattice[central & (policy_budgets(world, alpha)[lattice] >= kappa * slack / 8 - ROUNDING)]
