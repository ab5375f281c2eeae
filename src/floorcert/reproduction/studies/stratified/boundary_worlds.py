"""Worlds of rows in which some threshold only just breaks the promise, each with a feature that real files have."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError


class Stratum(NamedTuple):
    """Scores uniform from `low` to `high`, or all tied if those are equal, with their masses and the target's mean loss."""

    low: float
    high: float
    p: float
    q: float
    eta: float
    group: int = 0


@dataclass(frozen=True)
class RowWorld:
    """`n` labels and `m` target rows. A share `graded` of the losses are fractional, and the source's are lower by `drift`."""

    strata: list[Stratum]
    n: int = 600
    m: int = 600
    graded: float = 0.0
    drift: float = 0.0
    ordered: bool = False
    thresholds: list[float] | None = None

    @classmethod
    def of(cls, spec: dict[str, Any]) -> "RowWorld":
        """The world that an entry of `stratified.boundary.worlds` describes."""
        strata = [Stratum(*row) for row in spec["strata"]]
        if not np.allclose(np.sum(strata, axis=0)[2:4], 1, rtol=0, atol=1e-9):
            raise InputError(f"the source's masses and the target's must each sum to 1 in the strata {spec['strata']}")
        span = spec.get("thresholds")
        thresholds = np.linspace(span["low"], span["high"], span["count"]).tolist() if span else None
        return cls(strata, thresholds=thresholds, **{key: spec[key] for key in spec.keys() - {"strata", "thresholds"}})

    @cached_property
    def _columns(self) -> Floats:
        return np.array(self.strata).T

    def truth(self, thresholds: Floats) -> tuple[Floats, Floats]:
        """The target coverage and risk of each threshold."""
        low, high, _, q, eta, _ = self._columns
        below = thresholds[:, None] - low
        accepted = q * np.where(high > low, 1 - np.clip(below / np.where(high > low, high - low, 1), 0, 1), below <= 0)
        return accepted.sum(axis=1), accepted @ eta / accepted.sum(axis=1)

    def _draw(self, rng: np.random.Generator, size: int, mass: Floats, drift: float) -> tuple[Floats, Floats, Ints]:
        low, high, _, _, eta, group = self._columns[:, rng.choice(len(mass), size, p=mass)]
        scores, mean = rng.uniform(low, high), eta - drift
        # A graded loss is 0.01 or 0.99: nearly as noisy as any, and never whole.
        graded = (rng.random(size) < self.graded) & (np.abs(mean - 0.5) < 0.49)
        losses = np.where(graded, 0.01 + 0.98 * (rng.random(size) < (mean - 0.01) / 0.98), rng.random(size) < mean)
        order = np.argsort(scores) if self.ordered else slice(None)
        return scores[order], losses[order], group.astype(int)[order]

    def sample(self, rng: np.random.Generator, assume: bool) -> dict[str, Any]:
        """Arguments of `certify`: source labels under the assumption, or else as many target labels."""
        p, q = self._columns[2:4]
        scores, losses, groups = self._draw(rng, self.m if assume else max(self.m, self.n), q, 0)
        arguments: dict[str, Any] = {"target_scores": scores, "thresholds": self.thresholds}
        if not assume:
            return arguments | {"target_losses": np.where(rng.permutation(len(scores)) < self.n, losses, np.nan)}
        source = self._draw(rng, self.n, p, self.drift)
        arguments |= {
            "assume": "covariate-shift",
            "drift": self.drift,
            "source_scores": source[0],
            "source_losses": source[1],
        }
        return arguments | ({"source_groups": source[2], "target_groups": groups} if self._columns[5].any() else {})
