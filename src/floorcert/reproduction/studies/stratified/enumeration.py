"""The exact mean of the stratified e-value, from every outcome of a few draws."""

from itertools import combinations_with_replacement, product

import numpy as np
import pandas as pd
from scipy.special import factorial

from floorcert._core.arrays import Floats
from floorcert.counts import Labelled, Setting, Unlabelled
from floorcert.counts.stratified import TARGET_STAKE, log_e_value
from floorcert.reproduction.engine.streams import Run

# Two cells. The policy accepts the first two bins, and so only a part of the second cell.
CELLS, LATTICE = np.array([0, 1, 1]), np.array([1])
LOSSES = np.array([0, 0.4, 1])
STAKES = TARGET_STAKE * np.array([1, 0.5, 0.1])


def outcomes(draws: int, mass: Floats) -> tuple[Floats, Floats]:
    """Every way that the draws can fall over the kinds, and its chance."""
    ways = combinations_with_replacement(range(len(mass)), draws)
    counts = np.array([np.bincount(way, minlength=len(mass)) for way in ways], dtype=float)
    return counts, factorial(draws) * (mass**counts / factorial(counts)).prod(axis=1)


def largest_mean(rng: np.random.Generator, n: int, m: int, fractional: bool) -> float:
    """The largest E[e(b)] over the bets, in a random world of stratified shift, with α set to the policy's true risk."""
    p, cell_mass = rng.dirichlet(np.ones(3)), rng.dirichlet(np.ones(2))
    q = cell_mass[CELLS] * p / np.bincount(CELLS, p)[CELLS]
    levels = LOSSES if fractional else LOSSES[[0, -1]]
    chances = rng.dirichlet(np.full(len(levels), 0.7), size=3)
    alpha = float(np.average((chances @ levels)[:2], weights=q[:2]))
    (kinds, source_chance), (rows, target_chance) = outcomes(n, (p[:, None] * chances).ravel()), outcomes(m, q)
    kinds = np.repeat(kinds.reshape(-1, 3, len(levels)), len(rows), axis=0)
    source = Labelled(n, kinds.sum(axis=2), kinds @ levels, kinds @ levels**2)
    target = Unlabelled(m, np.tile(rows, (len(source_chance), 1)))
    setting = Setting(alpha, 0.5, 0.05, np.inf, CELLS, LATTICE)
    e = np.exp(log_e_value(source, target, setting, alpha, (STAKES / (1 - alpha)).tolist()))[..., 0]
    return float((e @ np.outer(source_chance, target_chance).ravel()).max())


def table(most_draws: int, worlds: int, run: Run) -> pd.DataFrame:
    rng, draws = run.stream(("enumeration",)), range(1, most_draws + 1)
    rows = []
    for name in ("binary", "fractional"):
        means = [largest_mean(rng, n, m, name == "fractional") for n, m, _ in product(draws, draws, range(worlds))]
        rows.append({"losses": name, "cases": len(means) * len(STAKES), "largest_mean": max(means)})
    return pd.DataFrame(rows)
