"""The paper's weighted conformal baseline: the floor-free arm, charged for the weight error of every cell."""

from floorcert._core.arrays import Ints
from floorcert.arms._nuisance import split_estimate
from floorcert.arms.floor_free import widest_safe
from floorcert.counts import Counts, Setting

NAME = "Weighted conformal"


def decide(counts: Counts, setting: Setting) -> Ints:
    return widest_safe(counts, setting, split_estimate(counts, setting).cell_radius.sum(axis=1, keepdims=True))
