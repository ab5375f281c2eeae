"""The oracle as Theorem 7 prints it: three families of bounds, with a floor that the labelled rows can clear alone."""

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.arms._bounds import bernstein_radius, floor_bound, risk_bound
from floorcert.arms._selection import best, clears_floor
from floorcert.counts import Counts, Labelled, Setting

NAME = "Oracle, as printed"
KNOWS_WEIGHTS = True


def _weighted_floor_bound(block: Labelled, setting: Setting, weights: Floats, level: float) -> Floats:
    """The lower bound on E_P[w·S], which is the target's coverage."""
    mean, square = (setting.accepted(weights**power * block.counts) / block.size for power in (1, 2))
    return mean - bernstein_radius(np.maximum(square - mean**2, 0), block.size, level, setting.bound)


def _tests(counts: Counts, setting: Setting) -> tuple[Bools, Floats]:
    """Which policies pass the risk test, and the pooled lower bound on each one's coverage."""
    weights, level = setting.weights, setting.delta / (4 * len(setting.lattice))
    assert weights is not None
    safe = risk_bound(counts.source, setting, weights, level, setting.bound) <= 0
    by_labels = _weighted_floor_bound(counts.source, setting, weights, level)
    return safe, np.maximum(floor_bound(counts.target, setting, level), by_labels)


def frontier_lower_bound(counts: Counts, setting: Setting) -> Floats:
    """Corollary 3: for each replication, a coverage that exceeds the frontier with probability at most δ."""
    safe, coverage = _tests(counts, setting)
    return coverage.max(axis=1, where=safe, initial=0)


def decide(counts: Counts, setting: Setting) -> Ints:
    safe, coverage = _tests(counts, setting)
    return best(safe & clears_floor(coverage, setting), coverage)
