"""The worst-case box baseline: a bound on the risk under every reweighting up to B, which is a CVaR at level 1/B."""

import math

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.arms._selection import best_above_floor
from floorcert.counts import Counts, Labelled, Setting

NAME = "DRO box"


def cvar_bound(block: Labelled, setting: Setting) -> Floats:
    """The mean of S·(L − α) over the worst mass 1/B, after the DKW margin is moved to the worst value."""
    alpha, tail = setting.alpha, 1 / setting.bound
    margin = math.sqrt(math.log(4 * len(setting.lattice) / setting.delta) / (2 * block.size))
    lossy = setting.accepted(block.losses) / block.size + margin
    lossless = setting.accepted(block.counts - block.losses) / block.size
    # In falling order the values are 1 − α (accepted losses), 0 (rejected draws) and −α (the other accepted draws).
    worst = np.minimum(lossy, tail)
    return ((1 - alpha) * worst - alpha * np.maximum(lossless - margin - (1 - tail), 0)) / tail


def decide(counts: Counts, setting: Setting) -> Ints:
    level = setting.delta / (2 * len(setting.lattice))
    return best_above_floor(cvar_bound(counts.source, setting) <= 0, lambda: counts.target, setting, level)
