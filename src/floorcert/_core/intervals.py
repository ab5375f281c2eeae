"""Exact binomial bounds and tests."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincinv

from floorcert._core.arrays import Floats


def upper_bound(hits: ArrayLike, trials: ArrayLike, confidence: float = 0.95) -> Floats:
    """The one-sided Clopper–Pearson upper bound on a rate."""
    hits, trials = np.asarray(hits), np.asarray(trials)
    return np.where(hits < trials, betaincinv(hits + 1, trials - hits, confidence), 1.0)


def lower_bound(hits: ArrayLike, trials: ArrayLike, confidence: float = 0.95) -> Floats:
    """The one-sided Clopper–Pearson lower bound on a rate."""
    return 1 - upper_bound(np.asarray(trials) - np.asarray(hits), trials, confidence)


def tail(hits: ArrayLike, trials: ArrayLike, rate: float | Floats) -> Floats:
    """P(Binomial(trials, rate) ≥ hits): the exact p-value against a rate of at most `rate`."""
    hits, trials = np.asarray(hits), np.asarray(trials)
    return np.where((hits > 0) & (hits <= trials), betainc(hits, trials - hits + 1, rate), hits <= 0)


def lower_tail(hits: ArrayLike, trials: ArrayLike, rate: float | Floats) -> Floats:
    """P(Binomial(trials, rate) ≤ hits)."""
    return tail(np.asarray(trials) - np.asarray(hits), trials, 1 - rate)
