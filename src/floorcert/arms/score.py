"""The SCoRE-inspired arm (Proposition 5): B′ with a betting e-value as its risk test."""

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.arms._bounds import floor_bound
from floorcert.arms._nuisance import split_estimate
from floorcert.arms._selection import best, clears_floor
from floorcert.arms.bprime import level
from floorcert.counts import REFUSED, Counts, Setting

NAME = "SCoRE-inspired"
BETS = np.arange(1, 9) / 8


def log_e_value(counts: Counts, setting: Setting, rows: Ints, policies: Ints) -> Floats:
    """The log of the mixture e-value at the given pairs of replication and policy."""
    estimate, block, alpha = split_estimate(counts, setting), counts.risk, setting.alpha
    largest_bet = 0.5 / ((1 - alpha) * setting.bound + estimate.nuisance_radius.max(axis=1) + 1e-12)
    bets = BETS[:, None] * largest_bet[rows]
    radius, weights = estimate.nuisance_radius[rows, policies], estimate.cell_weights[rows]
    accepted = np.arange(len(setting.cells)) <= setting.lattice[policies, None]
    draws, losses = setting.by_cell(block.counts[rows] * accepted), setting.by_cell(block.losses[rows] * accepted)
    log_wealth = (block.size - draws.sum(axis=1)) * np.log1p(-bets * radius)
    for count, excess in ((losses, 1 - alpha), (draws - losses, -alpha)):
        log_wealth += (count * np.log1p(-bets[..., None] * (weights * excess + radius[:, None]))).sum(axis=-1)
    return np.logaddexp.reduce(log_wealth, axis=0) - np.log(len(BETS))


def decide(counts: Counts, setting: Setting) -> Ints:
    """The e-value is costly, so it is worked out only for policies that could be the output."""
    estimate = split_estimate(counts, setting)
    # As log(1 + x) ≤ x, the e-value exceeds 1 only where the bets win on average.
    passing = estimate.moments[0] + estimate.nuisance_radius < 0
    if not passing.any():  # so that the floor block is not drawn
        return np.full(len(passing), REFUSED)
    bound = floor_bound(counts.floor, setting, level(setting))
    passing &= clears_floor(bound, setting)
    rows, policies = np.nonzero(passing)
    passing[rows, policies] = log_e_value(counts, setting, rows, policies) >= -np.log(level(setting))
    return best(passing, bound)
