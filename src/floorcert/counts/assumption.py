"""Testing the stratified certificate's assumption on labelled target rows."""

import numpy as np

from floorcert._core.arrays import Bools, Floats
from floorcert._core.intervals import tail
from floorcert.counts import Labelled, Setting, narrowest, widest


def p_values(source: Labelled, labelled: Labelled, setting: Setting, drift: float = 0.0) -> Floats:
    """For each policy, against: in each cell that it meets, the target's mean loss is at most the source's plus `drift`.

    Given a cell's losses in all, the target's are hypergeometric: a `sure` number and a sum of independent `coins`. Their
    total over cells has a lighter tail than the binomial with as many coins and the same mean.
    """
    draws, labels, seen = (setting.by_cell(values) for values in (source.counts, labelled.counts, labelled.losses))
    losses = np.minimum(setting.by_cell(source.losses) + drift * draws, draws) + seen
    sure = np.maximum(losses - draws, 0)
    coins = setting.met(np.minimum(labels, losses) - sure)
    mean = setting.met(labels * losses / np.maximum(draws + labels, 1) - sure)
    heads = setting.met(seen - sure)
    p = np.ones_like(mean)
    high = heads >= mean + 1
    p[high] = tail(heads[high], coins[high], np.clip(mean[high] / coins[high], 0, 1))
    return p


def contradicted(policies: Bools, source: Labelled, labelled: Labelled, setting: Setting, drift: float = 0.0) -> Bools:
    """By replication, whether the labels contradict the assumption at either end of the marked `policies`, at δ/2 each."""
    ends = np.stack([narrowest(policies), widest(policies)], axis=1)
    p = np.take_along_axis(p_values(source, labelled, setting, drift), ends, axis=1)
    return policies.any(axis=1) & (p.min(axis=1) <= setting.delta / 2)
