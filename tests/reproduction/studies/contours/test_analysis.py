from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq
from scipy.special import expit
from statsmodels.api import GLM, families

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.contours import analysis, crossings

ELL, RUN = np.log(50 / 0.05), Run("pooled", 1)
# In each world the frontier is 0.8, where the loss rate is 0.3 above α. A floor of 0.3 accepts the first bin alone.
SPECS = {
    f"w{level}": {
        "family": "table",
        "p": [p, 0.8 - p, 0.2],
        "q": [0.6, 0.2, 0.2],
        "eta": [0.05, 0.5, 1],
        "cells": [0, 1, 2],
        "bound": 9,
    }
    for level, p in enumerate([0.6, 0.5, 0.2], start=1)
}
VARIANCES = np.array([0.36 / p * (0.05 * 0.64 + 0.95 * 0.04) - (0.6 * 0.15) ** 2 for p in (0.6, 0.5, 0.2)])


def crossing(varied, fixed, n_term, m_term, total):
    def gap(log_size):
        n, m = (np.exp(log_size), fixed) if varied == "n" else (fixed, np.exp(log_size))
        return n_term / np.sqrt(n) + m_term / np.sqrt(m) - total

    return brentq(gap, -20, 60) if gap(60) < 0 else np.nan


def test_two_constants_are_fitted_on_the_first_level_and_frozen(monkeypatch, figures):
    """Crossings lie on the first curve with a = 2 and b = 3, but for a shift on the last level."""
    places = [(level, varied, fixed) for level in (1, 2, 3) for varied in "nm" for fixed in (140, 400, 3000, 90_000)]
    first = np.array(
        [
            crossing(*place[1:], 2 * np.sqrt(VARIANCES[place[0] - 1] * ELL) / 0.3, 3 * np.sqrt(0.3 * ELL), 0.5)
            for place in places
        ]
    )
    observed = dict(
        zip(places, np.nan_to_num(first, nan=9) + [0.7 * (place[:2] == (3, "n")) for place in places], strict=True)
    )
    monkeypatch.setattr(analysis, "lines", lambda grid: [crossings.Line(*place, None, None, None) for place in places])
    monkeypatch.setattr(analysis, "log_crossing", lambda line: observed[line[:3]])
    # The bands are these 801 values, whose Bonferroni quantiles for four lines are the sixth from each end.
    spread = {(2, "n", 400): 0.3951, (2, "n", 3000): -0.3951, (2, "m", 400): 0.3949, (2, "m", 3000): -0.3949}
    monkeypatch.setattr(
        analysis,
        "resampled_crossings",
        lambda line, rng, resamples: observed[line[:3]] + spread.get(line[:3], 0) + np.linspace(-0.4, 0.4, resamples),
    )
    settings = {"worlds": list(SPECS), "slack": 0.5}, SPECS, {"alpha": 0.2, "delta": 0.05, "lattice_size": 50}
    found = analysis.analyse(
        pd.DataFrame(columns=["oracle_a_outputs"]), *settings, {"resamples": 801, "inside": 0.5}, RUN
    )
    table, levels, summary = found["crossings"], found["levels"], figures(found["summary"])
    assert table["stage1"].tolist() == pytest.approx(first, abs=1e-5, nan_ok=True)
    assert np.isnan(first).sum() == 1

    # On the first level both curves are the same, which fixes the second's constants.
    c_n, c_m = np.array([2 * np.sqrt(VARIANCES[0] * ELL / 0.3), 3 * np.sqrt(ELL)]) * VARIANCES[0] / 0.5
    second = [
        crossing(*place[1:], c_n * np.sqrt(0.3) / 0.3, c_m * np.sqrt(0.3), VARIANCES[place[0] - 1]) for place in places
    ]
    kept = table.assign(second=second).dropna(subset="stage1")
    assert kept["stage2"].tolist() == pytest.approx(kept["second"].tolist(), abs=1e-5)
    by_level = [own[["second", "log_crossing"]].to_numpy().T for _, own in kept.groupby("level")]
    errors, correlations = (
        [np.median(np.exp(abs(a - b))) for a, b in by_level],
        [np.corrcoef(own)[0, 1] for own in by_level],
    )
    expected = {"level": [1, 2, 3], "beta": [0.3] * 3, "kappa": [0.3] * 3, "variance": VARIANCES, "lines": [8, 8, 7]}
    expected |= {
        "correlation": correlations,
        "factor_error": errors,
        "share_in_band": [1, 6 / 8, 3 / 7],
        "strict_test_passes": [1, 1, 0],
    }
    assert levels[list(expected)].to_numpy(float) == pytest.approx(pd.DataFrame(expected).to_numpy(float), rel=1e-4)
    assert summary == pytest.approx(
        {"a": 2, "b": 3, "c_n": c_n, "c_m": c_m, "levels_passing": 2, "error_rank_correlation": 1}
        | {
            "error_growth": errors[2] / errors[0],
            "variance_growth": VARIANCES[2] / VARIANCES[0],
            "least_correlation": min(correlations),
        },
        rel=1e-4,
    )


@pytest.mark.parametrize(
    ("column", "words"), [("oracle_a_outputs", "crosses ½"), ("bprime_outputs", "must include oracle_a")]
)
def test_a_grid_with_nothing_to_fit(column, words):
    grid = pd.DataFrame({"level": [1], "n": 9, "m": 9, "replications": 9, column: 0})
    with pytest.raises(InputError, match=words):
        analysis.analyse(
            grid, {"worlds": ["w1"], "slack": 0.5}, SPECS, {"alpha": 0.2, "delta": 0.05, "lattice_size": 50}, {}, RUN
        )


