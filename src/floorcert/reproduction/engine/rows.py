"""Samples as rows, for arms that take scores and losses in place of counts."""

from dataclasses import dataclass

import numpy as np
from numpy.random import SeedSequence
from numpy.typing import ArrayLike

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert._core.streams import Stream
from floorcert.counts import REFUSED, Setting
from floorcert.reproduction.engine.arm import Arm
from floorcert.reproduction.engine.layout import Layout
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import spawn_key

MOST_ROWS = 20_000_000


@dataclass(frozen=True)
class RowSetting:
    """What an arm on rows is told: the promise, the bound on the weights, and the lattice as falling `thresholds`."""

    alpha: float
    beta: float
    delta: float
    bound: float
    thresholds: Floats
    _cells: Ints
    _weights: Floats | None

    def _bins(self, scores: ArrayLike) -> Ints:
        return np.clip(((1 - np.asarray(scores)) * len(self._cells)).astype(int), 0, len(self._cells) - 1)

    def cells(self, scores: ArrayLike) -> Ints:
        """The declared cell of each score."""
        return self._cells[self._bins(scores)]

    def weights(self, scores: ArrayLike) -> Floats:
        """The true weight at each score."""
        if self._weights is None:
            raise AttributeError("only an arm that sets KNOWS_WEIGHTS = True is told the weights")
        return self._weights[self._bins(scores)]


class RowPlayer:
    """One arm on the rows of a probe. A row's score is 1 less the midpoint of its bin, and rows come in a random order.

    The rows have the law of the counts that other arms see, but a stream of their own, which all arms on rows share.
    """

    def __init__(self, arm: Arm, seed: int, probe: Probe, layout: Layout, setting: Setting) -> None:
        if max(probe.n, probe.m) > MOST_ROWS:
            raise InputError(
                f"{arm.entry} takes rows, so a sample may have at most {MOST_ROWS:,}. Lower the study's sizes ({probe})"
            )
        world, bins = layout.world, len(layout.world.p)
        self._arm, self._probe, self._target = arm, probe, world.q
        self._scores = 1 - (np.arange(bins) + 0.5) / bins
        # A source row is one of 2N outcomes: a bin without a loss, or with one.
        self._source = np.concatenate([world.p * (1 - world.eta), world.p * world.eta])
        self._rng = Stream(SeedSequence(seed, spawn_key=[*probe.key, *spawn_key(("rows", probe.start))]))
        promise = setting.alpha, setting.beta, setting.delta, setting.bound
        weights = world.weights if arm.knows_weights else None
        self._setting = RowSetting(*promise, self._scores[layout.policies], world.cells, weights)

    def _draw(self, size: int, mass: Floats) -> Ints:
        return self._rng.permutation(np.repeat(np.arange(len(mass)), self._rng.multinomial(size, mass)))

    def _once(self) -> int:
        source, target = self._draw(self._probe.n, self._source), self._draw(self._probe.m, self._target)
        bins = len(self._scores)
        rows = np.tile(self._scores, 2)[source], (source >= bins).astype(float), self._scores[target]
        threshold = self._arm.choose_threshold(*rows, self._setting, where=self._probe)
        if threshold is None:
            return REFUSED
        accepted = int((self._scores >= threshold).sum())
        return accepted - 1 if accepted else bins

    def play(self, count: int) -> Ints:
        """For each of the next replications, the last bin that its threshold accepts, N if it accepts none, or REFUSED."""
        return np.array([self._once() for _ in range(count)])
