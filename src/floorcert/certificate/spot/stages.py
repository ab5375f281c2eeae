"""Which draws of the stream get a label. That is planned a stage at a time, from the labels of earlier stages alone."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.certificate.spot import bets
from floorcert.certificate.spot.design import Design


@dataclass(frozen=True)
class Stage:
    """The plan for the draws before `end`: by level of hint, the `chance` of a label, and the loss charged without one.

    The rest only scales the bets: the mean `rate` of labels, the `variance` of a draw at a risk of α, and the `boldness`.
    """

    end: int
    chance: tuple[float, ...]
    allowance: tuple[float, ...]
    rate: float
    variance: float
    boldness: float

    @classmethod
    def plain(cls, end: int, alpha: float, levels: int) -> "Stage":
        return cls(end, (1.0,) * levels, (alpha,) * levels, 1.0, alpha * (1 - alpha), 1.0)


def limits(chance: Floats, allowance: Floats) -> tuple[float, float]:
    """The least and the most that a draw can be charged."""
    return float((allowance - allowance / chance).min()), float((allowance + (1 - allowance) / chance).max())


class Draws(NamedTuple):
    """Draws of the stream. Each is charged `base` + `weight` × its row's loss, which has the loss as its mean.

    A draw needs a label if its weight is not 0, and is `fresh` if no earlier draw needed that of its row. `spread` is the
    variance of the payouts for each label, and `backing` and `opposing` are the stakes that a threshold is safe and is not.
    """

    rows: Ints
    scores: Floats
    base: Floats
    weight: Floats
    fresh: Floats
    least: Floats
    most: Floats
    spread: Floats
    backing: Floats
    opposing: Floats

    def charges(self, places: Ints, losses: Floats, missing: float) -> Floats:
        known = losses[self.rows[places]]
        return self.base[places] + self.weight[places] * np.where(np.isnan(known), missing, known)


class Stream:
    """The part of a design's stream that has been planned."""

    def __init__(self, alpha: float) -> None:
        self.alpha = alpha
        self.stages: list[Stage] = []
        wide = np.empty((0, len(bets.STAKES))), np.empty((0, len(bets.EXCESSES)))
        self.draws = Draws._make([np.empty(0, np.int64), *np.empty((7, 0)), *wide])

    def __len__(self) -> int:
        return len(self.draws.rows)

    def add(self, stage: Stage, design: Design, scores: Floats, hints: Floats | None) -> None:
        alpha, span, earlier = self.alpha, slice(len(self), stage.end), self.draws
        rows = design.rows[span]
        levels = design.levels(hints, rows)
        chance, allowance = np.array(stage.chance), np.array(stage.allowance)
        weight = fresh = (design.uniforms[span] < chance[levels]) / chance[levels]
        if design.hinted:  # a row that is drawn again after its label was bought is charged its loss
            needed, places = np.append(earlier.weight, weight) > 0, np.arange(stage.end)
            first = np.full(len(scores), stage.end)
            np.minimum.at(first, design.rows[: stage.end][needed], places[needed])
            weight, fresh = np.where(first[rows] < places[span], 1.0, weight), first[rows] == places[span]
        least, most = limits(chance, allowance)
        spread = stage.variance / stage.rate / (most - alpha) ** 2
        backing = 1 - (1 - bets.STAKES) ** stage.boldness
        opposing = np.minimum(bets.EXCESSES * alpha * (alpha - least) / stage.variance, 0.9)
        own = (rows, scores[rows], allowance[levels] * (1 - weight), weight, fresh > 0)
        shared = (np.broadcast_to(x, (len(rows), *np.shape(x))) for x in (least, most, spread, backing, opposing))
        self.draws = Draws._make(map(np.concatenate, zip(earlier, (*own, *shared), strict=True)))
        self.stages.append(stage)
