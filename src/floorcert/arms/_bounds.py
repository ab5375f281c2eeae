"""The paper's confidence bounds, for every replication and policy at once."""

import math

import numpy as np

from floorcert._core.arrays import Floats
from floorcert.counts import Labelled, Setting, Unlabelled


def bernstein_radius(variance: Floats, size: int | Floats, level: float, width: float = 1.0) -> Floats:
    """Lemma 4: the one-sided radius at error `level`, for variables of range `width` and their biased sample variance."""
    log_term = math.log(2 / level)
    return np.sqrt(variance * (2 * log_term / size)) + 7 * width * log_term / (3 * (size - 1))


def share_radius(share: Floats, size: int | Floats, level: float) -> Floats:
    return bernstein_radius(share * (1 - share), size, level)


def floor_bound(block: Unlabelled, setting: Setting, level: float) -> Floats:
    """The lower bound on each policy's target coverage."""
    share = setting.accepted(block.counts) / block.size
    return share - share_radius(share, block.size, level)


def risk_moments(block: Labelled, setting: Setting, weights: Floats) -> tuple[Floats, Floats]:
    """The sample mean and biased variance of w·S·(L − α) for each policy."""
    alpha = setting.alpha
    excess = block.losses - alpha * block.counts
    squares = block.squares - alpha * (block.losses + excess)
    mean = setting.accepted(weights * excess) / block.size
    return mean, np.maximum(setting.accepted(weights**2 * squares) / block.size - mean**2, 0)


def risk_bound(block: Labelled, setting: Setting, weights: Floats, level: float, width: float) -> Floats:
    """The upper bound on E[w·S·(L − α)] for each policy."""
    mean, variance = risk_moments(block, setting, weights)
    return mean + bernstein_radius(variance, block.size, level, width)
