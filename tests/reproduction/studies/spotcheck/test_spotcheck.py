"""The spot check at its boundary, with a δ large enough for an excess to show, and the study's own parts."""

import numpy as np
import pytest
import yaml
from scipy.stats import binom

from floorcert._core.streams import Stream
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.real.population import Population
from floorcert.reproduction.studies.spotcheck import boundary, cascades, labels

WORLDS = [
    "flat risk",
    "with a budget",
    "climbing risk",
    "ties",
    "confident errors",
    "fractional losses",
    "good hints",
    "misleading hints",
    "skipped rows",
    "best moment",
    "after a refusal",
]
CASES = [(name, scope) for name in WORLDS for scope in ("traffic", "rows") if (name, scope) != (WORLDS[-1], "rows")]


@pytest.fixture(scope="module")
def config(root):
    return yaml.safe_load((root / "config" / "spotcheck.yaml").read_text())["spotcheck"]


def test_every_world_has_a_threshold_that_is_wrong_by_one_loss(config):
    assert list(config["boundary"]["worlds"]) == WORLDS
    for world in config["boundary"]["worlds"].values():
        items = boundary.items(world, 1_500)
        coverage, risk = items.outcome(np.unique(items.scores))
        excess = ((risk - 0.1) * coverage * 1_500)[coverage >= 0.5]
        assert ((excess > 0) & (excess < 1 + 1e-6)).any()


def test_wrong_certificates_stay_within_delta(config):
    worlds, promise, runs = config["boundary"]["worlds"], {"alpha": 0.1, "beta": 0.5, "delta": 0.3}, 40
    found = [
        boundary.tally(worlds[name], scope, 500, runs, Stream([seed]), **promise)["violations"]
        for seed, (name, scope) in enumerate(CASES)
    ]
    assert max(found) <= binom.isf(0.01 / len(found), runs, 0.3)
    assert 0.1 < np.mean(found) / runs <= 0.3


@pytest.mark.parametrize("scope", ["traffic", "rows"])
@pytest.mark.parametrize("more", [{}, {"judge": [0, 0.3]}], ids=["plain", "misleading hints"])
def test_a_budget_on_one_threshold_uses_most_of_delta_and_no_more(scope, more):
    world = {"strata": [[1, 0.3, 1]], "budget": 25, **more}
    found = boundary.tally(world, scope, 400, 400, Stream(1), alpha=0.3, beta=0.5, delta=0.3)
    assert 0.12 * 400 < found["violations"] <= binom.isf(0.01, 400, 0.3)


def test_a_miss_of_the_floor_stays_within_its_share():
    world = {"strata": [[0.4999, 0, 1], [0.5001, 0.01, 1]]}
    found = boundary.tally(world, "traffic", 300, 1_000, Stream(0), alpha=0.3, beta=0.5, delta=0.4)
    assert 0.05 < found["violations"] / 1_000 <= 0.4 / 4 + 0.02


def test_one_look_is_the_least_sample_with_the_power():
    size = round(labels.one_look(0.06, 0.1, 0.5, 0.05) * 0.5)

    def power(size):
        return binom.cdf(max(k for k in range(size) if binom.cdf(k, size, 0.1) <= 0.05), size, 0.06)

    assert power(size) >= 0.9 > power(size - 1)


def test_the_limits_are_those_of_the_curves(config):
    table = labels.table(**config["labels"] | {"rows": 5_000, "replications": 1}, run=Run("pooled", 0))
    assert table.groupby("curve", sort=False)["limit"].first().round().tolist() == [293, 473, 327]


def test_bargain_is_credited_with_its_threshold_and_no_labelled_row_past_it():
    pytest.importorskip("BARGAIN", reason="needs the package bargain")
    rows = Population(-np.arange(400.0), np.repeat([0.0, 1.0, 0.0], [200, 60, 140]))
    assert cascades.bargain(rows, 0.1, 0.3, 0.05, 390, 0) == 219
    assert 200 < cascades.ours(rows, 0.1, 0.3, 0.05, 390, 0) <= 222
