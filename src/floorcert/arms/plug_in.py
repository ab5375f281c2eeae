"""The plug-in baseline: certify whenever the point estimates pass."""

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.arms._nuisance import histogram_ratio
from floorcert.arms._selection import best
from floorcert.counts import Counts, Labelled, Setting, Unlabelled

NAME = "Plug-in"


def choose(source: Labelled, target: Unlabelled, weights: Floats, setting: Setting) -> Ints:
    mass, losses = setting.accepted(weights * source.counts), setting.accepted(weights * source.losses)
    risk = np.divide(losses, mass, out=np.zeros_like(mass), where=mass > 0)
    coverage = setting.accepted(target.counts) / target.size
    return best((risk <= setting.alpha) & (coverage >= setting.beta), coverage)


def decide(counts: Counts, setting: Setting) -> Ints:
    source, target = counts.source, counts.target
    p, q = setting.by_cell(source.counts) / source.size, setting.by_cell(target.counts) / target.size
    return choose(source, target, histogram_ratio(p, q, setting.bound)[:, setting.cells], setting)
