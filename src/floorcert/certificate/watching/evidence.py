"""The evidence that a rate has been above its limit in some stretch of batches.

Every stretch has a bet of its own, with a weight fixed in advance. So the order in which rows and labels arrive does not
matter, and a later batch never takes evidence away.
"""

import math

import numpy as np
from scipy.special import logsumexp

from floorcert._core.arrays import Floats

# Each bet is best for a rate whose odds are e^tilt times the limit's. Small tilts need many rows, and so seldom pay.
TILTS = np.array([3, 1.8, 1.1, 0.7, 0.47, 0.3, 0.18, 0.1, 0.05, 0.02, 0.008])
TILT_WEIGHTS = np.array([0.03, 0.06, 0.12, 0.2, 0.24, 0.16, 0.08, 0.05, 0.03, 0.02, 0.01])
# The length of a stretch is weighted by a mixture of geometric laws, each with this chance of ending at a batch.
ENDINGS = {0.7: 0.2, 0.25: 0.45, 0.06: 0.2, 0.012: 0.1, 0.002: 0.05}


def start_weights(first: int, count: int) -> Floats:
    """The weights of `count` starts from batch `first` on, counting from 0. All of them sum to 1, and fall slowly."""
    return -np.diff(1 / np.log(math.e + np.arange(first, first + count + 1)))


def _gains(trials: Floats, hits: Floats, limit: float) -> Floats:
    """The log of what each batch multiplies each bet by."""
    return hits[:, None] * TILTS - trials[:, None] * np.log1p(limit * np.expm1(TILTS))


def log_evidence(trials: Floats, hits: Floats, limit: float, first: int = 0) -> Floats:
    """After each batch, the log of the weighted wealth of all stretches that have ended. `hits` may be fractional."""
    gains, starts = _gains(trials, hits, limit), np.log(start_weights(first, len(trials)))[:, None]
    ending = np.full(gains.shape, -np.inf)
    for chance, weight in ENDINGS.items():
        steps = gains + math.log1p(-chance)
        totals = np.cumsum(steps, axis=0)
        stretches = totals + np.logaddexp.accumulate(starts - (totals - steps), axis=0)
        ending = np.logaddexp(ending, stretches + math.log(weight * chance / (1 - chance)))
    return np.logaddexp.accumulate(logsumexp(ending, b=TILT_WEIGHTS, axis=1))


def likeliest_start(trials: Floats, hits: Floats, limit: float) -> int:
    """The first batch of the stretch, among those that end with the last batch, that won the most."""
    return len(trials) - 1 - int(np.cumsum(_gains(trials, hits, limit)[::-1], axis=0).max(axis=1).argmax())


def detectable(trials: Floats, answered: Floats, limit: float, goal: float, first: int = 0) -> float | None:
    """The least rate among the `answered` trials that would reach the log `goal`, or None if even a rate of 1 would not."""

    def reaches(rate: float) -> bool:
        return log_evidence(trials, rate * answered, limit, first)[-1] >= goal

    low, high = limit, 1.0
    if not reaches(high):
        return None
    while high - low > 0.002 * min(low, 1 - limit):
        middle = math.sqrt(low * high)
        low, high = (low, middle) if reaches(middle) else (middle, high)
    return high
