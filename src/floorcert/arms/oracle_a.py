"""Oracle-A as released (Remark 10): true weights, whole samples, and two families of tests."""

from floorcert._core.arrays import Floats, Ints
from floorcert.arms._bounds import risk_bound
from floorcert.arms._selection import best_above_floor
from floorcert.counts import Counts, Setting

NAME = "Oracle-A"
KNOWS_WEIGHTS = True


def level(setting: Setting) -> float:
    return setting.delta / (2 * len(setting.lattice))


def excess_risk(counts: Counts, setting: Setting) -> Floats:
    """The upper bound on E_Q[S·(L − α)]. A policy is safe where this is at most 0."""
    assert setting.weights is not None
    return risk_bound(counts.source, setting, setting.weights, level(setting), setting.weights.max())


def decide(counts: Counts, setting: Setting) -> Ints:
    return best_above_floor(excess_risk(counts, setting) <= 0, lambda: counts.target, setting, level(setting))
