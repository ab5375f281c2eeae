"""`floorcert.certify` on rows."""

import dataclasses
import doctest
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from floorcert import Certificate, InputError, certify
from floorcert.arms import bprime, oracle_a
from floorcert.certificate import decision, paper
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows

pytestmark = pytest.mark.filterwarnings("error")
PROMISE = {"alpha": 0.1, "beta": 0.6}
ASSUME = {"assume": "covariate-shift"}


def rows(size, seed=0, shape=1.0, excess=0.0):
    rng = np.random.default_rng([seed, size])
    scores = rng.random(size) ** (1 / shape)
    return scores, (rng.random(size) < 0.01 + excess + 0.4 * (1 - scores) ** 2).astype(float)


def audited(labels=1500, size=10_000, **options):
    scores, losses = rows(size, 1, **options)
    return {"target_scores": scores, "target_losses": np.where(np.arange(size) < labels, losses, np.nan)}


def shifted(n=5000, m=10_000):
    scores, losses = rows(n, shape=1.3)
    return {"source_scores": scores, "source_losses": losses, "target_scores": rows(m, 1)[0]} | ASSUME


def test_the_docstring_runs():
    assert doctest.testmod(decision) == (0, 6)


@pytest.mark.parametrize(("data", "default"), [(audited(), -1), (shifted(), 0)])
def test_the_default_is_widest_on_target_labels_and_narrowest_under_the_assumption(data, default):
    result = certify(**data, **PROMISE)
    assert result.threshold == result.range[default].threshold
    ends = [certify(**data, **PROMISE, prefer=prefer).threshold for prefer in ("safety", "coverage")]
    assert ends == [result.range[0].threshold, result.range[-1].threshold]
    assert ends[0] > ends[1]
    for policy in result.range:
        assert policy.coverage == (data["target_scores"] >= policy.threshold).mean() > policy.coverage_bound == 0.6
        assert policy.risk < policy.risk_bound == 0.1


def test_the_result_is_frozen_plain_and_states_its_terms():
    result = certify(**shifted(), **PROMISE)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.threshold = 0
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    assert result.to_dict()["format_version"] == 2
    assert repr(result.threshold) in str(result)
    assert "Assumption: covariate shift" in str(result)
    assert f"Drift tolerance: {result.drift_tolerance:g}" in str(result)


@pytest.mark.parametrize("options", [{}, ASSUME, ASSUME | {"method": "bprime", "weight_bound": 3, "seed": 1}])
def test_row_order_and_the_names_of_groups_change_nothing(options):
    rng = np.random.default_rng(4)
    data = shifted() | audited() | {"assume": None} | options
    for side in ("source", "target"):
        size = len(data[f"{side}_scores"])
        data[f"{side}_scores"] = data[f"{side}_scores"].round(2)
        data[f"{side}_losses"] = data[f"{side}_losses"] * rng.uniform(0.3, 1, size)
        data[f"{side}_groups"] = rng.integers(3, size=size) if options else None
    result, shuffled = certify(**data, **PROMISE), dict(data)
    for side in ("source", "target"):
        order = np.argsort(data[f"{side}_scores"] + rng.normal(0, 0.01, len(data[f"{side}_scores"])))
        shuffled |= {key: value[order] for key, value in data.items() if key.startswith(side) and value is not None}
        if options:
            shuffled[f"{side}_groups"] = np.array(["a", "b", "c"])[shuffled[f"{side}_groups"]]
    assert certify(**shuffled, **PROMISE) == result
    assert result.certified or "method" in options
    data["source_losses"][0] += 1e-9
    assert certify(**data, **PROMISE).digest != result.digest


@pytest.mark.parametrize("data", [audited(), shifted()])
def test_lower_is_better_mirrors_the_scores_and_a_wrong_direction_gets_a_hint(data):
    flipped = {key: -value if key.endswith("scores") else value for key, value in data.items()}
    plain, mirrored = certify(**data, **PROMISE), certify(**flipped, **PROMISE, lower_is_better=True)
    assert (mirrored.threshold, mirrored.accept) == (-plain.threshold, "score <= threshold")
    assert "use `lower_is_better=True`" in str(certify(**flipped, **PROMISE).advice)
    assert "drop `lower_is_better`" in str(certify(**data, **PROMISE, lower_is_better=True).advice)
    assert not plain.advice


