"""Worlds of rows in which some threshold only just breaks the promise, each with a feature that real files have."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from floorcert._core.arrays import Floats, Ints

# How far past the promise's limits the boundary thresholds are.
HAIR = 1e-4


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

    @property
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


def worlds(alpha: float, beta: float) -> dict[str, RowWorld]:
    over, under = alpha + HAIR, beta - HAIR
    flat = RowWorld([Stratum(0.5, 1, 0.6, 0.4, over), Stratum(0, 0.5, 0.4, 0.6, over)])
    # Risk climbs through α well past the floor, so that most runs certify, and both ends of their range are at stake.
    climbing = RowWorld([Stratum(0.5, 1, 0.5, 0.75, alpha / 4), Stratum(0, 0.5, 0.5, 0.25, 1)])
    # The first score is safe and just short of the floor. The second clears the floor and is just unsafe.
    ties = [Stratum(2, 2, 0.4, under, 0.75 * alpha), Stratum(1, 1, 0.3, 0.2, over + under * alpha / 4 / 0.2)]
    # Risk falls to just over α where the run starts, and stays there.
    falling = [
        Stratum(2, 3, 0.2, beta / 2, 2 * over),
        Stratum(1, 2, 0.4, beta / 2, 0),
        Stratum(0, 1, 0.4, 1 - beta, over),
    ]
    # Past the floor, tied scores are safe and just unsafe in turn.
    teeth = [Stratum(-rank, -rank, 0.02, (1 - beta) / 30, over * (0.5 + rank % 2)) for rank in range(30)]
    # Target rows above all of the source's are wrong, and are just enough to break a promise that the source would keep.
    unseen = (over - alpha / 2) / (1 - alpha / 2)
    return {
        "flat risk": flat,
        "climbing risk": climbing,
        "falling risk": RowWorld(falling),
        "sawtooth risk": RowWorld([Stratum(1, 2, 0.4, beta, over), *teeth]),
        "sorted rows": replace(climbing, ordered=True),
        "ties": RowWorld([*ties, Stratum(0, 0, 0.3, 0.8 - under, 1)], n=2_000, m=2_000),
        "constant scores": RowWorld([Stratum(1, 1, 1, 1, over)]),
        "one threshold": replace(flat, thresholds=[0.1]),
        "empty cells": replace(climbing, thresholds=np.linspace(0, 1, 100).tolist()),
        "target beyond the source": RowWorld([Stratum(2, 3, 0, unseen, 1), Stratum(0, 1, 1, 1 - unseen, alpha / 2)]),
        "target in a gap of the source": RowWorld(
            [Stratum(3, 4, 0.2, 0.1, 0), Stratum(2, 3, 0, 1.5 * alpha, 1), Stratum(0, 2, 0.8, 0.9 - 1.5 * alpha, 0)]
        ),
        "group missing from the source": RowWorld(
            [Stratum(0, 1, 0, unseen, 1, group=1), Stratum(0, 1, 1, 1 - unseen, alpha / 2)]
        ),
        "groups": RowWorld([Stratum(0, 1, 0.8, 0.5, over / 2), Stratum(0, 1, 0.2, 0.5, 1.5 * over, group=1)]),
        "fractional losses": replace(flat, graded=1),
        "rare fractional losses": replace(flat, graded=0.002),
        "drift": replace(flat, drift=alpha / 4),
        "many labels": replace(flat, n=10_000, m=150),
        "many target rows": replace(flat, n=300, m=15_000),
    }
