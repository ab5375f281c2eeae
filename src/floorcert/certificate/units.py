"""The target-label certificate when only units of rows are independent, such as users, documents or days."""

import math
from bisect import bisect_left
from functools import cache

import numpy as np
from scipy.special import logsumexp

from floorcert._core.arrays import Floats, Ints
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows
from floorcert.certificate.target_labels import TargetLabels
from floorcert.counts import sequence

# The most of the wealth that the largest unit can take.
STAKE = 0.85
# The log of the wealth that the bets are sized to reach.
GOAL = 4.0


def bets(sizes: Ints, rate: float, share: float = 1.0) -> Floats:
    """Bets against a mean of `rate` on a `share` of the rows. They read nothing but the units' sizes.

    They run from the one that suits independent rows down to the one that suits units whose rows are all alike.
    """
    alone, alike = (math.sqrt(2 * GOAL / (rate * (1 - rate) * share * (sizes**power).sum())) for power in (1.0, 2.0))
    high, low = (min(bet, STAKE / ((1 - rate) * sizes.max())) for bet in (alone, alike))
    return np.geomspace(high, low, 1 + round(math.log2(high / low)))


def _p_value(log_wealths: Floats) -> Floats:
    return np.exp(np.minimum(math.log(len(log_wealths)) - logsumexp(log_wealths, axis=0), 0))


def share_p_value(hits: Ints, sizes: Ints, rate: float) -> float:
    """Against a share of `rate` or more, from each unit's hits and rows."""
    return float(_p_value(np.array([np.log1p(bet * (rate * sizes - hits)).sum() for bet in bets(sizes, rate)])))


def risk_p_values(units: Ints, losses: Floats, alpha: float, share: float) -> Floats:
    """Against a mean loss of `alpha` or more, for the first 0, 1, 2, … of the labelled rows."""
    order = np.argsort(units, kind="stable")
    gains = alpha - losses[order]
    running = np.cumsum(gains)
    after = running - (running - gains)[np.searchsorted(units[order], units[order])]
    stakes = bets(np.bincount(units), alpha, share)
    steps = np.zeros((len(stakes), len(units) + 1))
    for row, bet in zip(steps, stakes, strict=True):
        row[order + 1] = np.log1p(bet * after) - np.log1p(bet * (after - gains))
    return _p_value(np.cumsum(steps, axis=1))


class Units(TargetLabels):
    local = False

    def __init__(self, promise: Promise, target: Rows, given: Floats | None) -> None:
        assert target.units is not None
        assert target.losses is not None
        order = np.argsort(-target.scores)
        self._units, losses = np.unique(target.units, return_inverse=True)[1][order], target.losses[order]
        self._sizes, marked = np.bincount(self._units), ~np.isnan(losses)
        self._labelled = self._units[marked], losses[marked]
        self.unit_size = float((np.bincount(self._labelled[0]) ** 2).sum() / marked.sum())
        self.labelled_units = len(np.unique(self._labelled[0]))
        self._window = cache(self._search)
        super().__init__(promise, target, given)

    def _near_starts(self) -> Floats:
        """Runs start at thresholds that are tested in any case."""
        return np.empty(0)

    def window(self, rows: int) -> sequence.Window:
        return self._window

    def _search(self, beta: float, levels: sequence.Levels) -> tuple[float, float]:
        """The counts of the last threshold that is shown to miss the floor, and of the first that is shown to clear it."""
        counts = np.unique(self.accepted).astype(int).tolist()

        def hits(count: int) -> Ints:
            return np.bincount(self._units[:count], minlength=len(self._sizes))

        short = bisect_left(
            counts, True, key=lambda count: share_p_value(hits(count), self._sizes, beta) > levels.start
        )
        wide = bisect_left(
            counts,
            True,
            key=lambda count: share_p_value(self._sizes - hits(count), self._sizes, 1 - beta) <= levels.floor,
        )
        return [0, *counts][short], [*counts, self.rows + 1][wide]

    def _p_values(self, limit: float, growth: float, least: float) -> Floats:
        return risk_p_values(*self._labelled, limit, self.promise.beta or 0.5)[self._labels.astype(int)]