def test_lists_series_and_masks_are_read_alike():
    data = audited()
    scores, losses = data.values()
    expected = certify(**data, **PROMISE)
    for column in (
        [None if np.isnan(loss) else loss for loss in losses],
        pd.Series(losses).astype("boolean"),
        np.ma.array(np.nan_to_num(losses), mask=np.isnan(losses)),
    ):
        assert certify(target_scores=pd.Series(scores), target_losses=column, **PROMISE) == expected
    np.testing.assert_array_equal(scores, audited()["target_scores"])


def test_the_drift_tolerance_is_the_last_drift_that_certifies():
    result = certify(**shifted(), **PROMISE)
    assert result.drift_tolerance > 0
    assert certify(**shifted(), **PROMISE, drift=result.drift_tolerance).threshold == result.threshold
    assert not certify(**shifted(), **PROMISE, drift=result.drift_tolerance + 0.001)


def test_given_thresholds_are_the_only_ones_and_leave_the_cells_fine():
    assert [
        policy.threshold for policy in certify(**audited(), alpha=0.12, beta=0.5, thresholds=[0.9, 0.36, 0.38, 0]).range
    ] == [
        0.38,
        0.36,
    ]
    # Above 0 the source's risk is 4%, but the target crowds into the scores that are wrong.
    scores, losses = rows(20_000, shape=5)
    data = {"source_scores": scores, "source_losses": losses, "target_scores": rows(5000, 1)[0] * 0.3 + 0.3}
    assert losses.mean() < 0.05
    assert not certify(**data, **ASSUME, **PROMISE, thresholds=0.0)


