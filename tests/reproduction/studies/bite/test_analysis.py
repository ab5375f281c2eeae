from collections import defaultdict

import numpy as np
import pytest

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.bite.analysis import analyse

# The headline sweep of the authors' release.
SLACKS = [0.16, 0.11, 0.08, 0.055, 0.04, 0.028, 0.02, 0.017, 0.014]
SIZES = [2139, 4743, 8063, 17876, 30394, 67382, 149383, 149383, 331176]
PAPER = Run("replay", 20260611, registered=True)


@pytest.fixture
def fitted(shards):
    def fit(sizes=SIZES, band=(-2.3, -1.7), resamples=50, arms=("oracle_a",)):
        points = list(zip(SLACKS, sizes, strict=False))
        rows = [("headline", slack, 3 * slack**1.1, arm, size) for slack, size in points for arm in arms]
        found = analyse(
            shards("family slack margin arm onset", *rows),
            {"band": band, "resamples": resamples, "seed": 20260624},
            PAPER,
        )
        assert found["table"]["required_n"].count() == np.count_nonzero(sizes) * len(arms)
        assert ("arm" in found["table"]) == ("arm" in found["fits"]) == (len(arms) > 1)
        return found["fits"].iloc[-1]

    return fit


def test_the_intervals_are_those_of_the_release(fitted):
    fit = fitted(resamples=20_000)
    assert list(fit[["slope", "slope_low", "slope_high", "bootstrap_low", "bootstrap_high"]]) == pytest.approx(
        [-2.002085378, -2.142222489, -1.861948266, -2.111883047, -1.884898767], abs=1e-9
    )
    assert fit["bootstrap_median"] == pytest.approx(-2.005, abs=5e-4)  # as the paper prints it
    assert (fit["family"], fit["margin_exponent"]) == ("headline", pytest.approx(1.1))


def test_the_bootstrap_drops_censored_points_and_resamples_of_one_slack(fitted):
    picks = np.random.default_rng(20260624).integers(0, 3, (50, 3))
    slopes = [np.polyfit(np.log(SLACKS)[pick], np.log(SIZES)[pick], 1)[0] for pick in picks if len(set(pick)) > 1]
    fit = fitted([*SIZES[:3], None], arms=("oracle_a", "mine"))
    assert len(slopes) < 50
    assert list(fit.filter(like="bootstrap")) == pytest.approx(np.quantile(slopes, [0.025, 0.5, 0.975]))
    assert fit["arm"] == "mine"
    assert fitted(SIZES[:2]).filter(like="bootstrap").isna().all()


@pytest.mark.parametrize(
    ("band", "slope", "interval"),
    [
        ((-2.143, -1.861), True, True),
        ((-2.142, -1), True, False),
        ((-3, -1.862), True, False),
        ((-2.002, -1), False, False),
        ((-3, -2.003), False, False),
    ],
)
def test_the_band(fitted, band, slope, interval):
    assert list(fitted(band=band)[["slope_in_band", "interval_in_band"]]) == [slope, interval]


@pytest.mark.parametrize(("bend", "straight"), [(0, True), (0.4, False), (-0.6, False)])
def test_curvature(fitted, bend, straight):
    sizes = np.round(SIZES * np.exp(bend * np.log(np.divide(SLACKS, 0.05)) ** 2)).tolist()
    assert fitted(sizes)["curvature_contains_zero"] == straight


def test_a_band_includes_its_ends(fitted):
    fit = fitted()
    assert fitted(band=(fit["slope"], fit["slope"]))["slope_in_band"]
    assert fitted(band=(fit["slope_low"], fit["slope_high"]))["interval_in_band"]


def test_an_interval_that_ends_at_zero_contains_it(fitted, monkeypatch):
    monkeypatch.setattr("floorcert.reproduction.studies.bite.analysis.log_log", lambda *_: defaultdict(float))
    assert fitted()["curvature_contains_zero"]
