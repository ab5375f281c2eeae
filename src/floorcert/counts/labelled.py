"""The certificate from a uniformly random sample of labelled target rows. It needs no source and no assumption of shift."""

from collections.abc import Sequence

import numpy as np

from floorcert._core.arrays import Bools, Floats
from floorcert._core.intervals import lower_tail
from floorcert.counts import Labelled, Setting, Unlabelled, sequence


def _hinge_bound(losses: Floats, trials: Floats, rate: float) -> Floats:
    """E(h − B)₊/(h − losses) for B binomial. Every whole h above `losses` gives a p-value, and the best is near `guess`."""
    spread = np.sqrt(trials * rate * (1 - rate))
    guess = np.floor(losses + spread / ((trials * rate - losses) / spread + 0.35))
    knots = np.maximum(guess + np.arange(-1, 3)[:, None], np.floor(losses) + 1)
    below = knots * lower_tail(knots - 1, trials, rate) - trials * rate * lower_tail(knots - 2, trials - 1, rate)
    return (below / (knots - losses)).min(axis=0)


def p_values(labels: Floats, losses: Floats, fractional: Bools, alpha: float, least: float = 0.0) -> Floats:
    """Against a mean loss of `alpha` or more, from `losses` in all among `labels` rows.

    The test is the exact binomial one, unless some loss is `fractional`: strictly between 0 and 1. Where Chernoff's bound is
    below `least` it stands in, which spares the exact tails of a million thresholds.
    """
    expected = (labels - fractional) * alpha
    low = losses < expected
    p = np.ones(labels.shape)
    p[low] = np.exp(-((expected - losses)[low] ** 2) / (2 * expected[low]))
    unsettled = low & (p > least)
    whole, part = unsettled & ~fractional, unsettled & fractional
    p[whole] = lower_tail(np.round(losses[whole]), labels[whole], alpha)
    if part.any():
        p[part] = np.minimum(p[part], _hinge_bound(losses[part], labels[part] - 1, alpha))
    return p


def over_scores(
    p: Floats, accepted: Floats, labels: Floats, runs: Sequence[sequence.Start], local: bool = True
) -> Bools:
    """The certified policies, when every score is a threshold. The last policy accepts every labelled row.

    The policy that accepts nothing comes first, and fails. None goes below the lowest labelled score.
    """

    def after(first: float, values: Floats) -> Floats:
        return np.concatenate([np.full((*values.shape[:-1], 1), first), values], axis=-1)

    labelled_so_far = after(0, labels)[..., :-1] < labels[..., -1:]
    return sequence.run(after(1, p), after(0, accepted), runs, local)[..., 1:] & labelled_so_far


def certified(labelled: Labelled, target: Unlabelled, setting: Setting) -> Bools:
    """The policies certified together at level δ, by replication, when each bin is a score and a policy.

    `target` counts all rows, the labelled ones too.
    """
    floors = sequence.floors(setting.beta, setting.delta, labelled.size, target.size)
    runs = sequence.starts(floors, sequence.independent(target.size))
    fractional = setting.accepted(labelled.losses - labelled.squares) > 0
    labels, losses = setting.accepted(labelled.counts), setting.accepted(labelled.losses)
    p = p_values(labels, losses, fractional, setting.alpha, min(run.level for run in runs))
    return over_scores(p, setting.accepted(target.counts), labels, runs)
