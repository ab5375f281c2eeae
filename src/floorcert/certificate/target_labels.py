"""The target-label certificate on a user's rows."""

from bisect import bisect_left

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.certificate import cells, checks, precision
from floorcert.certificate.evidence import ALPHAS, AS_GIVEN, Evidence, Growth, rate
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows
from floorcert.counts import labelled, sequence

# The number of coverages at which the risk is also estimated, for the curve and the frontier.
CURVE_POINTS = 200
# When α is sought, the test for fractional losses gets this share of the level, and the exact test the rest.
FRACTIONAL_SHARE = 0.25
# How many rows a printed threshold may move inside the certified range, to find a gap that float32 can see.
NEARBY = 64


class TargetLabels(Evidence):
    local = True

    def __init__(self, promise: Promise, target: Rows, given: Floats | None) -> None:
        self._sorted, self.lattice = target.sorted, given is not None
        self.promise, self.labels, self.rows = promise, target.labels, len(target)
        self.thresholds = self._deciding() if given is None else cells.offered(given)
        self.accepted, self._labels, self._losses, squares = self._sorted.beyond(self.thresholds)
        self._fractional = self._losses > squares
        self.risk = rate(self._losses, self._labels)

    def _near_starts(self) -> Floats:
        return self._sorted.scores[[max(self.rows - int(run.reach), 0) for run in self.runs(self.labels, self.rows)]]

    def _deciding(self) -> Floats:
        """Every score is a threshold, but a run can break only at its start or at a loss, so few need testing."""
        scores, lowest = self._sorted.scores, self._sorted.labelled[0]
        marks = np.append(self._sorted.lossy, [*self._near_starts(), -precision.LARGEST])
        just_above = scores[np.minimum(np.searchsorted(scores, marks, "right"), self.rows - 1)]
        found = cells.falling(marks, just_above, lowest, cells.order_statistics(scores, CURVE_POINTS))
        found = found[(found >= lowest) & (found > -precision.LARGEST)]
        return found if len(found) else np.zeros(1)

    def _p_values(self, limit: float, growth: float, least: float) -> Floats:
        # A given threshold may go below the lowest label. The rows there count as losses, at the rate that rows are labelled.
        [reached] = self._sorted.beyond(self._sorted.labelled[:1]).rows
        unseen = np.round(np.maximum(self.accepted - reached, 0) * self.labels / reached)
        labels, losses = np.round(self._labels * growth) + unseen, self._losses * growth + unseen
        if self.promise.sought != "alpha":
            return labelled.p_values(labels, losses, self._fractional, limit, least)
        # The two tests are separate procedures here, so the widest policy that they read decides between them.
        first = np.searchsorted(self.accepted, self.runs(self.labels, self.rows)[0].reach)
        fractional = self._fractional[: first + 1].any()
        share = FRACTIONAL_SHARE if fractional else 1 - FRACTIONAL_SHARE
        return labelled.p_values(labels, losses, self._fractional | fractional, limit, least * share) / share

    def safe(self) -> Bools:
        level = self.runs(self.labels, self.rows)[0].level
        return self._p_values(self.limit, 1, level) <= level

    def certified(self, limit: float, growth: Growth = AS_GIVEN) -> Bools:
        labels = round(self.labels * growth.labels)
        rows = max(round(self.rows * growth.rows), labels)
        runs, accepted = self.runs(labels, rows), self.accepted * (rows / self.rows)
        p = self._p_values(limit, growth.labels, min(run.level for run in runs))
        if self.lattice:
            return sequence.run(p, accepted, runs, self.local)
        return labelled.over_scores(p, accepted, self._labels, runs, self.local)

    def least_alpha(self, policy: int) -> float | None:
        """This test passes at every α above one where it passes, so a bisection finds what the scan would."""
        passing = bisect_left(ALPHAS, True, key=lambda alpha: not self.certified(alpha)[policy])
        return ALPHAS[passing - 1] if passing else None

    def printed(self, policies: Ints) -> tuple[Floats, Floats, Floats]:
        """Every number between two neighbouring scores has the same tests, so the shortest will do."""
        if self.lattice:
            return super().printed(policies)
        scores = self._sorted.scores
        rows = np.searchsorted(scores, self.thresholds[policies])
        inward = np.where(rows == rows[0], -1, 1)[:, None] * np.arange(NEARBY)
        nearby = np.clip(rows[:, None] + inward, rows[-1], rows[0])
        below = np.where(nearby > 0, scores[nearby - 1], -np.inf)
        chosen = (
            np.arange(len(rows)),
            precision.separable(below.ravel(), scores[nearby].ravel()).reshape(-1, NEARBY).argmax(axis=1),
        )
        thresholds = cells.falling(precision.between(below[chosen], scores[nearby[chosen]]))
        accepted, labels, losses, _ = self._sorted.beyond(thresholds)
        return thresholds, accepted / self.rows, rate(losses, labels)

    def looks_random(self) -> bool:
        return checks.labels_look_random(self._sorted, self.thresholds[-1], self.unit_size)
