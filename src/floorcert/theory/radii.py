"""How much data Theorem 7 asks for (Corollary 1), and which kind to buy (Corollary 4)."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from floorcert._core.arrays import Ints
from floorcert._core.errors import InputError
from floorcert.theory.frontier import policy_budgets, slack_and_kappa, witnesses
from floorcert.worlds.world import World


class Thresholds(NamedTuple):
    """Corollary 1's region: `risk_n` labels, and for the floor either `floor_m` target rows or `floor_n` labels."""

    risk_n: float
    floor_m: float
    floor_n: float


class Radii(NamedTuple):
    """Corollary 4's s_n and s_m, and the floor's radius from labels alone, which needs known weights. Each has C′ = 1."""

    risk_n: float
    floor_m: float
    floor_n: float

    @property
    def binding_axis(self) -> str:
        """Which to buy: "n" for labelled source rows, or "m" for unlabelled target rows."""
        return "n" if self.risk_n > self.floor_m else "m"


@dataclass(frozen=True)
class Demand:
    """The constants of Theorem 7. `variance` is V̄, which may be a plug-in estimate."""

    beta: float
    delta: float
    slack: float
    kappa: float
    variance: float
    bound: float
    policies: int

    @classmethod
    def of(cls, world: World, alpha: float, beta: float, delta: float, lattice: Ints) -> Self:
        """The constants of a world with 0/1 losses, at the witness of least variance."""
        candidates = witnesses(world, alpha, beta, lattice)
        if not len(candidates):
            raise InputError(f"no policy of the lattice witnesses the margin condition at the floor {beta:.4g}")
        squares = np.cumsum(world.q * world.weights * (world.eta * (1 - 2 * alpha) + alpha**2))
        variance = float((squares - policy_budgets(world, alpha) ** 2)[candidates].min())
        return cls(beta, delta, *slack_and_kappa(world, alpha, beta), variance, world.bound, len(lattice))

    @property
    def _log_term(self) -> float:
        return math.log(self.policies / self.delta)

    def radii(self, n: float, m: float) -> Radii:
        def radius(variance: float, width: float, size: float) -> float:
            return math.sqrt(variance * self._log_term / size) + width * self._log_term / size

        risk = radius(self.variance, self.bound, n) / self.kappa
        return Radii(risk, radius(self.beta, 1, m), radius(self.bound * self.beta, self.bound, n))

    def thresholds(self) -> Thresholds:
        """Corollary 1's thresholds with the unknown constant set to 1. They give the region's shape, and no guarantee."""
        budget, log_term = self.kappa * self.slack, self._log_term
        floor_m = self.beta * log_term / self.slack**2
        risk_n = (self.variance / budget**2 + self.bound / budget) * log_term
        return Thresholds(risk_n, floor_m, self.bound * (floor_m + log_term / self.slack))

    def sufficient(self) -> Thresholds:
        """Sizes at which the proof of Theorem 7 guarantees a certificate with probability 1 − δ, by its own constants.

        A bound's deficit, 3·√(2Vℓ/N) + 11·R·ℓ/(N − 1) with ℓ = ln(8|Λ|/δ), must fit in the witness's margin.
        """
        log_term, coverage = math.log(8 * self.policies / self.delta), self.beta + self.slack

        def size(variance: float, width: float, margin: float) -> int:
            root, linear = 3 * math.sqrt(2 * variance * log_term), 11 * width * log_term
            return 1 + math.ceil(((root + math.sqrt(root**2 + 4 * linear * margin)) / (2 * margin)) ** 2)

        return Thresholds(
            size(self.variance, self.bound, self.kappa * self.slack / 8),
            size(min(coverage, 1 / 4), 1, self.slack / 4),
            size(self.bound * coverage, self.bound, self.slack / 4),
        )