@pytest.mark.parametrize("size", [1_000, 100_000])
def test_target_rows_in_a_gap_of_the_source_count_as_losses(size):
    rng = np.random.default_rng(6)
    source = {"source_scores": rng.random(size) + rng.choice([0, 2], size), "source_losses": np.zeros(size)} | ASSUME
    target = rng.random(size) + rng.choice([0, 2], size)
    assert certify(**source, target_scores=target, **PROMISE)
    target[: size // 9] = 1 + rng.random(size // 9)
    assert "unlike any source row's" in str(certify(**source, target_scores=target, **PROMISE).advice)
    assert certify(**source, target_scores=target, alpha=0.3, beta=0.6)


def test_groups_expose_a_shift_that_scores_hide():
    rng = np.random.default_rng(5)
    groups = {"source_groups": rng.random(8000) < 0.1, "target_groups": rng.random(8000) < 0.7}
    losses = rng.random(8000) < np.where(groups["source_groups"], 0.3, 0.02)
    data = {"source_scores": rng.random(8000), "source_losses": losses, "target_scores": rng.random(8000)} | ASSUME
    assert certify(**data, **PROMISE)
    assert certify(**data, **groups, **PROMISE).reason == "frontier-below-floor"
    crossed = {key: pd.DataFrame({"a": value, "b": np.resize(["x", None], 8000)}) for key, value in groups.items()}
    assert certify(**data, **crossed, **PROMISE).groups == 4


def only_confident_labels():
    scores, losses = rows(5000)
    return {"target_scores": scores, "target_losses": np.where(scores > 0.5, losses, np.nan)}


def labels_that_favour_confident_rows():
    scores, losses = rows(5000)
    return {"target_scores": scores, "target_losses": np.where(rows(5000, 2)[0] < scores / 4, losses, np.nan)}


@pytest.mark.parametrize(
    ("data", "reason", "advice"),
    [
        (shifted() | {"assume": None}, "no-evidence", "`assume='covariate-shift'`"),
        (audited(labels=0), "no-evidence", "labels give an even chance"),
        (only_confident_labels(), "risk-starved", "further down the scores"),
        (labels_that_favour_confident_rows(), "labels-not-random", "uniformly random"),
        (shifted() | audited(excess=0.06), "assumption-contradicted", "Drop `assume`"),
        (audited() | {"beta": 0.95}, "frontier-below-floor", "lower beta"),
        (audited() | {"thresholds": [0.9]}, "frontier-below-floor", "wider thresholds"),
        (audited(labels=60), "frontier-below-floor", "More labels may help"),
        (
            audited(labels=60) | {"target_losses": np.where(np.arange(10_000) < 20, 0, np.nan)},
            "risk-starved",
            "target labels",
        ),
        (shifted(n=300), "risk-starved", "source labels"),
        (shifted() | {"target_scores": rows(5000)[0] + 0.2}, "risk-starved", "unlike any source row's"),
        ({"target_scores": np.arange(60), "target_losses": np.zeros(60), "beta": 0.99}, "floor-starved", "target rows"),
    ],
)
def test_a_refusal_names_its_cause(data, reason, advice):
    result = certify(**PROMISE | data)
    assert (result.certified, result.threshold, result.range, result.reason) == (False, None, (), reason)
    assert advice in " ".join(result.advice)


def test_labels_that_agree_or_that_cover_the_offered_thresholds_do_not_refuse():
    assert certify(**shifted() | audited(), **PROMISE).threshold == certify(**shifted(), **PROMISE).threshold
    assert certify(**only_confident_labels(), alpha=0.1, beta=0.4, thresholds=[0.55, 0.7]).threshold == 0.55


def test_no_threshold_goes_below_the_lowest_label():
    scores = np.arange(2000.0)
    losses = np.where((scores >= 60) & (scores % 10 == 0), 0, np.nan)
    assert certify(target_scores=scores, target_losses=losses, **PROMISE).threshold == 60


@pytest.mark.parametrize("method", ["bprime", "oracle"])
def test_the_papers_methods_choose_as_their_arms_do(method):
    (scores, losses), target = rows(200_000), rows(100_000, 1)[0]
    weights = np.ones(len(scores)) if method == "oracle" else None
    data = {"source_scores": scores, "source_losses": losses, "target_scores": target, "source_weights": weights}
    options = {"alpha": 0.13, "beta": 0.4, "method": method, "weight_bound": 1.5, "prefer": "coverage"}
    result = certify(**data, **options, **ASSUME, seed=7)
    inputs = Promise(0.13, 0.4, 0.05, "covariate-shift", 0), Rows(scores, losses, weights), Rows(target), None, 1.5
    evidence, arm = (
        (paper.BPrime(*inputs, 4, 7), bprime) if method == "bprime" else (paper.Oracle(*inputs, 7), oracle_a)
    )
    assert result.threshold == evidence.thresholds[arm.decide(evidence.counts, evidence.setting)[0]]
    true_risk = 0.01 + 0.4 * (1 - result.threshold) ** 2 / 3
    assert result.range[-1].risk == pytest.approx(true_risk, abs=0.004)
    assert result.range[-1].coverage == pytest.approx(1 - result.threshold, abs=0.005)


def test_a_split_has_a_fresh_seed_which_repeats_it():
    data = shifted(500, 500) | PROMISE | {"method": "bprime", "weight_bound": 2}
    first = certify(**data)
    assert first.seed != certify(**data).seed
    assert certify(**data, seed=first.seed) == first


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"alpha": 10}, "alpha is 10, and must be a fraction .* write 0.1"),
        ({"beta": float("nan")}, "beta is nan"),
        ({"alpha": "0.1"}, "alpha is '0.1'"),
        ({"delta": 0.95}, "For 95% confidence, write 0.05"),
        ({"assume": True}, "must be 'covariate-shift'"),
        ({"drift": 0.1}, "below alpha"),
        ({"drift": 0.01, "assume": None}, "`drift` applies only"),
        ({"prefer": "risk"}, "'safety' or 'coverage'"),
        ({"target_scores": [0.5, np.nan]}, r"target_scores\[1\] is nan"),
        ({"target_scores": []}, "`target_scores` is empty"),
        ({"target_scores": np.ones((5, 2))}, r"shape \(5, 2\)"),
        ({"target_scores": ["high"]}, "must hold numbers"),
        ({"source_losses": [0, np.nan, 0]}, r"source_losses\[1\] is nan"),
        ({"source_losses": [0, 0, 1.5]}, r"source_losses\[2\] is 1.5, and must be a number from 0 to 1"),
        ({"source_losses": [0, 0]}, "each of the 3 rows"),
        ({"source_losses": None}, "needs both"),
        ({"source_scores": None, "source_losses": None}, "needs labelled source rows"),
        ({"source_scores": pd.Series([1, 2, 3]), "source_losses": pd.Series([0, 0, 1])[::-1]}, "different indexes"),
        ({"source_groups": [1, 2, 3]}, "both the source and the target"),
        ({"source_groups": [1, 2, 3], "target_groups": [1, 2], "assume": None}, "grouping applies only"),
        ({"source_groups": [1, 2, 3], "target_groups": range(2000), "target_scores": range(2000)}, "limit is 1,000"),
        ({"thresholds": range(2000)}, "limit is 1,000"),
        ({"method": "bprime"}, "needs a `weight_bound`"),
        ({"method": "bprime", "weight_bound": 2}, "at least 20"),
        ({"method": "oracle", "weight_bound": 2}, "true weight"),
        ({"method": "bprime", "assume": None}, "applies only with `assume="),
        ({"alpha": None, "beta": None}, "give `alpha`, `beta` or both"),
        ({"beta": None, "prefer": "safety"}, "`prefer` applies only with `beta`"),
        ({"beta": None, "method": "bprime"}, "needs `beta`"),
        ({"target_units": [1, 2]}, "not proved with `assume`"),
        ({"target_units": [1, 2], "assume": None, "alpha": None}, "needs `alpha`"),
        ({"target_units": [1, None], "assume": None}, "missing in row 1"),
        ({"target_segments": [1, 2]}, "both the source and the target"),
        ({"target_segments": [1, 2, 3], "source_segments": [1, 2, 3]}, "each of the 2 rows"),
        ({"target_scores": {"a": [1, 2]}, "target_segments": [1, 2]}, "cannot be certified by segment"),
        (
            {"target_scores": {"a": [1, 2], "b": [1, 2]}, "source_scores": {"a": [1, 2, 3], "c": [1, 2, 3]}},
            "do not pair",
        ),
        ({"source_groups": {"a": [1, 2, 3]}, "target_groups": {"b": [1, 2]}}, "has the columns"),
        ({"source_weights": [1, 1, 1]}, "`source_weights` applies only"),
        ({"seed": 1}, "`seed` applies only"),
        (
            shifted(50, 50) | {"method": "oracle", "weight_bound": 2, "source_weights": np.full(50, 3)},
            "above the weight bound",
        ),
    ],
)
def test_bad_input_names_its_cause(changes, message):
    data = {"source_scores": [1, 2, 3], "source_losses": [0, 0, 1], "target_scores": [1, 2]} | PROMISE | ASSUME
    with pytest.raises(InputError, match=message):
        certify(**data | changes)


