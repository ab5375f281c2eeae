"""The paper's weighted conformal baseline: the floor-free arm, charged for the weight error of every cell."""

from floorcert.arms.floor_free import widest_safe
from floorcert.arrays import Ints
from floorcert.counts import Counts, Setting
from floorcert.nuisance import split_estimate


def decide(counts: Counts, setting: Setting) -> Ints:
    return widest_safe(counts, setting, split_estimate(counts, setting).cell_radius.sum(axis=1, keepdims=True))
