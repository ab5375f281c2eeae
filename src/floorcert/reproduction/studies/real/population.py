"""A finite population of scored items: what thresholds really do on it, and samples from it as counts."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.counts import Labelled


class Outcome(NamedTuple):
    """The coverage and selective risk of some thresholds. A threshold that accepts nothing has a risk of 0."""

    coverage: Floats
    risk: Floats

    def violates(self, alpha: float, beta: float) -> Bools:
        return (self.risk > alpha) | (self.coverage < beta)


class Bins(NamedTuple):
    """The weight of a population's items in each bin, and of those with a loss."""

    counts: Floats
    losses: Floats

    @property
    def loss_rates(self) -> Floats:
        return np.divide(self.losses, self.counts, out=np.zeros_like(self.counts), where=self.counts > 0)

    def whole(self) -> Labelled:
        """The items themselves, as one replication."""
        return Labelled(round(self.counts.sum()), self.counts[None], self.losses[None], self.losses[None])

    def draw_counts(self, rng: Generator, size: int, replications: int) -> Ints:
        """Samples of `size` items with replacement. The cost grows with the bins, and not with the items."""
        return rng.multinomial(size, self.counts / self.counts.sum(), replications)

    def draw(self, rng: Generator, size: int, replications: int) -> Labelled:
        counts = self.draw_counts(rng, size, replications)
        losses = rng.binomial(counts, self.loss_rates).astype(float)
        return Labelled(size, counts.astype(float), losses, losses)


class Population:
    """Items with a loss of 0 or 1, each as likely as its weight. A policy accepts score ≥ threshold."""

    def __init__(self, scores: Floats, losses: Floats, weights: Floats | None = None) -> None:
        self.scores, self.losses = scores, losses
        self.weights = np.ones_like(scores) if weights is None else weights

    def bins(self, levels: Floats) -> Bins:
        """`levels` are the bins' lowest scores, in falling order. Every item must reach the last."""
        index = np.searchsorted(-levels, -self.scores)
        sums = (np.bincount(index, values, len(levels)) for values in (self.weights, self.weights * self.losses))
        return Bins(*(values.astype(float) for values in sums))

    def outcome(self, thresholds: Floats) -> Outcome:
        negated, position = np.unique(-np.append(thresholds, -np.inf), return_inverse=True)
        accepted = Bins(*np.cumsum(self.bins(-negated), axis=1))
        return Outcome(accepted.counts[position[:-1]] / accepted.counts[-1], accepted.loss_rates[position[:-1]])

    def frontier(self, alpha: float) -> float:
        """The largest coverage of a threshold whose risk is at most α."""
        coverage, risk = self.outcome(np.unique(self.scores))
        return float(coverage[risk <= alpha].max(initial=0))
