"""The certificate from a uniformly random sample of labelled target rows. It needs no source and no assumption of shift."""

import math

import numpy as np
from scipy.special import ndtri

from floorcert._core.arrays import Bools, Floats
from floorcert._core.intervals import lower_tail
from floorcert.counts import Labelled, Setting, Unlabelled, sequence


def _tail_mean(trials: Floats, rate: Floats, level: float) -> Floats:
    """A lower bound on the mean of the lowest `level` of a binomial's mass.

    Every whole `knot` gives such a bound. The best is the quantile, which the Cornish–Fisher expansion finds or nearly.
    """
    z = ndtri(level)
    guess = trials * rate + z * np.sqrt(trials * rate * (1 - rate)) + (z * z - 1) * (1 - 2 * rate) / 6
    knot = np.maximum(np.round(guess), 1)
    shortfall = knot * lower_tail(knot - 1, trials, rate) - trials * rate * lower_tail(
        knot - 2, np.maximum(trials - 1, 0), rate
    )
    return knot - shortfall / level


def safe(labels: Floats, losses: Floats, fractional: Bools, alpha: float | Floats, level: float) -> Bools:
    """Whether `losses` in all among `labels` rows reject a mean loss of `alpha` or more.

    The test is the exact binomial one, unless some loss is `fractional`: strictly between 0 and 1.
    """
    expected = (labels - fractional) * alpha
    # Chernoff's bound settles all but a thin band, which spares the exact tails of a million thresholds.
    passing = losses < expected - np.sqrt(2 * math.log(1 / level) * expected)
    unsettled = ~passing & (losses < expected)
    rates = np.broadcast_to(alpha, labels.shape)
    whole, part = unsettled & ~fractional, unsettled & fractional
    passing[whole] = lower_tail(np.round(losses[whole]), labels[whole], rates[whole]) <= level
    passing[part] = losses[part] <= _tail_mean(labels[part] - 1, rates[part], level)
    return passing


def certified(labelled: Labelled, target: Unlabelled, setting: Setting) -> Bools:
    """The policies certified together at level δ, by replication. `target` counts all rows, the labelled ones too."""
    levels = sequence.split(setting.delta, labelled.size, target.size, single=len(setting.lattice) == 1)
    fractional = setting.accepted(labelled.losses - labelled.squares) > 0
    labels, losses = setting.accepted(labelled.counts), setting.accepted(labelled.losses)
    passing = safe(labels, losses, fractional, setting.alpha, levels.risk)
    return sequence.run(passing, setting.accepted(target.counts), target.size, setting.beta, levels)
