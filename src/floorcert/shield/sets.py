"""Ambiguity sets: for each row, the distributions on its legal successors that the counts leave possible."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.errors import InputError
from floorcert.shield.system import System, run_starts

FULL = 1 << 30  # a probability or a radius of 1
MAX_VISITS = 10**9  # below FULL, so that a row's sums fit in 64 bits
OPTIONS = {
    "sets": ("binomial", "weissman", "pooled"),
    "mode": ("support", "sink"),
    "union": ("reachable", "safe", "all"),
}
_NEWTON_STEPS = 8
_BATCH = 1 << 14  # weights worked out at once, so that they stay in the processor's cache


@dataclass(frozen=True)
class Method:
    """How counts become confidence sets. Choose it before looking at the log.

    Parameters
    ----------
    sets : {"binomial", "weissman", "pooled"}
        Binomial sets are never wider than Weissman's. Pooled sets assume that all rows share one declared noise.
    delta_cov : float
        The chance that some set fails to hold its row's true distribution.
    mode : {"support", "sink"}
        Whether a row that was never seen may go to any legal successor, or counts as unsafe.
    union : {"reachable", "safe", "all"}
        The rows that share `delta_cov`. Any other row may do anything legal.
    """

    sets: str = "binomial"
    delta_cov: float = 0.05
    mode: str = "support"
    union: str = "reachable"

    def __post_init__(self) -> None:
        if not 0 < self.delta_cov < 1:
            raise InputError(f"delta_cov must be between 0 and 1, not {self.delta_cov}")
        for name, allowed in OPTIONS.items():
            if getattr(self, name) not in allowed:
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {getattr(self, name)!r}")


@dataclass(frozen=True, eq=False)
class Sets:
    """Total-variation balls. A row's centre is its entries of `centre` over their sum, and `radius` is in units of 1/FULL.

    A row that is `sunk` counts as leading to an unsafe state for certain.
    """

    system: System
    centre: Ints
    radius: Ints
    sunk: Bools

    @cached_property
    def totals(self) -> Ints:
        return self.system.per_row(self.centre)

    def weights(self, entries: Ints, held: Ints, up: bool) -> Ints:
        """The most mass that each entry's row can put on successors that hold `held` of its centre, rounded up or down."""
        rows = self.system.entry_row[entries]
        totals = self.totals[rows]
        return np.minimum((held * FULL + (totals - 1) * up) // totals + self.radius[rows], FULL)

    def without_radius(self, rows: Ints) -> "Sets":
        """The same sets, with those of some rows shrunk to their centres."""
        radius, sunk = self.radius.copy(), self.sunk.copy()
        radius[rows], sunk[rows] = 0, False
        return replace(self, radius=radius, sunk=sunk)


@dataclass(frozen=True, eq=False)
class SplitSets(Sets):
    """Sets that bound the mass on each side of every two-way split of a row's successors.

    `cost` is minus the logarithm of a split's chance to fail. `radius` is that of a ball around the set.
    """

    visits: Ints
    cost: Floats

    @cached_property
    def _last(self) -> Ints:
        """For each entry, the last `held` that was asked about and its weight. Sweeps mostly ask the same again."""
        return np.full((2, len(self.centre)), -1)

    def weights(self, entries: Ints, held: Ints, up: bool) -> Ints:
        asked, answers = self._last
        changed = np.flatnonzero(asked.take(entries) != held)
        for start in range(0, len(changed), _BATCH):
            new, counts = entries[changed[start : start + _BATCH]], held[changed[start : start + _BATCH]]
            rows = self.system.entry_row[new]
            asked[new], visits = counts, self.visits[rows]
            hits, cost = counts * visits / self.totals[rows], self.cost[rows]
            order = np.argsort(hits + cost * visits)  # many entries ask the same, and this puts them side by side
            alike = run_starts(hits[order], visits[order], cost[order])
            first = order[alike[:-1]]
            answers[new[order]] = binomial_weights(hits[first], visits[first], cost[first]).repeat(np.diff(alike))
        return answers.take(entries)


def _round_up(probability: Floats) -> Ints:
    """One more unit than the ceiling, against error in the logarithms."""
    return np.minimum(np.ceil(np.minimum(probability, 1) * FULL).astype(np.int64) + 1, FULL)


def radius_terms(sizes: Ints, visits: Ints, delta_cov: float, shares: int) -> tuple[Floats, Floats, Floats]:
    """What the radius pays for the number of successors, for holding at all times, and for the union over rows."""
    anytime = np.log(np.pi**2 / 6 * np.maximum(visits, 1.0) ** 2)
    return sizes * np.log(2), anytime, np.full(len(sizes), math.log(max(shares, 1)) - math.log(delta_cov))


def weissman_radius(sizes: Ints, visits: Ints, delta_cov: float, shares: int) -> Ints:
    """The radius that holds at every number of visits at once, but with chance `delta_cov / shares`."""
    with np.errstate(divide="ignore"):
        radius = _round_up(np.sqrt(sum(radius_terms(sizes, visits, delta_cov, shares)) / (2 * visits)))
    return np.where(sizes > 1, radius, 0)


def binomial_weights(hits: Floats, visits: Ints, cost: Floats) -> Ints:
    """The upper end of Robbins' confidence sequence: the largest p with (n + 1) C(n, c) p^c (1 − p)^(n − c) ≥ e^−cost.

    In t = −ln(1 − p) the logarithm of the left side is concave, so Newton's steps from above the root stay above it.
    """
    from scipy.special import betaln

    weights, inner = np.full(len(hits), FULL), hits < visits
    hits, visits, cost = hits[inner], visits[inner], cost[inner]
    misses = visits - hits
    level = cost - betaln(hits + 1, misses + 1)
    pinsker = np.minimum(hits / visits + np.sqrt((cost + np.log1p(visits)) / (2 * visits)), 1)
    with np.errstate(divide="ignore"):
        t = np.minimum(level / misses, -np.log1p(-pinsker))
    for _ in range(_NEWTON_STEPS):
        p = -np.expm1(-t)
        t -= (level + hits * np.log(p) - misses * t) / (hits / p - visits)
    weights[inner] = _round_up(-np.expm1(-t))
    return weights


def points(system: System, centre: Ints) -> Sets:
    """Sets of radius 0. A row with nothing in `centre` is uniform."""
    empty = system.per_row(centre) == 0
    return Sets(system, centre + np.repeat(empty, system.sizes), np.zeros(len(empty), np.int64), np.zeros_like(empty))


class Observations:
    """Counts of each entry, read by a method. `visits` is the sample size behind each row's centre."""

    def __init__(self, system: System, counts: Ints, method: Method) -> None:
        self.system, self.method = system, method
        if counts.shape != system.successors.shape or counts.dtype.kind != "i" or counts.min() < 0:
            raise InputError("counts must hold a whole number for each legal transition, as read_counts gives")
        self.uncertain = system.sizes > 1
        if method.sets == "pooled":
            counts = self._pool(counts)
        elif method.union != "all":
            self.uncertain &= system.reachable_rows() if method.union == "reachable" else ~system.unsafe[system.state]
        self.shares = 1 if method.sets == "pooled" else int(self.uncertain.sum())
        self.visits = system.per_row(counts)
        if self.visits.max() > MAX_VISITS:
            raise InputError(f"a row has {self.visits.max():,} observations, and the limit is {MAX_VISITS:,}")
        self.estimate = points(system, counts.astype(np.int64))

    def _pool(self, counts: Ints) -> Ints:
        """Each row's image of the noise outcomes, counted where the successor gives the outcome away."""
        noise = self.system.noise
        if noise is None or not self.system.revealing.any():
            raise InputError(
                "pooled sets need a declared noise, and a row where each outcome of it has its own successor"
            )
        image = np.zeros_like(counts)
        np.add.at(image, noise, np.broadcast_to(counts[noise[self.system.revealing]].sum(0), noise.shape))
        return image

    def sets(self, visits: Ints | None = None) -> Sets:
        """The sets; or, for planning, those that the same centres would have after other numbers of visits."""
        system, method = self.system, self.method
        visits = np.where(self.uncertain, self.visits if visits is None else visits, 0)
        sunk = (visits == 0) & (system.sizes > 1) & (method.mode == "sink")
        sizes = np.where(system.sizes > 1, system.sizes.max(), 1) if method.sets == "pooled" else system.sizes
        radius = weissman_radius(sizes, visits, method.delta_cov, self.shares)
        if method.sets != "binomial":
            return Sets(system, self.estimate.centre, radius, sunk)
        halves = np.maximum(sizes - 1.0, 1)
        splits = halves * math.log(2) + np.log1p(-np.exp2(-halves))
        cost = splits + radius_terms(sizes, visits, method.delta_cov, self.shares)[2]
        return SplitSets(system, self.estimate.centre, np.minimum(radius, FULL - (visits > 0)), sunk, visits, cost)
