"""B′'s risk test with no floor test."""

from floorcert.arrays import Floats, Ints
from floorcert.counts import Counts, Setting
from floorcert.nuisance import split_estimate
from floorcert.selection import widest


def widest_safe(counts: Counts, setting: Setting, nuisance_radius: Floats) -> Ints:
    bound = split_estimate(counts, setting).risk_bound(setting.delta / (2 * len(setting.lattice)))
    return widest(bound <= -nuisance_radius)


def decide(counts: Counts, setting: Setting) -> Ints:
    return widest_safe(counts, setting, split_estimate(counts, setting).nuisance_radius)
