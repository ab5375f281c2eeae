"""`floorcert.plan`, against what `certify` then does."""

import json

import numpy as np
import pytest

from floorcert import InputError, certify, plan

pytestmark = pytest.mark.filterwarnings("error")
PROMISE = {"alpha": 0.1, "beta": 0.6}


def sample(rng, labels, rows, assume):
    """The source leans to high scores, and to the group that is seldom wrong."""

    def draw(size, shape, hard):
        scores, groups = rng.random(size) ** (1 / shape), rng.random(size) < hard
        return scores, (rng.random(size) < 0.03 * groups + 0.3 * (1 - scores) ** 2).astype(float), groups

    scores, losses, groups = draw(rows, 1, 0.5)
    if not assume:
        return {"target_scores": scores, "target_losses": np.where(np.arange(rows) < labels, losses, np.nan)}
    source = dict(zip(("source_scores", "source_losses", "source_groups"), draw(labels, 1.5, 0.3), strict=True))
    return source | {"target_scores": scores, "target_groups": groups, "assume": assume}


@pytest.mark.parametrize("assume", [None, "covariate-shift"])
def test_the_planned_sizes_give_about_the_planned_power(assume):
    rng = np.random.default_rng(0)
    planned = plan(**sample(rng, 100_000, 100_000, assume), **PROMISE, power=0.7)
    hits = [
        certify(**sample(rng, planned.labels, planned.target_rows, assume), **PROMISE).certified for _ in range(200)
    ]
    assert np.mean(hits) == pytest.approx(0.7, abs=0.11)
    labels = [sizes.labels for sizes in planned.region]
    assert labels == sorted(labels, reverse=True)
    assert json.loads(json.dumps(planned.to_dict())) == planned.to_dict()


def test_a_guess_for_given_target_rows_agrees_with_a_refusals_estimate():
    planned = plan(**PROMISE, risk=0.05, power=0.5, target_rows=5000)
    assert planned.target_rows == 5000
    assert planned.spot_check_labels < plan(**PROMISE, risk=0.05, power=0.9).labels
    assert (planned.labels, 5000) in [(sizes.labels, sizes.target_rows) for sizes in planned.region]
    estimate = int(certify(target_scores=range(5000), **PROMISE).advice[1].split("about ")[1].split()[0])
    assert planned.labels == pytest.approx(estimate, rel=0.3)


@pytest.mark.parametrize(
    ("guess", "headline"),
    [
        ({"risk": 0.1}, "no amount"),
        ({"risk": 0.02, "coverage": 0.5}, "no amount"),
        ({"risk": 0.06, "assume": "covariate-shift", "drift": 0.05}, "no amount"),
        ({"risk": 0.099999}, "needs over 50,000,000"),
        ({"risk": 0.06, "target_rows": 100}, "too few target rows"),
    ],
)
def test_when_there_is_no_plan(guess, headline):
    planned = plan(**PROMISE, **guess)
    assert (planned.feasible, planned.labels) == (False, None)
    assert headline in str(planned)


def test_a_small_pilot_is_doubted():
    assert "cannot tell" in plan(**sample(np.random.default_rng(1), 40, 500, None), **PROMISE).advice[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either pilot rows, or a guessed `risk`"),
        ({"risk": 0.05, "target_scores": [1]}, "either pilot rows"),
        ({"risk": 5}, "write 0.05"),
        ({"risk": 0.05, "power": 0.999}, "cannot resolve"),
        ({"risk": 0.05, "target_rows": 0}, "whole number from 10"),
        ({"target_scores": [1, 2]}, "no labels"),
        ({"source_scores": [1], "source_losses": [0]}, "needs target scores"),
        (
            sample(np.random.default_rng(0), 101, 101, "covariate-shift") | {"target_groups": range(101)},
            "a plan can simulate 100",
        ),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=message):
        plan(**PROMISE, **options)
