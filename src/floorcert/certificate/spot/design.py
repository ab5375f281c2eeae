"""What a spot check fixes before any label is read: the thresholds, the order of the rows, and the shares of δ.

A stored check is replayed through this module, so a change to what it gives needs a new `folder.FORMAT`.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.random import PCG64, RandomState

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.certificate import precision
from floorcert.certificate.promise import Promise
from floorcert.counts.sequence import rare_count

TRAFFIC, ROWS = SCOPES = ("traffic", "rows")
# The coverage between neighbouring thresholds.
STEP = 0.01
# Where on the ladder later runs start, for a score whose most confident rows are bad, and each one's share of δ.
LATE_STARTS, LATE_SHARE = (1 / 3, 2 / 3, 1), 0.004
# The quantiles at which hints are cut into levels. High hints get finer levels, since they mark the losses.
LEVEL_QUANTILES = (0.2, 0.4, 0.6, 0.75, 0.85, 0.9, 0.94, 0.97, 0.99)
# The fewest draws of a stream that is drawn with replacement.
DRAWS = 200_000


def typical_labels(promise: Promise) -> float:
    """Roughly what a risk of two thirds of α costs."""
    return 16 * math.log(1 / promise.delta) * (1 - promise.alpha) / promise.alpha


def rows_aside(promise: Promise, rows: int) -> int:
    """How many rows fix the thresholds, and are never labelled: from one third to two."""
    return int(rows * np.clip(rows / (rows + 12 * typical_labels(promise) / promise.beta), 1 / 3, 2 / 3))


def floor_delta(promise: Promise, aside: int) -> float:
    """The chance allowed to a miss of the floor, which many rows make cheap to rule out."""
    return promise.delta * float(np.clip(5 / math.sqrt(max(aside, 1)), 0.01, 0.25))


def _state(seed: int, first: int) -> RandomState:
    """Draws that NumPy has promised never to change, and that differ from those of a user's generator with this seed."""
    return RandomState(PCG64([int.from_bytes(b"spot"), first, seed]))


def _ladder(falling: Floats, least: int, exact: bool) -> Floats:
    """Thresholds from the one that accepts `least` of these scores to the one that accepts all."""
    rows = len(falling)
    if least > rows:
        return np.empty(0)
    counts = np.append(np.arange(least, rows, STEP * rows), rows).astype(int)
    scores = np.unique(falling[counts - 1])[::-1]
    scores = scores[scores > -precision.LARGEST]
    if not exact:
        return precision.lowered(scores)
    below = np.searchsorted(-falling, -scores, "right")
    parted = precision.between(falling[np.minimum(below, rows - 1)], scores)
    return np.where(below < rows, parted, precision.lowered(scores))


@dataclass(frozen=True, eq=False)
class Design:
    """The falling `thresholds`, and the stream of draws that each of them walks: pool `rows`, each with a uniform number.

    A threshold's index is its rung, and only the first `offered` rungs can be certified. `counts` has the rows `aside` that
    each accepts, by level of hint. A hint's level is the number of `edges` below it, and `hints` has each level's mean. In the
    scope "rows", the rows aside are the whole pool.
    """

    scope: str
    thresholds: Floats
    offered: int
    aside: int
    counts: Ints
    edges: Floats
    hints: Floats
    rows: Ints
    uniforms: Floats
    risk_delta: float

    @classmethod
    def of(cls, promise: Promise, scope: str, seed: int, scores: Floats, hints: Floats | None, bought: Bools) -> Self:
        """The rows whose labels were `bought` before go first in the stream."""
        state = _state(seed, 0)
        order = state.permutation(len(scores))
        if scope == TRAFFIC:
            free = order[~bought[order]]
            aside, later = np.split(free, [rows_aside(promise, len(free))])
            stream, miss = np.append(order[bought[order]], later), floor_delta(promise, len(aside))
            least = rare_count(len(aside), promise.beta, miss)
        else:
            aside, stream, miss = np.arange(len(scores)), order, 0.0
            least = bisect_left(range(len(scores) + 1), promise.beta, key=lambda count: count / len(scores))
        thresholds = _ladder(np.sort(scores[aside])[::-1], least, exact=scope == ROWS)
        # Bought labels may have been sampled from the top scores only.
        lowest = precision.lowered(scores[bought].min(keepdims=True)) if bought.any() else -np.inf
        offered = int(np.count_nonzero(thresholds >= lowest))

        guesses = np.zeros(len(aside)) if hints is None else hints[aside]
        edges = np.empty(0)
        if hints is not None and len(aside):
            edges = np.unique(np.append(np.quantile(guesses, LEVEL_QUANTILES, method="lower"), guesses.min()))
            edges = edges[edges < guesses.max()]
        if scope == ROWS and len(edges):
            stream = state.randint(len(scores), size=DRAWS + 2 * len(scores), dtype=np.int64)
        levels = np.searchsorted(edges, guesses)
        rising = [np.sort(scores[aside[levels == level]]) for level in range(len(edges) + 1)]
        counts = np.column_stack([len(own) - np.searchsorted(own, thresholds) for own in rising])
        means = np.bincount(levels, guesses) / np.bincount(levels)
        risk_delta = (promise.delta - miss) / (1 - miss)
        uniforms = state.random_sample(len(stream))
        return cls(scope, thresholds, offered, len(aside), counts, edges, means, stream, uniforms, risk_delta)

    def extended(self, seed: int, first: int, count: int) -> Self:
        """With `count` more rows of the pool, from position `first` on, shuffled at the end of the stream."""
        state = _state(seed, first)
        rows = np.append(self.rows, first + state.permutation(count))
        return replace(self, rows=rows, uniforms=np.append(self.uniforms, state.random_sample(count)))

    @property
    def hinted(self) -> bool:
        return len(self.edges) > 0

    @property
    def depletes(self) -> bool:
        """Whether the stream is the very rows that the promise is about, so that each label bears on those left."""
        return self.scope == ROWS and not self.hinted

    def levels(self, hints: Floats | None, rows: Ints) -> Ints:
        return np.zeros(len(rows), np.int64) if hints is None else np.searchsorted(self.edges, hints[rows])

    def accepted(self, rung: int) -> int:
        return int(self.counts[rung].sum())

    def coverage(self, rung: int) -> float:
        return self.accepted(rung) / self.aside

    def runs(self) -> list[tuple[int, float]]:
        """The rung at which each run of tests starts, and the wealth at which its thresholds pass."""
        last = max(len(self.thresholds) - 1, 0)
        late = sorted({round(place * last) for place in LATE_STARTS} - {0})
        shares = [(0, 1 - LATE_SHARE * len(late)), *((rung, LATE_SHARE) for rung in late)]
        return [(rung, 1 / (share * self.risk_delta)) for rung, share in shares if rung < self.offered]
