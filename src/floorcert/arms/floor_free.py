"""B′'s risk test with no floor test."""

from floorcert._core.arrays import Floats, Ints
from floorcert.arms._nuisance import split_estimate
from floorcert.counts import Counts, Setting, widest

NAME = "Floor-free"


def widest_safe(counts: Counts, setting: Setting, nuisance_radius: Floats) -> Ints:
    bound = split_estimate(counts, setting).risk_bound(setting.delta / (2 * len(setting.lattice)))
    return widest(bound <= -nuisance_radius)


def decide(counts: Counts, setting: Setting) -> Ints:
    return widest_safe(counts, setting, split_estimate(counts, setting).nuisance_radius)
