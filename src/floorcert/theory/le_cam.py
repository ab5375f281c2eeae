"""The two-point constructions of Theorem 5, Lemma 3 and Theorem 8."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import kl_div

from floorcert.theory.blocks import blocks, cut
from floorcert.worlds.world import World

# At this divergence Pinsker's inequality gives a total variation of 1/4, which forces a refusal half of the time.
CRITICAL_KL = 1 / 8
# The proof's C₀: the largest 1/(η(1 − η)) over its range of loss rates, [0.1, 0.95].
C0 = 1 / (0.95 * 0.05)
# Where the far hot region of the target pair starts: the proof's g′.
FAR = 3 / 4


def labelled_kl(first: World, second: World) -> float:
    """KL(first ‖ second) for one labelled source row."""
    one, other = (np.append(world.p * world.eta, world.p * (1 - world.eta)) for world in (first, second))
    return float(kl_div(one, other).sum())


def unlabelled_kl(first: World, second: World) -> float:
    """KL(first ‖ second) for one unlabelled target row."""
    return float(kl_div(first.q, second.q).sum())


class Pair(NamedTuple):
    """Two worlds on the same bins. The promise can be kept in the first, and by no policy in the second."""

    feasible: World
    infeasible: World

    def cut(self, thresholds: ArrayLike) -> "Pair":
        return Pair(cut(self.feasible, thresholds), cut(self.infeasible, thresholds))


def largest_slack(alpha: float, beta: float, kappa: float) -> float:
    """Theorem 5's s₀, or 0 outside the range of α, β and κ that it covers."""
    if not (0.2 <= alpha <= 0.9 and 0 < beta <= 0.6 and 0 < kappa < min(alpha, 1 - alpha) / 2):
        return 0.0
    return min(beta / 8, beta / 2 * (alpha / (2 * kappa) - 1), beta * (1 - alpha) / (8 * kappa))


@dataclass(frozen=True)
class TwoAxes:
    """Theorem 5's family: a safe block of mass β/2, then a loss rate of α + κ. Its three cells are those of Remark 5.

    Axis "n" is the pair that differs only in the labels, and axis "m" the pair that differs only in the target.
    """

    alpha: float
    beta: float
    kappa: float
    slack: float

    @property
    def depth(self) -> float:
        """How far the safe block's loss rate is below α: the proof's a."""
        return self.kappa * (1 + 2 * self.slack / self.beta)

    @property
    def rise(self) -> float:
        """What the label pair adds to that loss rate: Δ."""
        return 4 * self.kappa * self.slack / self.beta

    @property
    def moved(self) -> float:
        """The mass that the target pair moves from the safe block to the far end: ε."""
        return 2 * self.kappa * self.slack / self.depth

    def _world(self, rise: float = 0.0, moved: float = 0.0) -> World:
        safe, hot = self.beta / 2, self.alpha + self.kappa
        eta, weights = [self.alpha - self.depth + rise, hot, hot], [1 - moved / safe, 1, 1 + moved / (1 - FAR)]
        return cut(blocks([safe, FAR - safe, 1 - FAR], eta, weights), [self.beta, self.beta + self.slack])

    def pair(self, axis: str) -> Pair:
        return Pair(self._world(), self._world(rise=self.rise) if axis == "n" else self._world(moved=self.moved))

    def window(self, axis: str) -> float:
        """The size up to which the theorem forces refusals, with its proof's c₁ = (64·C₀)^−½ and c₂ = 320^−½."""
        return self.beta / self.slack**2 / (64 * C0 * self.kappa**2 if axis == "n" else 320)

    def exact_window(self, axis: str) -> float:
        """The size up to which the same argument does, with the exact divergence in place of its bound."""
        return CRITICAL_KL / (labelled_kl if axis == "n" else unlabelled_kl)(*self.pair(axis))


def plateau(alpha: float, beta: float, budget: float) -> Pair:
    """Lemma 3: the label pair whose policy of coverage β has a fixed risk budget, φ₀."""
    return TwoAxes(alpha, beta, kappa=2 * budget / beta, slack=beta / 2).pair("n")


def known_losses(alpha: float, beta: float, kappa: float, slack: float) -> Pair:
    """Theorem 8: the bins are G, Φ₊, Φ₋, H₀ and H₁, and the worlds differ in the target's split between Φ₊ and Φ₋."""
    moved = slack / 4
    band = beta / 4 + moved / 2
    widths = [beta / 2, band, band, 3 * moved, 1 - beta - slack]
    eta = alpha + kappa * np.array([-2 * moved / beta, 1, -1, 1, 1])
    tilt = moved / band * np.array([0, 1, -1, 0, 0])
    return Pair(blocks(widths, eta, 1 - tilt), blocks(widths, eta, 1 + tilt))