SCORES = st.one_of(st.sampled_from([0.0, -0.0, 1.0]), st.floats(allow_nan=False))
SHARES = st.sampled_from([1e-9, 0.01, 0.3, 0.5, 0.9, 1 - 1e-9])
LOSSES = st.sampled_from([0, 0, 0, 1, 0.3])


@given(
    st.lists(st.tuples(SCORES, LOSSES), min_size=1, max_size=6),
    st.lists(st.tuples(SCORES, st.one_of(LOSSES, st.none())), min_size=1, max_size=6),
    st.sampled_from([1, 40]),
    SHARES,
    SHARES,
    st.sampled_from([1e-9, 0.05, 0.5]),
)
def test_odd_rows_get_an_answer_that_agrees_with_them(source, target, copies, alpha, beta, delta):
    names = ("source_scores", "source_losses", "target_scores", "target_losses")
    data = dict(zip(names, [*zip(*source * copies, strict=True), *zip(*target * copies, strict=True)], strict=True))
    split = ASSUME | {"weight_bound": 2, "seed": 0}
    papers = [
        split | {"method": "bprime"},
        split | {"method": "oracle", "source_weights": np.ones(len(source) * copies)},
    ]
    assume(len(source) != len(target))  # or one may be a copy of the other
    questions = [question | shift for question in ({}, {"alpha": None}, {"beta": None}) for shift in ({}, ASSUME)]
    units = {"target_units": np.arange(len(target) * copies) // 2}
    for options in [*questions, units, units | {"beta": None}, *papers * (copies > 1)]:
        result = certify(**data | {"alpha": alpha, "beta": beta, "delta": delta} | options)
        assert Certificate.from_dict(result.to_dict()) == result
        assert json.dumps(result.to_dict(), allow_nan=False)
        assert "nan" not in str(result).split()
        if result:
            assert np.mean(np.array(data["target_scores"]) >= result.threshold) >= result.beta
        else:
            assert result.advice