def test_a_curve_that_never_crosses_a_line_costs_a_residual_of_three(monkeypatch):
    asked = []
    monkeypatch.setattr(
        analysis,
        "least_squares",
        lambda *given, **options: asked.append((*given, options)) or SimpleNamespace(x=np.ones(2)),
    )
    rows = pd.DataFrame({"level": 1, "varied": "n", "fixed": [4, 16, 64], "log_crossing": 1})
    for in_logs in (False, True):
        analysis._transfer(rows, np.ones(3), np.ones(3), 1, in_logs)
    (residuals, *plain), (_, start, _) = asked
    assert residuals(np.array([1, 4])) == pytest.approx([3, 3, np.log(4) - 1])
    # The residuals jump, so where the protocol starts the fits is part of their definition.
    assert (plain, list(np.exp(start))) == ([[1, 1], {"bounds": (0.01, 100)}], pytest.approx([10, 4]))


def test_growth_is_relative_to_the_first_level_and_a_correlation_needs_three_lines(monkeypatch, figures):
    places = [(1, "n", 1e6), (1, "m", 1e7), (1, "n", 1e7), (2, "n", 1e7), (2, "m", 1e7)]
    monkeypatch.setattr(analysis, "lines", lambda grid: [crossings.Line(*place, None, None, None) for place in places])
    monkeypatch.setattr(analysis, "log_crossing", lambda line: [5.5, 5.4, 4.4, 5.9, 5.7][places.index(line[:3])])
    monkeypatch.setattr(analysis, "resampled_crossings", lambda *_: [0, 1])
    monkeypatch.setattr(analysis, "_transfer", transfer := Mock(wraps=analysis._transfer))
    settings = {"worlds": ["w1", "w2"], "slack": 0.5}, SPECS, {"alpha": 0.2, "delta": 0.05, "lattice_size": 50}
    found = analysis.analyse(
        pd.DataFrame(columns=["oracle_a_outputs"]), *settings, {"resamples": 2, "inside": 0.5}, RUN
    )
    assert [call.args[-1] for call in transfer.call_args_list] == [False, True], (
        "only the second stage is fitted in logs"
    )
    first, second = found["levels"]["factor_error"]
    assert figures(found["summary"])["error_growth"] == pytest.approx(second / first) != second * first
    assert found["levels"]["correlation"].isna().tolist() == [False, True]


def test_a_line_has_frequencies_on_both_sides_of_a_half():
    outputs = [49, 51, 50, 100, 0, 50]
    grid = pd.DataFrame(
        {"level": 1, "n": [10, 20] * 3, "m": [1, 1, 2, 2, 3, 3], "replications": 100, "oracle_a_outputs": outputs}
    )
    [line] = crossings.lines(grid)
    assert [*line[:3], *map(list, line[3:])] == [1, "n", 1, list(np.log([10, 20])), [49, 51], [100, 100]]
    assert [found[:3] for found in crossings.lines(grid.rename(columns={"n": "m", "m": "n"}))] == [(1, "m", 1)]


def test_crossings_are_the_midpoints_of_logistic_regressions():
    sizes, trials = np.linspace(6, 12, 9), np.full(9, 200)
    line = crossings.Line(
        1,
        "n",
        100,
        sizes,
        np.round(200 * expit(1.3 * (sizes - 8.4))).astype(int) + np.array([3, 0, 9, 0, 0, -9, 0, 0, 0]),
        trials,
    )

    def midpoint(outputs):
        intercept, slope = (
            GLM(np.c_[outputs, trials - outputs], np.c_[np.ones(9), sizes], families.Binomial()).fit().params
        )
        return -intercept / slope

    assert crossings.log_crossing(line) == pytest.approx(midpoint(line.outputs), abs=2e-4)
    resamples = RUN.stream(["line"]).binomial(trials, line.outputs / 200, (3, 9))
    assert crossings.resampled_crossings(line, RUN.stream(["line"]), 3) == pytest.approx(
        list(map(midpoint, resamples)), abs=1e-6
    )


def test_a_crossing_has_the_digits_of_the_release():
    """The optimiser's start and tolerances are part of the definition, and set the fifth digit on."""
    sizes = [160, 253, 256, 402, 481, 638, 903, 1695, 3183, 5978, 11226, 21081, 39587, 74338, 139597, 262144]
    outputs, trials = np.array([0, 0, 2, 61, 145, 461, 883, *[1000] * 8, 4000]), np.array([*[1000] * 15, 4000])
    line = crossings.Line(4, "m", 262144, np.log(sizes), outputs, trials)
    assert crossings.log_crossing(line) == pytest.approx(6.474428718, abs=1e-9)
    sizes = [256, 481, 903, 1302, 1695, 2067, 3183, 3281, 5208, 5978, *sizes[-6:]]
    outputs = np.array([*[0] * 8, 4, 14, 39, 114, 149, 245, 469, 683])
    line = crossings.Line(2, "n", 638, np.log(sizes), outputs, np.full(16, 1000))
    assert crossings.log_crossing(line) == pytest.approx(11.91736775, abs=1e-8)


def test_a_line_that_jumps_has_its_resamples_in_the_gap():
    line = crossings.Line(1, "n", 1, np.array([5.0, 6, 7, 8, 12]), np.array([0, 0, 0, 100, 100]), np.full(5, 100))
    assert crossings.resampled_crossings(line, RUN.stream([1]), 2) == pytest.approx([7.5, 7.5], abs=0.01)


def test_a_band_includes_its_ends(monkeypatch):
    monkeypatch.setattr(analysis, "resampled_crossings", lambda *_: [7, 7])
    rows = pd.DataFrame({"level": [1], "varied": "n", "fixed": 9, "stage1": 7})
    assert analysis._in_bands(rows, [(1, "n", 9)], 2, RUN) == [True]
