"""What each method makes of a user's rows. The tests themselves are those that the studies run."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.intervals import lower_bound
from floorcert.certificate import cells, checks
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows, Sorted, Tally
from floorcert.counts import Labelled, Setting, Unlabelled, assumption, labelled, sequence, stratified

# Drift tolerances are multiples of α over this.
DRIFT_STEPS = 100
# The number of coverages at which the risk of target labels is also estimated, for the curve and the frontier.
CURVE_POINTS = 200


class Growth(NamedTuple):
    """Factors on the labels and on the target rows, to ask what more data with the same rates would show."""

    labels: float = 1.0
    rows: float = 1.0

    def of_labels(self, block: Labelled) -> Labelled:
        return Labelled(math.ceil(block.size * self.labels), *(values * self.labels for values in block[1:]))

    def of_rows(self, block: Unlabelled) -> Unlabelled:
        return Unlabelled(math.ceil(block.size * self.rows), block.counts * self.rows)


AS_GIVEN = Growth()


def rate(losses: Floats, rows: Floats) -> Floats:
    """The mean loss, which is NaN where there are no rows."""
    return np.divide(losses, rows, out=np.full_like(losses, np.nan), where=rows > 0)


class Evidence(ABC):
    """For each of the falling `thresholds`: the target rows `accepted`, and the estimated `risk`.

    They are a `lattice` if no other threshold is on offer, and otherwise stand for every score.
    """

    lattice = True
    next_step = "`floorcert plan` gives the sizes for a better than even chance."
    promise: Promise
    thresholds: Floats
    accepted: Floats
    risk: Floats
    labels: int
    rows: int

    @property
    def coverage(self) -> Floats:
        return self.accepted / self.rows

    @abstractmethod
    def safe(self) -> Bools:
        """The thresholds that pass the risk test."""

    @abstractmethod
    def certified(self, growth: Growth = AS_GIVEN) -> Bools: ...

    @abstractmethod
    def coverage_bounds(self, policies: Ints) -> Floats: ...

    @abstractmethod
    def risk_bounds(self, policies: Ints) -> tuple[Floats, Floats | None]:
        """For certified policies, an upper bound on the risk, and the drift tolerance if there is an assumption."""

    def contradicted(self, policies: Bools) -> bool:
        """Whether target labels and source labels disagree in the cells of these policies."""
        return False

    def unmatched(self, policy: int) -> float:
        """The share of a policy's target rows that lie in cells with no source label."""
        return 0.0


class TargetLabels(Evidence):
    def __init__(self, promise: Promise, target: Sorted, given: Floats | None) -> None:
        self.promise, self.labels, self.rows = promise, len(target.labelled), len(target.scores)
        self.lattice, self._single = given is not None, given is not None and len(given) == 1
        self._levels = sequence.split(promise.delta, self.labels, self.rows, self._single)
        self.thresholds = self._deciding(target) if given is None else given
        self.accepted, self._labels, self._losses, squares = target.beyond(self.thresholds)
        self._fractional = self._losses > squares
        self.risk = rate(self._losses, self._labels)

    def _deciding(self, target: Sorted) -> Floats:
        """Every score is a threshold, but the run can break only at its start or at a loss, so few need testing.

        None goes below the lowest labelled score, unless the floor needs it.
        """
        scores, beta = target.scores, self.promise.beta
        counts = (
            sequence.start_count(self.rows, beta, self._levels),
            sequence.rare_count(self.rows, beta, self._levels.floor),
        )
        start, floor = (scores[self.rows - min(max(count, 1), self.rows)] for count in counts)
        lossy, last = target.lossy[target.lossy <= start], min(target.labelled[0], floor)
        just_above = scores[np.minimum(np.searchsorted(scores, np.append(lossy, floor), "right"), self.rows - 1)]
        found = cells.falling(
            np.array([start, floor, last]), lossy, just_above, cells.order_statistics(scores, CURVE_POINTS)
        )
        return found[found >= last]

    def safe(self) -> Bools:
        return labelled.safe(self._labels, self._losses, self._fractional, self.promise.alpha, self._levels.risk)

    def certified(self, growth: Growth = AS_GIVEN) -> Bools:
        labels = round(self.labels * growth.labels)
        rows = max(round(self.rows * growth.rows), labels)
        levels = sequence.split(self.promise.delta, labels, rows, self._single)
        grown = np.round(self._labels * growth.labels), self._losses * growth.labels
        safe = labelled.safe(*grown, self._fractional, self.promise.alpha, levels.risk)
        return sequence.run(safe, self.accepted * (rows / self.rows), rows, self.promise.beta, levels)

    def coverage_bounds(self, policies: Ints) -> Floats:
        return lower_bound(self.accepted[policies], self.rows, 1 - self._levels.floor)

    def risk_bounds(self, policies: Ints) -> tuple[Floats, None]:
        """The least α that the test rejects, by bisection. For losses of 0 or 1 it is Clopper and Pearson's bound."""
        seen = self._labels[policies], self._losses[policies], self._fractional[policies]
        low, high = self.risk[policies], np.full(len(policies), self.promise.alpha)
        for _ in range(20):
            middle = (low + high) / 2
            passing = labelled.safe(*seen, middle, self._levels.risk)
            low, high = np.where(passing, low, middle), np.where(passing, middle, high)
        return high, None


