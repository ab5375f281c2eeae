"""The climb up the ladder of thresholds: what the labels so far certify, and which labels it needs next."""

import math
from copy import copy
from dataclasses import replace

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.certificate.promise import Promise
from floorcert.certificate.spot import hints
from floorcert.certificate.spot.design import ROWS, Design, typical_labels
from floorcert.certificate.spot.ledger import Ledger
from floorcert.certificate.spot.stages import Stage, Stream
from floorcert.certificate.spot.walk import Walk

# A stage holds at least this many labels, with hints and without, and at least this share of the labels so far.
HINTED_STAGE, PLAIN_STAGE, STAGE_GROWTH = 12, 256, 0.4


class Search:
    """Each run is a list of walks on neighbouring rungs, of which all but the last have passed."""

    def __init__(
        self, promise: Promise, design: Design, scores: Floats, hints: Floats | None, ledger: Ledger, budget: int | None
    ) -> None:
        self.promise, self.design, self.scores, self.hints, self.ledger = promise, design, scores, hints, ledger
        self.losses, self.stream = ledger.losses, Stream(promise.alpha)
        # The budget was chosen after a look at any bought labels, so it must not shape the bets on them.
        self.aim = None if ledger.bought else budget
        self.restart()

    def restart(self) -> None:
        self.runs = [[Walk(self.promise, self.design, rung, goal, self.aim)] for rung, goal in self.design.runs()]

    def supposing(self) -> "Search":
        """A copy whose `losses` can be changed to see what would come next. It shares the stream."""
        other = copy(self)
        other.losses, other.runs = self.losses.copy(), [list(map(copy, run)) for run in self.runs]
        return other

    def read(self) -> None:
        """Climb as far as the labels allow. Later runs are tried once the first has met a threshold that is shown unsafe.

        The `head` is the walk to buy labels for: the widest that is still open, whose labels serve the others too.
        """
        runs = self.runs[:1]
        for run in runs:
            while self._passes(run[-1]) and run[-1].rung + 1 < self.design.offered:
                run.append(Walk(self.promise, self.design, run[-1].rung + 1, run[-1].goal, self.aim))
            if run is runs[0] and run[-1].unsafe and not run[-1].passed:
                runs += [later for later in self.runs if later[0].rung > run[-1].rung]
        passed = {walk.rung: walk for run in runs for walk in run if walk.passed}
        ends = [run[-1] for run in runs if run[-1].rung > max(passed, default=-1)]
        self.certified = [passed[rung] for rung in sorted(passed)]
        self.unsafe = [walk for walk in ends if walk.unsafe]
        self.head = max((walk for walk in ends if not walk.unsafe), key=lambda walk: walk.rung, default=None)

    def _passes(self, walk: Walk) -> bool:
        if not walk.passed:
            walk.read(self.stream.draws, self.losses)
        if not walk.passed and self.design.scope == ROWS:  # the labels may settle it whatever the other rows hold
            known, size = self.losses[self._labelled(walk)], self.design.accepted(walk.rung)
            total = math.fsum(known)
            walk.passed = (total + size - len(known)) / size <= self.promise.alpha
            walk.unsafe |= total / size > self.promise.alpha
        return walk.passed

    def _labelled(self, walk: Walk) -> Ints:
        rows = self.ledger.answered
        return rows[self.scores[rows] >= walk.threshold]

    def shares(self, walk: Walk) -> Floats:
        return self.design.counts[walk.rung] / self.design.accepted(walk.rung)

    def loss_rates(self, walk: Walk) -> Floats:
        """The estimated mean loss, by level of hint, of the rows that the walk's threshold accepts."""
        rows, count = self._labelled(walk), len(self.design.hints)
        levels = self.design.levels(self.hints, rows)
        tallies = (np.bincount(levels, own, count).astype(float) for own in (None, self.losses[rows]))
        return hints.loss_rates(self.promise.alpha, self.design.hints, self.shares(walk), *tallies)

    def follow(self, stage: Stage) -> None:
        self.stream.add(stage, self.design, self.scores, self.hints)

    def plan(self, walk: Walk) -> bool:
        """Plan one more stage, if the stream has draws left. Nothing about those draws is looked at."""
        design, alpha, start, labels = self.design, self.promise.alpha, len(self.stream), len(self.ledger.seen)
        if start == len(design.rows):
            return False
        coverage = design.coverage(walk.rung)
        stage, left = Stage.plain(0, alpha, 1), coverage * (len(design.rows) - start)
        if design.hinted:  # what is left of the stream should have room for as many labels again, twice over
            least = min(max(typical_labels(self.promise), 2 * labels) / left, 1)
            stage = hints.stage(alpha, self.shares(walk), self.loss_rates(walk), least)
        size = max(HINTED_STAGE if design.hinted else PLAIN_STAGE, STAGE_GROWTH * labels) / (stage.rate * coverage)
        self.follow(replace(stage, end=min(start + math.ceil(max(size, start / 10)), len(design.rows))))
        return True

    def wanted(self, least: int, most: int) -> Ints:
        """The rows that the head needs next: at most `most`, and at least `least` if it has that many left to meet."""
        while head := self.head:
            rows = head.wanted(self.stream.draws, self.losses, least, most)
            if len(rows) >= min(least, most):
                return rows
            if not self.plan(head):
                if len(rows) or self.design.scope != ROWS:
                    return rows
                return np.flatnonzero((self.scores >= head.threshold) & np.isnan(self.losses))[:most]
            self.read()
        return np.empty(0, np.int64)
