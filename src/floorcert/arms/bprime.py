"""B′ as released: Algorithm 1 with the nuisance radius of Remark 14."""

from floorcert._core.arrays import Floats, Ints
from floorcert.arms._nuisance import split_estimate
from floorcert.arms._selection import best_above_floor
from floorcert.counts import Counts, Setting

NAME = "B′"


def level(setting: Setting) -> float:
    return setting.delta / (4 * len(setting.lattice))


def excess_risk(counts: Counts, setting: Setting) -> Floats:
    """The upper bound on E_Q[S·(L − α)], nuisance radius included. A policy is safe where this is at most 0."""
    estimate = split_estimate(counts, setting)
    return estimate.risk_bound(level(setting)) + estimate.nuisance_radius


def decide(counts: Counts, setting: Setting) -> Ints:
    return best_above_floor(excess_risk(counts, setting) <= 0, lambda: counts.floor, setting, level(setting))
