"""Candidate forms of the surface s*(n, m, β), and their comparison on held-out cells."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.optimize import least_squares

from floorcert._core.arrays import Floats, Ints

# In the order in which the forms draw their resamples. Both fits of the max form share one draw.
FORMS = ("additive", "n_only", "m_only", "max_form", "floor_free")
RIVALS = {"paper": FORMS[1:], "converged": ("n_only", "m_only", "max_converged", "floor_free")}
LEAST_CELLS = 8


class Cells(NamedTuple):
    """The labelled term √(β/n)/κ, the unlabelled term √(β/m), the same without β and κ, and the slack."""

    u: Floats
    v: Floats
    bare_u: Floats
    bare_v: Floats
    slack: Floats

    @classmethod
    def of(cls, table: pd.DataFrame, kappa: float) -> Self:
        beta, n, m, slack = (table[column].to_numpy(float) for column in ("beta", "n", "m", "slack"))
        return cls(np.sqrt(beta / n) / kappa, np.sqrt(beta / m), 1 / np.sqrt(n), 1 / np.sqrt(m), slack)

    def take(self, rows: Ints) -> "Cells":
        return Cells(*(column[rows] for column in self))


class Score(NamedTuple):
    """Test RMSE with its bootstrap interval."""

    rmse: float
    low: float
    high: float
    r2: float
    training_rmse: float


def _linear(terms: list[Floats], slack: Floats, train: Ints) -> Floats:
    design = np.column_stack([*terms, np.ones(len(slack))])
    return design @ np.linalg.lstsq(design[train], slack[train])[0]


def _max_as_in_paper(cells: Cells, train: Ints) -> Floats:
    """From (1, 1, 0) the second term is nowhere the larger after one step, so the fit tends to stall at the n-only form."""

    def form(theta: Floats, at: Cells) -> Floats:
        return np.maximum(theta[0] * at.u, theta[1] * at.v) + theta[2]

    known = cells.take(train)
    return form(least_squares(lambda theta: form(theta, known) - known.slack, [1, 1, 0]).x, cells)


def _max_converged(cells: Cells, train: Ints) -> Floats:
    """At a given ratio b/a the form is linear, so scan all ratios at which the terms compete, and zoom in on the best."""
    known = cells.take(train)
    low, high = (known.u / known.v).min(), (known.u / known.v).max()
    for count in (256, 16, 16, 16, 16):
        ratios = np.geomspace(low, high, count)
        terms = np.maximum(known.u, ratios[:, None] * known.v)
        terms -= terms.mean(axis=1, keepdims=True)
        best = int(np.argmax(terms @ known.slack / np.maximum(np.linalg.norm(terms, axis=1), np.finfo(float).tiny)))
        low, high = ratios[max(best - 1, 0)], ratios[min(best + 1, count - 1)]
    return _linear([np.maximum(cells.u, ratios[best] * cells.v)], cells.slack, train)


def compare(cells: Cells, rng: Generator, train_share: float, resamples: int) -> dict[str, Score]:
    train, test = np.split(rng.permutation(len(cells.slack)), [int(train_share * len(cells.slack))])
    picks = {form: rng.choice(test, (resamples, len(test))) for form in FORMS}
    picks["max_converged"] = picks["max_form"]
    predictions = {
        "additive": _linear([cells.u, cells.v], cells.slack, train),
        "n_only": _linear([cells.u], cells.slack, train),
        "m_only": _linear([cells.v], cells.slack, train),
        "max_form": _max_as_in_paper(cells, train),
        "max_converged": _max_converged(cells, train),
        "floor_free": _linear([cells.bare_u, cells.bare_v], cells.slack, train),
    }
    scores, variance = {}, cells.slack[test].var()
    for form, predicted in predictions.items():
        squares = (predicted - cells.slack) ** 2
        low, high = np.percentile(np.sqrt(squares[picks[form]].mean(axis=1)), [2.5, 97.5])
        r2 = 1 - squares[test].mean() / variance if variance else np.nan
        scores[form] = Score(np.sqrt(squares[test].mean()), low, high, r2, np.sqrt(squares[train].mean()))
    return scores


def separates(scores: dict[str, Score], fit: str) -> bool:
    """Whether the additive form's interval lies below those of all its rivals."""
    return all(scores["additive"].high < scores[rival].low for rival in RIVALS[fit])
