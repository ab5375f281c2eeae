"""A threshold accepts the same rows whether scores are kept as text, DECIMAL, float32 or float64."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from floorcert import certify
from floorcert.certificate import precision

pytestmark = pytest.mark.filterwarnings("error")
PROMISE = {"alpha": 0.1, "beta": 0.5}


def forms(scores):
    single = scores.astype(np.float32)
    return [
        scores,
        single,
        single.astype(float),
        single.astype(str).astype(float),
        [Decimal(repr(x)) for x in scores.tolist()],
    ]


def accepted_alike(result, scores):
    masks = [np.asarray(form) >= result.threshold for form in forms(scores)] + [
        result.accepts(form) for form in forms(scores)
    ]
    return all(np.array_equal(mask, masks[0]) for mask in masks)


@given(
    st.lists(st.floats(width=32, min_value=-(2.0**40), max_value=2.0**40).filter(lambda x: abs(x) > 1e-12), min_size=1)
)
def test_float32_is_read_as_its_text(values):
    single = np.array(values, np.float32)
    np.testing.assert_array_equal(precision.as_written(single), single.astype(str).astype(float))


@pytest.mark.parametrize(
    ("rejected", "accepted", "threshold"),
    [
        (0.3, 0.95, 0.9),
        (0.7, 0.9, 0.8),
        (59, 60, 60),
        (0.5699, 0.57, 0.56999),
        (-0.6, -0.59, -0.59),
        (-1, 0, 0),
        (1 - 3e-9, 1 - 1.5e-9, 1 - 2e-9),
    ],
)
def test_the_shortest_threshold(rejected, accepted, threshold):
    assert precision.between(np.array([rejected], float), np.array([accepted], float)) == threshold


@pytest.mark.parametrize(("high", "low"), [(0.95, 0.3), (0.9, 0.7), (0.7, 0.6999), (-0.1, -2.3), (1234.57, 1234.56)])
@pytest.mark.parametrize("how", ["target labels", "given", "source labels"])
def test_two_scores_in_every_form(high, low, how):
    scores, losses, results = np.repeat([high, low], [600, 400]), np.repeat([0, 1], [600, 400]), []
    for form in forms(scores):
        rows = {"target_losses": losses, "thresholds": [high, low] if how == "given" else None}
        if how == "source labels":
            rows = {"source_scores": form[:-1], "source_losses": losses[:-1], "assume": "covariate-shift"}
        results.append(certify(target_scores=form, **rows, **PROMISE))
        assert results[-1].accepts(scores).sum() == 600
        assert accepted_alike(results[-1], scores)
    assert results[0] == results[1] == results[3] == results[4]


def test_a_given_threshold_is_judged_on_the_rows_that_float32_would_accept():
    scores = pd.Series(np.repeat([0.9, 0.7], [300, 200]), dtype="float32")
    for form in (scores, scores.astype(float), scores.astype("Float32")):
        assert not certify(target_scores=form, target_losses=scores < 0.8, thresholds=[0.7], **PROMISE)


@pytest.mark.parametrize("seed", range(5))
def test_dense_scores_get_a_gap_that_float32_can_see(seed):
    rng = np.random.default_rng(seed)
    scores = 1 - 4e-4 * rng.random(10_000)
    losses = rng.random(10_000) < 700 * (1 - scores)
    for prefer in ("safety", "coverage"):
        assert accepted_alike(certify(target_scores=scores, target_losses=losses, prefer=prefer, **PROMISE), scores)


@pytest.mark.parametrize("assume", [False, True])
def test_scores_finer_than_float32_keep_their_order(assume):
    source, target = 1 - 1e-9 * np.random.default_rng(0).random((2, 4_000))
    rows = {"source_scores": source, "source_losses": source < 1 - 7e-10, "assume": "covariate-shift"}
    result = certify(target_scores=target, **rows if assume else {"target_losses": target < 1 - 7e-10}, **PROMISE)
    assert 0.5 < result.accepts(target).mean() < 0.78


def test_infinite_scores_rank_first_and_last():
    scores = np.array([np.inf, *np.linspace(-0.01, -0.58, 58), -np.inf])
    result = certify(target_scores=scores, target_losses=np.zeros(60), alpha=0.1, beta=0.6)
    assert result.threshold == -0.6
    assert result.accepts(scores).tolist() == [True] * 59 + [False]
