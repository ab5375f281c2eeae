"""A guess at the population, from a pilot or from rates, and the chance that samples from it are certified."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from floorcert._core.arrays import Floats
from floorcert._core.errors import InputError
from floorcert._core.streams import Stream
from floorcert.certificate import cells
from floorcert.certificate.evidence import rate
from floorcert.certificate.promise import RESERVE, Promise
from floorcert.certificate.rows import Rows
from floorcert.counts import Labelled, Unlabelled, labelled, stratified

# Strata of the score on each side of the floor. Those past it are narrowest where the run of tests starts.
BEFORE_FLOOR, PAST_FLOOR = 30, 40
# A pilot's labels are pooled over neighbouring strata until each group has about this many.
POOLED_LABELS = 20
# A simulation stops early once its rate is this many standard errors from the wanted power.
FIRST_BATCH, CLEAR_Z = 25, 3
# It runs as many replications as make this many counts, within these limits.
COUNTS, REPLICATIONS = 300_000, (100, 1_000)
MAX_GROUPS = 100


def _coverages(beta: float) -> Floats:
    """The rising coverages at which strata end."""
    past = beta + (1 - beta) * np.linspace(0, 1, PAST_FLOOR + 1) ** 1.5
    return np.append(np.linspace(0, beta, BEFORE_FLOOR + 1)[1:-1], past)


@dataclass(frozen=True, eq=False)
class Scenario:
    """Source mass `p`, target mass `q` and mean loss `eta`, by stratum of falling score and by group.

    The source may have further mass where the target has none. `eta` is 1 where nothing is known.
    """

    promise: Promise
    p: Floats
    q: Floats
    eta: Floats
    fractional: bool = False

    @classmethod
    def guessed(cls, promise: Promise, risk: float, coverage: float) -> Self:
        """A flat `risk` over the best `coverage` of the rows, with all others wrong, and scores that do not shift."""
        ends = np.union1d(_coverages(promise.beta), coverage)
        q = np.diff(ends, prepend=0)[:, None]
        return cls(promise, q, q, np.where(ends <= coverage, risk, 1.0)[:, None])

    @classmethod
    def piloted(cls, promise: Promise, labels: Rows, target: Rows) -> Self:
        """The target's scores, with the losses and the density of the rows in `labels` that have a label."""
        if target.group_count > MAX_GROUPS:
            raise InputError(
                f"there are {target.group_count:,} groups, and a plan can simulate {MAX_GROUPS}. Merge rare ones."
            )
        ranks = len(target) - np.ceil(_coverages(promise.beta) * len(target)).astype(int).clip(1, len(target))
        cuts = cells.falling(target.sorted.scores[ranks])

        def by_stratum(totals: Floats) -> Floats:
            return totals[:-1:2] + totals[1::2]

        q = by_stratum(cells.binned(target, cuts).rows) / len(target)
        _, draws, losses, squares = map(by_stratum, cells.binned(labels, cuts))
        # A pool takes its number from the labels in it and below, so the last has enough too.
        below = np.cumsum(draws.sum(axis=1)[::-1])[::-1]
        starts = np.flatnonzero(np.diff(np.maximum(np.ceil(below / (POOLED_LABELS * q.shape[1])), 1), prepend=np.inf))
        widths = np.diff(starts, append=len(q))
        mass, draws, pooled = (np.repeat(np.add.reduceat(x, starts), widths, axis=0) for x in (q, draws, losses))
        p = q * np.nan_to_num(rate(draws / labels.labels, mass))
        return cls(promise, p, q, np.nan_to_num(rate(pooled, draws), nan=1).clip(0, 1), bool((losses > squares).any()))

    @property
    def curve(self) -> tuple[Floats, Floats]:
        """Target coverage and risk at the end of each stratum."""
        coverage = np.cumsum(self.q.sum(axis=1))
        return coverage, np.cumsum((self.q * self.eta).sum(axis=1)) / coverage

    @property
    def _spent(self) -> Promise:
        return self.promise.changed(delta=(1 - RESERVE) * self.promise.delta)

    def reaches(self, power: float, labels: int, rows: int) -> bool:
        """Whether simulated samples are certified at least that often. The stream is fixed, so a plan is repeatable."""
        rng, trial = (
            Stream([labels, rows]),
            self._from_source if self.promise.assume else self._from_target,
        )
        done, hits, most = 0, 0, int(np.clip(COUNTS // self.q.size, *REPLICATIONS))
        while done < most and (hits - power * done) ** 2 <= CLEAR_Z**2 * power * (1 - power) * done:
            count = min(max(done, FIRST_BATCH), most - done)
            hits, done = hits + trial(rng, labels, rows, count), done + count
        return hits >= power * done

    def _labelled(self, rng: np.random.Generator, size: int, mass: Floats, eta: Floats, count: int) -> Labelled:
        """Losses of 0 or 1, which are the noisiest. If the pilot's are fractional, these take the same test as those."""
        draws = _multinomial(rng, size, mass, count)
        losses = rng.binomial(draws.astype(np.int64), eta.ravel()).astype(float)
        return Labelled(size, draws, losses, losses / 2 if self.fractional else losses)

    def _from_target(self, rng: np.random.Generator, labels: int, rows: int, count: int) -> int:
        sample = self._labelled(rng, labels, self.q, self.eta, count)
        target = Unlabelled(rows, sample.counts + _multinomial(rng, rows - labels, self.q, count))
        setting = cells.setting(self._spent, np.arange(self.q.size), self.q.size)
        return int(labelled.certified(sample, target, setting).any(axis=1).sum())

    def _from_source(self, rng: np.random.Generator, labels: int, rows: int, count: int) -> int:
        """Strata merge into as many cells as these labels would get, and each threshold uses up a label."""
        groups = self.q.shape[1]
        steps = cells.threshold_count(labels * self.p.sum(axis=0))
        before = np.cumsum(self.p.sum(axis=1)) - self.p.sum(axis=1)
        starts = np.flatnonzero(np.diff(np.floor(before * steps + 1e-9), prepend=-1))
        p, q, losses = (np.add.reduceat(mass, starts) for mass in (self.p, self.q, self.p * self.eta))
        source = self._labelled(rng, max(labels - steps, 1), p, np.nan_to_num(rate(losses, p)).clip(0, 1), count)
        target = Unlabelled(rows, _multinomial(rng, rows, q, count))
        setting = cells.setting(self._spent, np.arange(groups - 1, q.size, groups), q.size)
        return int(stratified.certified(source, target, setting, self.promise.drift).any(axis=1).sum())


def _multinomial(rng: np.random.Generator, size: int, mass: Floats, count: int) -> Floats:
    """Counts by bin, without those of the mass that is in no bin."""
    return rng.multinomial(size, np.append(mass.ravel() / max(mass.sum(), 1), 0), count)[:, :-1].astype(float)
