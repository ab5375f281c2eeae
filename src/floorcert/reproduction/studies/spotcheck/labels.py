"""The labels until the first certificate, beside the fewest possible and beside a single look."""

import math

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial
from numpy.random import Generator
from scipy.special import rel_entr
from scipy.stats import binom

from floorcert._core.arrays import Floats
from floorcert.certificate.spot.check import spot_check
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.reproduction.studies.spotcheck.boundary import seed_from, verdicts

NO_HINTS = "none"


def one_look(risk: float, alpha: float, beta: float, delta: float, power: float = 0.9) -> float:
    """The least uniform sample in which the exact test of the threshold at the floor has this power."""
    sizes = np.arange(1, 100_000)
    passes = binom.cdf(binom.ppf(delta, sizes, alpha) - 1, sizes, risk) >= power
    return float(sizes[passes.argmax()] / beta) if passes.any() else math.nan


def _spent(
    rate: Polynomial, judge: list[float] | None, rows: int, rng: Generator, **promise: float
) -> tuple[int, bool]:
    place = rng.random(rows)
    losses: Floats = (rng.random(rows) < rate(place)).astype(float)
    hints = None if judge is None else verdicts(losses, judge, rng)
    result = spot_check(scores=-place, label=losses.__getitem__, hints=hints, seed=seed_from(rng), **promise)  # type: ignore[arg-type]
    return result.target_labels, result.certified


def table(curves: Block, judges: Block, promise: Block, rows: int, replications: int, run: Run) -> pd.DataFrame:
    """A curve's `rate` is the loss rate as a polynomial in the share of rows that score higher."""
    found, alpha, delta = [], promise["alpha"], promise["delta"]
    for name, curve in curves.items():
        rate, beta = Polynomial(curve["rate"]), curve["beta"]
        risk = float(rate.integ()(beta)) / beta
        limit = math.log(1 / delta) / (rel_entr(risk, alpha) + rel_entr(1 - risk, 1 - alpha))
        single, plain = one_look(risk, alpha, beta, delta), math.nan
        for hints, judge in ({NO_HINTS: None} | judges).items():
            rng = run.stream(("spot labels", name, hints))
            runs = [_spent(rate, judge, rows, rng, alpha=alpha, beta=beta, delta=delta) for _ in range(replications)]
            labels, certified = np.transpose(runs)
            plain = labels.mean() if judge is None else plain
            found.append(
                {
                    "curve": name,
                    "hints": hints,
                    "certify_rate": certified.mean(),
                    "mean_labels": labels.mean(),
                    "error": labels.std() / math.sqrt(replications),
                    "limit": limit,
                    "over_limit": labels.mean() / limit,
                    "saving": plain / labels.mean(),
                    "one_look": single,
                }
            )
    return pd.DataFrame(found)
