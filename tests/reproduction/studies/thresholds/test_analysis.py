import numpy as np
import pandas as pd
import pytest
from scipy.optimize import curve_fit

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.thresholds.analysis import thresholds, vanishing
from floorcert.reproduction.studies.thresholds.axes import exponents

SIZES, RUN = 2.0 ** np.arange(14, 22), Run("pooled", 1)


def fitted(slacks, band=(-0.6, -0.4), resamples=2):
    table = pd.DataFrame({"part": "along n", "beta": np.nan, "n": SIZES, "m": 1, "a": slacks})
    analysis = {"exponent_range": [-2, -0.01], "band": band, "resamples": resamples}
    along_n, along_m = exponents(table, {"n_axis": "along n", "m_axis": "along m"}, analysis, RUN).itertuples()
    assert (along_m.axis, along_m.points, along_m.interval_in_band) == ("m", 0, False)
    return along_n


def by_curve_fit(log_slacks):
    def law(size, scale, exponent, offset):
        return np.log(scale * size**exponent + offset)

    limits = [0, -2, 0], [np.inf, -0.01, np.exp(log_slacks.min())]
    theta = curve_fit(law, SIZES / SIZES[0], log_slacks, [0.04, -0.5, 1e-4], bounds=limits, xtol=1e-12, ftol=1e-12)[0]
    return theta[1], law(SIZES / SIZES[0], *theta)


@pytest.mark.parametrize("offset", [0.004, -0.002, 0.5])
def test_the_exponent_and_its_residual_bootstrap(offset):
    """A negative offset meets the lower limit on c, and a large one the upper."""
    observed = np.log(5 * SIZES**-0.5 + offset) + np.array([1, -2, 1, 2, -1, 0, 1, -2]) / 100
    exponent, curve = by_curve_fit(observed)
    noise = RUN.stream(("axis", "n", "a")).choice(observed - curve, (5, 8))
    low, high = np.percentile([by_curve_fit(curve + row)[0] for row in noise], [2.5, 97.5])
    found = fitted(np.exp(observed), resamples=5)
    assert (found.points, found.exponent, found.low, found.high) == pytest.approx((8, exponent, low, high), abs=5e-4)


@pytest.mark.parametrize(("band", "inside"), [((-0.51, -0.49), True), ((-0.499, 0), False), ((-1, -0.501), False)])
def test_the_band(band, inside):
    assert fitted(5 * SIZES**-0.5 + 0.004, band).interval_in_band == inside


@pytest.mark.parametrize(("power", "points", "exponent"), [(-0.3, 3, np.nan), (-0.3, 4, -0.3), (-3, 8, -2)])
def test_the_limits_of_the_fit(power, points, exponent):
    found = fitted(np.where(np.arange(8) < points, SIZES**power, np.nan))
    assert found.exponent == pytest.approx(exponent, abs=1e-3, nan_ok=True)


def test_whether_slacks_vanish_with_the_floor(shards):
    slacks = {"oracle_a": [0.3, 0.2, 0.1], "mine": [0.1, None, 0.2]}
    rows = [
        ("vanishing", beta, 9, 9, arm, own[i]) for i, beta in enumerate([0.6, 0.3, 0.1]) for arm, own in slacks.items()
    ]
    table = thresholds(
        shards("part n m arm onset", ("plane", 5, 6, "mine", 0.5)), shards("part beta n m arm onset", *rows)
    )
    assert table.iloc[0].dropna().to_dict() == {"part": "plane", "n": 5, "m": 6, "mine": 0.5}
    assert vanishing(table).to_dict("list") == {
        "arm": ["mine", "oracle_a"],
        "floors": [3, 3],
        "censored": [1, 0],
        "monotone": [False, True],
    }


def test_the_offset_is_at_most_the_least_slack():
    """The last point dips below the level that the others settle at."""
    observed = np.log(5 * SIZES**-0.5 + 0.05) - 0.15 * (SIZES[-1] == SIZES) + 0.5 * (SIZES[0] == SIZES)
    assert fitted(np.exp(observed)).exponent == pytest.approx(by_curve_fit(observed)[0], abs=5e-4)


def test_a_band_includes_its_ends():
    found = fitted(slacks := 5 * SIZES**-0.5 + 0.004)
    assert fitted(slacks, (found.low, found.high)).interval_in_band
