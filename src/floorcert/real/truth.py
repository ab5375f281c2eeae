"""What thresholds really do on a fully labelled population."""

from typing import NamedTuple

import numpy as np

from floorcert.arrays import Bools, Floats


class Outcome(NamedTuple):
    """The coverage and selective risk of some thresholds. A threshold that accepts nothing has no risk."""

    coverage: Floats
    risk: Floats

    def violates(self, alpha: float, beta: float) -> Bools:
        return (self.risk > alpha) | (self.coverage < beta)


class Population:
    """Items with known losses. A policy accepts score ≥ threshold."""

    def __init__(self, scores: Floats, losses: Floats) -> None:
        order = np.argsort(scores)
        self.scores, self.losses = scores[order], losses[order]
        self._losses_of_top = np.append(0, np.cumsum(self.losses[::-1]))

    def outcome(self, thresholds: Floats) -> Outcome:
        accepted = len(self.scores) - np.searchsorted(self.scores, thresholds)
        return Outcome(accepted / len(self.scores), self._losses_of_top[accepted] / np.maximum(accepted, 1))

    def frontier(self, alpha: float) -> float:
        """The largest coverage of a threshold whose risk is at most α."""
        coverage, risk = self.outcome(np.unique(self.scores))
        return float(coverage[risk <= alpha].max(initial=0))
