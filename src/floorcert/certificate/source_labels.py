"""The stratified certificate on a user's rows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Bools, Floats
from floorcert.certificate import cells, checks
from floorcert.certificate.evidence import AS_GIVEN, Evidence, Growth, rate
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows
from floorcert.counts import Labelled, Setting, Unlabelled, assumption, sequence, stratified

# The coverage that the bets are sized for when no floor is given.
USUAL_COVERAGE = 0.35


class _View(NamedTuple):
    source: Labelled
    target: Unlabelled
    setting: Setting
    target_labels: Labelled


class SourceLabels(Evidence):
    """Where target rows crowd onto a few source rows, a threshold must also pass with each crowd in a cell of its own."""

    def __init__(self, promise: Promise, source: Rows, target: Rows, given: Floats | None) -> None:
        self.promise, self.labels, self.rows = promise, len(source), len(target)
        # Given thresholds add to the cuts and never replace them: few cells would make the assumption a strong one.
        own = cells.source_cuts(source)
        scores = own if given is None else given
        cells.check_size(cells.falling(own, scores), source.group_count)
        self.thresholds = cells.offered(scores)
        cuts = cells.falling(own, scores, self.thresholds)
        finer = checks.around_crowds(source, target, cuts)
        self._views = [self._view(source, target, each) for each in [cuts, finer][: 1 + (len(finer) > len(cuts))]]
        (_, [draws], [losses], _), (_, [counts]), setting, _ = self._views[-1]
        self.accepted, self._matched = setting.accepted(np.array([counts, counts * (draws > 0)]))
        self.risk = rate(setting.accepted(counts * losses / np.maximum(draws, 1)), self._matched)

    def _view(self, source: Rows, target: Rows, cuts: Floats) -> _View:
        known, asked = cells.binned(source, cuts), cells.binned(target, cuts)
        setting = cells.setting(
            self.promise, cells.last_bins(self.thresholds, cuts, source.group_count), asked.rows.size
        )
        setting = replace(setting, beta=setting.beta or USUAL_COVERAGE)
        return _View(cells.labelled(known), cells.unlabelled(asked.rows), setting, cells.labelled(asked))

    def _p_values(self, limit: float, growth: Growth) -> Floats:
        return np.max(
            [
                stratified.p_values(growth.of_labels(source), growth.of_rows(target), replace(setting, alpha=limit))[0]
                for source, target, setting, _ in self._views
            ],
            axis=0,
        )

    def safe(self) -> Bools:
        return self._p_values(self.limit, AS_GIVEN) <= self.runs(self.labels, self.rows)[0].level

    def certified(self, limit: float, growth: Growth = AS_GIVEN) -> Bools:
        source, target, *_ = self._views[0]
        runs = self.runs(growth.of_labels(source).size, growth.of_rows(target).size)
        return sequence.run(self._p_values(limit, growth), self.accepted * growth.rows, runs)

    def contradicted(self, policies: Bools) -> bool:
        source, _, setting, labels = self._views[0]
        return assumption.contradicted(policies[None], source, labels, setting, self.promise.drift)[0]

    def unmatched(self, policy: int) -> float:
        return 1 - self._matched[policy] / self.accepted[policy] if self.accepted[policy] else 0.0
