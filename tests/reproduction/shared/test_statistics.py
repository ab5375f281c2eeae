import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.multitest import multipletests

from floorcert.reproduction.shared.fits import log_log
from floorcert.reproduction.shared.holm import holm
from floorcert.reproduction.shared.rows import by_arm, principal, quantities


def test_holm_steps_down_and_stops_at_its_first_failure():
    """The limits are 1/32, 1/24, 1/16 and 1/8. Benjamini and Hochberg, or Hochberg's steps up, would reject all four."""
    assert holm(np.array([0.1, 1 / 32, 0.06, 0.042]), 1 / 8).tolist() == [False, True, False, False]
    assert holm(np.array([0.126, 1 / 32, 1 / 16, 0.041]), 1 / 8).tolist() == [False, True, True, True]
    assert holm(np.array([]), 0.05).dtype == bool
    assert not holm(np.array([0.0313] * 4), 1 / 8).any()


def test_holm_is_that_of_statsmodels():
    p_values = np.random.default_rng(0).random(300) ** 6 / 20
    assert 0 < holm(p_values, 0.05).sum() < 300
    assert holm(p_values, 0.05).tolist() == multipletests(p_values, 0.05, "holm")[0].tolist()


def test_a_log_log_fit_by_the_textbook():
    x, y = np.log([1, 2, 4, 8, 16]), np.log([90, 30, 6, 1.4, 0.4])
    slope, intercept = np.polyfit(x, y, 1)
    centred, residuals = x - x.mean(), y - slope * x - intercept
    leverage = 1 / 5 + centred**2 / (centred @ centred)
    hc3 = 1.96 * np.linalg.norm(centred * residuals / (1 - leverage)) / (centred @ centred)
    (curvature, *_), covariance = np.polyfit(x, y, 2, cov=True)
    classical = 1.96 * covariance[0, 0] ** 0.5
    assert log_log([*np.exp(x), 32, 64], [*np.exp(y), None, 0]) == pytest.approx(
        {"points": 5, "slope": slope, "slope_low": slope - hc3, "slope_high": slope + hc3, "intercept": intercept}
        | {"max_log10_residual": np.abs(residuals).max() / np.log(10), "curvature": curvature}
        | {"curvature_low": curvature - classical, "curvature_high": curvature + classical}
    )


@pytest.mark.parametrize(("points", "fitted"), [(2, 0), (3, 5), (4, 8)])
def test_a_fit_needs_a_degree_of_freedom(points, fitted):
    fit = log_log([1, 2, 3, 4][:points], [5, 3, 2, 1.7][:points])
    assert (fit.pop("points"), np.isfinite(list(fit.values())).sum(), len(fit)) == (points, fitted, 8)


def test_tables_keep_every_place_and_whole_numbers():
    rows = pd.DataFrame({"n": [1, 2, 2], "arm": ["a", "a", "b"], "outputs": [5, 6, 7]})
    assert by_arm(rows, ["n"], ["outputs"]).fillna(-1).to_numpy().tolist() == [[1, 5, -1], [2, 6, 7]]
    assert quantities({"cells": 3, "rate": 0.5}).to_csv(index=False).split() == [
        "quantity,value",
        "cells,3",
        "rate,0.5",
    ]
    assert (principal(["a", "b"]), principal(["a", "bprime"])) == ("a", "bprime")