class SourceLabels(Evidence):
    """A method that lets source labels speak for the target."""

    @abstractmethod
    def certified_at(self, drift: float, growth: Growth = AS_GIVEN) -> Bools: ...

    def certified(self, growth: Growth = AS_GIVEN) -> Bools:
        return self.certified_at(self.promise.drift, growth)

    def risk_bounds(self, policies: Ints) -> tuple[Floats, Floats]:
        alpha, drift = self.promise.alpha, self.promise.drift
        tolerance, holding = np.full(len(policies), drift), np.ones(len(policies), bool)
        for step in range(1, DRIFT_STEPS):
            if (larger := float(f"{alpha * step / DRIFT_STEPS:.12g}")) > drift:
                holding &= self.certified_at(larger)[policies]
                if not holding.any():
                    break
                tolerance[holding] = larger
        return alpha - (tolerance - drift), tolerance


class _View(NamedTuple):
    source: Labelled
    target: Unlabelled
    setting: Setting


class Stratified(SourceLabels):
    """Where target rows stray into gaps of the source, a threshold must also pass with those rows counted as losses."""

    def __init__(self, promise: Promise, source: Rows, target: Rows, given: Floats | None) -> None:
        self.promise, self.labels, self.rows = promise, len(source), len(target)
        # Given thresholds add to the cuts and never replace them: few cells would make the assumption a strong one.
        own = cells.source_cuts(source)
        self.thresholds, cuts = (own, own) if given is None else (given, cells.falling(own, given))
        known, asked = cells.binned(source, cuts), cells.binned(target, cuts)
        self._views, self._labelled = [self._view(known, asked.rows, cuts)], cells.labelled(asked)
        groups = zip(source.by_group, target.by_group, known.rows.T, asked.rows.T, strict=True)
        strays = np.column_stack([checks.strays(ours, theirs, cuts, *counts) for ours, theirs, *counts in groups])
        if strays.any():  # they become one more group, in which the source has no rows
            padded = Tally(*np.pad(known, [(0, 0), (0, 0), (0, 1)]))
            self._views.append(self._view(padded, np.column_stack([asked.rows - strays, strays.sum(axis=1)]), cuts))
        (_, [draws], [losses], _), (_, [counts]), setting = self._views[-1]
        self.accepted, self._matched = setting.accepted(np.array([counts, counts * (draws > 0)]))
        self.risk = rate(setting.accepted(counts * losses / np.maximum(draws, 1)), self._matched)

    def _view(self, source: Tally, target: Floats, cuts: Floats) -> _View:
        setting = cells.setting(self.promise, cells.last_bins(self.thresholds, cuts, target.shape[1]), target.size)
        return _View(cells.labelled(source), cells.unlabelled(target), setting)

    def safe(self) -> Bools:
        return np.all([stratified.safe(*view, self.promise.drift)[0] for view in self._views], axis=0)

    def certified_at(self, drift: float, growth: Growth = AS_GIVEN) -> Bools:
        grown = [(growth.of_labels(source), growth.of_rows(target), setting) for source, target, setting in self._views]
        return np.all([stratified.certified(*view, drift)[0] for view in grown], axis=0)

    def coverage_bounds(self, policies: Ints) -> Floats:
        return lower_bound(self.accepted[policies], self.rows, 1 - stratified.levels(*self._views[0]).floor)

    def contradicted(self, policies: Bools) -> bool:
        source, _, setting = self._views[0]
        return assumption.contradicted(policies[None], source, self._labelled, setting, self.promise.drift)[0]

    def unmatched(self, policy: int) -> float:
        return 1 - self._matched[policy] / self.accepted[policy] if self.accepted[policy] else 0.0
