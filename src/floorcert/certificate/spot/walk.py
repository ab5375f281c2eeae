"""One threshold's test: two purses that walk the draws which it accepts, one backing it and one opposing it."""

from copy import copy
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.certificate.promise import Promise
from floorcert.certificate.spot import bets
from floorcert.certificate.spot.bets import Purse
from floorcert.certificate.spot.design import Design
from floorcert.certificate.spot.stages import Draws


class Place(NamedTuple):
    """A walk before the draw at `position`, with the labels that it has read and the total that it has been charged."""

    position: int
    labels: float
    charged: float
    backing: Purse
    opposing: Purse


class Leg(NamedTuple):
    """Where some draws lead, and the two wealths after each."""

    place: Place
    backing: Floats
    opposing: Floats


class Walk:
    """The threshold has `passed` once its backing reaches `goal`, and is shown `unsafe` once its opposition reaches 1/δ.

    `place` is as far as all labels are in. Later labels count too, with each missing one taken as the worst for the bet.
    """

    def __init__(self, promise: Promise, design: Design, rung: int, goal: float, budget: int | None) -> None:
        self.promise, self.rung, self.goal, self.threshold = promise, rung, goal, design.thresholds[rung]
        self.size = design.accepted(rung) if design.depletes else None
        self.horizon = bets.HORIZON * (budget or 0)
        even = Purse(np.full(len(bets.EXCESSES), 1 / len(bets.EXCESSES)))
        self.place = Place(0, 0.0, 0.0, Purse.opening(promise.alpha, promise.beta, goal, budget), even)
        self.passed = self.unsafe = False
        self.opening = self.place

    def ahead(self, draws: Draws, losses: Floats) -> tuple[Ints, Ints]:
        """The accepted draws from `place` on, and the indexes among them of those whose labels are missing."""
        start = self.place.position
        places = start + np.flatnonzero(draws.scores[start:] >= self.threshold)
        return places, np.flatnonzero(np.isnan(losses[draws.rows[places]]) & (draws.weight[places] > 0))

    def leg(self, draws: Draws, places: Ints, losses: Floats, missing: float) -> Leg:
        """The walk from `place` over these draws, with a `missing` loss for each row that has no label."""
        here, charges = self.place, draws.charges(places, losses, missing)
        charged = np.cumsum(np.append(here.charged, charges))
        labels = np.cumsum(np.append(here.labels, draws.fresh[places]))
        mean, left = self.promise.alpha, np.maximum(self.horizon - labels[:-1], 1)
        if self.size:  # what the rows not yet met must average, if all are to average α
            unmet = self.size - labels[:-1]
            mean = ((mean * self.size - charged[:-1]) / unmet).clip(1e-12, 1 - 1e-12)
            left = left * unmet / max(self.size - self.horizon, 1)
        least, most, paces = draws.least[places], draws.most[places], bets.PACE / (draws.spread[places] * left)
        backing = here.backing.after((most - charges) / (most - mean), draws.backing[places], self.goal, paces)
        opposing = here.opposing.after((charges - least) / (mean - least), draws.opposing[places], self.goal, paces)
        return Leg(Place(places[-1] + 1, labels[-1], charged[-1], backing[0], opposing[0]), backing[1], opposing[1])

    def _judge(self, backing: Floats, opposing: Floats) -> None:
        self.passed |= bool((backing >= self.goal).any())
        self.unsafe |= bool((opposing >= 1 / self.promise.delta).any())

    def read(self, draws: Draws, losses: Floats) -> None:
        """Take in the labels that have come since the last call."""
        places, missing = self.ahead(draws, losses)
        whole, rest = np.split(places, missing[:1]) if len(missing) else (places, places[:0])
        if len(whole):
            leg = self.leg(draws, whole, losses, 1.0)
            self._judge(leg.backing, leg.opposing)
            self.place = leg.place
        labelled = np.flatnonzero(~np.isnan(losses[draws.rows[rest]]) & (draws.fresh[rest] > 0))
        if len(labelled) and not self.passed:
            rest = rest[: labelled[-1] + 1]
            self._judge(self.leg(draws, rest, losses, 1.0).backing, self.leg(draws, rest, losses, 0.0).opposing)

    def wanted(self, draws: Draws, losses: Floats, least: int, most: int) -> Ints:
        """The next rows to label: as many as would pass the threshold if none had a loss, within these limits."""
        places, missing = self.ahead(draws, losses)
        missing = missing[draws.fresh[places[missing]] > 0][:most]
        if len(missing) > least:
            reached = self.leg(draws, places[: missing[-1] + 1], losses, 0.0).backing >= self.goal
            if reached.any():
                missing = missing[: max(int(np.searchsorted(missing, reached.argmax(), "right")), least)]
        return draws.rows[places[missing]]

    def _so_far(self, draws: Draws, losses: Floats) -> Ints:
        """The accepted draws from the start, as far as the last one that bought a label."""
        places = np.flatnonzero(draws.scores >= self.threshold)
        labelled = np.flatnonzero(~np.isnan(losses[draws.rows[places]]) & (draws.fresh[places] > 0))
        return places[: labelled.max(initial=-1) + 1]

    def path(self, draws: Draws, losses: Floats, missing: float) -> tuple[Floats, Floats]:
        """The labels read and the backing, from the start and after each draw so far."""
        again, places = copy(self), self._so_far(draws, losses)
        again.place = self.opening
        backing = again.leg(draws, places, losses, missing).backing if len(places) else np.empty(0)
        return np.cumsum(np.append(0, draws.fresh[places])), np.append(1.0, backing)

    def risk(self, draws: Draws, losses: Floats) -> float | None:
        """The mean charge up to the first missing label."""
        places = self._so_far(draws, losses)
        places = places[np.cumsum(np.isnan(losses[draws.rows[places]]) & (draws.weight[places] > 0)) == 0]
        return float(draws.charges(places, losses, 1.0).mean().clip(0, 1)) if len(places) else None
