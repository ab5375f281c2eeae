"""Estimates of the labels that a spot check needs. They guide plans and rounds, and bear on no guarantee."""

import math
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import logsumexp, rel_entr

from floorcert.certificate.spot import bets
from floorcert.certificate.spot.design import floor_delta, rows_aside
from floorcert.certificate.spot.search import Search
from floorcert.counts.sequence import rare_count

if TYPE_CHECKING:
    from floorcert.certificate.scenario import Scenario

POOL = 100_000
_SIZES = np.unique(np.geomspace(1, 1e9, 1_000).round())[:, None]


def expected_labels(scenario: "Scenario", rows: int | None = None) -> int | None:
    """The mean labels until the first certificate, with no hints, from a pool of `rows`. None if it is out of reach."""
    promise, rows = scenario.promise, rows or POOL
    alpha, aside = promise.alpha, rows_aside(promise, rows)
    miss = floor_delta(promise, aside)
    coverage = rare_count(aside, promise.beta, miss) / max(aside, 1)
    risk = float(np.interp(coverage, *scenario.curve))
    if coverage > 1 or risk >= alpha:
        return None
    # The size at which the log wealth reaches its goal on average, over mean losses a standard error either side of the risk.
    means = risk + np.array([-1, 1])[:, None, None] * np.sqrt(risk * (1 - risk) / _SIZES)
    stakes, weights = bets.STAKES[:-1], bets.WEIGHTS[:-1]
    growth = means * np.log1p(-stakes) + (1 - means) * np.log1p(stakes * alpha / (1 - alpha))
    short = logsumexp(_SIZES * growth, b=weights, axis=-1).mean(axis=0) < -math.log(promise.delta - miss)
    labels = int(_SIZES[short].max(initial=0)) + 1
    return labels if labels <= coverage * (rows - aside) else None


def labels_left(search: Search) -> int | None:
    """The labels that the head still needs, if its risk is as estimated and its missing labels are like the others."""
    head, alpha = search.head, search.promise.alpha
    assert head
    risk = float(search.shares(head) @ search.loss_rates(head))
    if risk >= alpha:
        return None
    wealth = head.path(search.stream.draws, search.losses, risk)[1][-1]
    stage = search.stream.stages[-1]
    gain = alpha * (1 - alpha) / (stage.variance * stage.rate)
    divergence = rel_entr(risk, alpha) + rel_entr(1 - risk, 1 - alpha)
    labels = math.log(head.goal / np.clip(wealth, 1e-9, head.goal)) / (divergence * max(gain, 1))
    return max(math.ceil(min(labels, head.size - head.place.labels) if head.size else labels), 1)
