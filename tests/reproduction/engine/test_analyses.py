import numpy as np
import pandas as pd
import pytest
from scipy.optimize import least_squares
from scipy.special import expit
from scipy.stats import spearmanr

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.fits import log_log
from floorcert.reproduction.studies.contours import crossings
from floorcert.reproduction.studies.grid import analysis as audit
from floorcert.reproduction.studies.pairs import analysis as pairs
from floorcert.reproduction.studies.replicate import analysis as replication
from floorcert.reproduction.studies.surfaces import forms
from floorcert.reproduction.studies.thresholds import axes


def test_audit_counts_and_both_denominators():
    """With three certifying cells, Holm rejects p = 0.0625⁴ and p = 0.0625² ≈ 0.004, and keeps the clean cell."""
    grid = pd.DataFrame(
        {
            "replications": 100,
            "a_outputs": [0, 4, 2, 50],
            "a_violations": [0, 4, 2, 0],
            "b_outputs": 30,
            "b_violations": 0,
        }
    )
    a, b = audit.table(grid, {"tolerance": 0.0625, "powered_outputs": 47, "holm_level": 0.05}).to_dict("records")
    assert [a[key] for key in ("certifying_cells", "violations", "holm_rejections", "powered_cells")] == [3, 6, 2, 1]
    assert a["max_powered_cp_ucb"] == pytest.approx(1 - 0.05 ** (1 / 50))
    assert b["pooled_cp_ucb"] == pytest.approx(1 - 0.05 ** (1 / 120))
    assert b["pooled_cp_ucb_per_replication"] == pytest.approx(1 - 0.05 ** (1 / 400))


def test_log_log_interval_is_hc3_and_skips_censored_points():
    x, y = np.log([1, 2, 4, 8, 16]), np.log([90, 30, 6, 1.4, 0.4])
    slope, intercept = np.polyfit(x, y, 1)
    centred = x - x.mean()
    leverage = 1 / 5 + centred**2 / (centred @ centred)
    error = np.linalg.norm(centred * (y - slope * x - intercept) / (1 - leverage)) / (centred @ centred)
    fit = log_log([*np.exp(x), 32], [*np.exp(y), None])
    assert (fit["points"], fit["slope"], fit["slope_high"]) == pytest.approx((5, slope, slope + 1.96 * error))


def test_resampled_spearman_is_scipys_with_ties_and_censoring():
    rng = np.random.default_rng(0)
    x = rng.integers(0, 12, 40).astype(float)
    y = np.where(x + rng.integers(0, 9, 40) > 14, np.inf, x + rng.integers(0, 9, 40))
    picks = rng.integers(0, 40, (20, 40))
    found = pairs.spearman(x, y, np.array([np.bincount(pick, minlength=40) for pick in picks]))
    assert found == pytest.approx([spearmanr(x[pick], y[pick]).statistic for pick in picks])


@pytest.mark.parametrize("seed", range(4))
def test_converged_max_form_is_as_good_as_many_starts_and_beats_the_stall(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"n": 2 ** rng.uniform(16, 22, 120), "m": 2 ** rng.uniform(16, 22, 120), "beta": 0.3})
    cells = forms.Cells.of(table.assign(slack=0), kappa=0.35)
    cells = cells._replace(slack=15 * cells.u + 40 * cells.v + rng.normal(0, 0.01, 120))
    train = np.random.default_rng(1).permutation(120)[:84]

    def residuals(theta):
        return (np.maximum(theta[0] * cells.u, theta[1] * cells.v) + theta[2] - cells.slack)[train]

    starts = [(20, b, 0) for b in (10, 30, 60, 100, 200)]
    least = min(np.sqrt(np.mean(least_squares(residuals, start, method="lm").fun ** 2)) for start in starts)
    scores = forms.compare(cells, np.random.default_rng(1), 0.7, 50)
    assert scores["max_converged"].training_rmse <= least + 1e-9
    assert scores["max_converged"].training_rmse <= scores["max_form"].training_rmse + 1e-9
    assert scores["additive"].training_rmse < scores["max_converged"].training_rmse


def test_both_crossing_fits_find_a_known_midpoint():
    sizes = np.linspace(6, 12, 9)
    line = crossings.Line(1, "n", 100, sizes, np.round(1e6 * expit(3 * (sizes - 8.4))).astype(int), np.full(9, 10**6))
    assert crossings.log_crossing(line) == pytest.approx(8.4, abs=1e-3)
    assert crossings.resampled_crossings(line, np.random.default_rng(0), 20) == pytest.approx(
        np.full(20, 8.4), abs=5e-3
    )


def test_axis_exponent_recovers_a_known_law():
    n = 2.0 ** np.arange(14, 22)
    table = pd.DataFrame(
        {"part": "along n", "beta": np.nan, "n": n, "m": 1, "oracle_a": 5 * n**-0.5 + 0.004, "bprime": np.nan}
    )
    found = axes.exponents(
        table,
        {"n_axis": "along n", "m_axis": "along m"},
        {"exponent_range": [-2, -0.01], "band": [-0.6, -0.4], "resamples": 5},
        Run("pooled", 1),
    )
    assert found["exponent"][0] == pytest.approx(-0.5, abs=1e-6)
    assert list(found["interval_in_band"]) == [True, False, False, False]


def test_replication_gives_ranges_and_shares(root):
    slopes, separates = ["-1.9", "-2.1", "-2.0021"], ["True", "False", "True"]
    seeds = [
        {"bite.slope": s, "finding.additive_separates": t, "grid.cells": "7"}
        for s, t in zip(slopes, separates, strict=True)
    ]
    seeds[0]["finding.breakage_onset"] = "censored"
    found = replication.analyse([root / "resources" / "claims" / "paper.csv"], seeds)
    table = found["table"].set_index("id")
    assert list(table.loc["bite.slope", ["median", "low", "high", "within", "agreeing"]]) == [
        -2.0021,
        -2.1,
        -1.9,
        True,
        1,
    ]
    assert not table.loc["grid.cells", "within"]
    assert list(found["findings"]["share"]) == [2 / 3, 0]
