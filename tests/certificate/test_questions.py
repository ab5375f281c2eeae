"""The questions beside the plain promise, and promises that are weaker than the data can bear."""

import numpy as np
import pandas as pd
import pytest

from floorcert import InputError, certify

pytestmark = pytest.mark.filterwarnings("error")


def sample(rng, size, base=0.02):
    scores = rng.random(size)
    return scores, 1.0 * (rng.random(size) < base + 0.4 * (1 - scores) ** 2)


def confident_errors(losses=(6, 2, 25)):
    sizes = (20, 180, 50)
    lost = np.concatenate([np.arange(size) < count for size, count in zip(sizes, losses, strict=True)])
    return {"target_scores": np.repeat([0.97, 0.75, 0.25], sizes), "target_losses": lost, "alpha": 0.1}


@pytest.mark.parametrize("beta", [0.001, 0.04, 0.2, 0.6])
def test_a_weaker_promise_is_certified_with_the_stronger(beta):
    assert certify(**confident_errors(), beta=beta).threshold == 0.7


def test_a_refusal_points_at_the_policy_that_could_pass():
    result = certify(**confident_errors((6, 8, 25)), beta=0.04)
    assert (result.reason, "At 80% coverage the estimated risk is 7%" in result.explanation) == ("risk-starved", True)
    assert "lower beta" not in str(result).lower()


@pytest.mark.parametrize("beta", [1e-4, 0.02, 0.2])
def test_a_weaker_promise_under_the_assumption(beta):
    rng = np.random.default_rng(0)
    scores, losses = sample(rng, 20_000)
    losses[scores > 0.97] = 1
    source = {
        "source_scores": scores,
        "source_losses": losses * (rng.random(20_000) < 0.6),
        "assume": "covariate-shift",
    }
    assert certify(**source, target_scores=rng.random(20_000), alpha=0.1, beta=beta)


def test_without_a_floor_the_coverage_is_near_that_of_the_best_floor():
    rng, found, best = np.random.default_rng(1), [], []
    for _ in range(40):
        scores, losses = sample(rng, 5_000)
        rows = {
            "target_scores": scores,
            "target_losses": np.where(np.arange(5_000) < 1_000, losses, np.nan),
            "alpha": 0.1,
        }
        found.append(result.accepts(scores).mean() if (result := certify(**rows)) else 0)
        best.append(result.accepts(scores).mean() if (result := certify(**rows, beta=0.4)) else 0)
    assert np.mean(found) > 0.93 * np.mean(best)


def test_a_refusal_with_nothing_found():
    result = certify(target_scores=range(100), target_losses=np.ones(100), alpha=0.1)
    assert (result.reason, result.beta, result.sought, result.reserve) == ("frontier-below-floor", None, "beta", 0)
    result = certify(target_scores=range(10), target_losses=np.zeros(10), beta=0.9)
    assert (result.reason, result.alpha) == ("floor-starved", None)


def test_the_best_candidate_is_chosen_and_columns_pair_by_name():
    rng = np.random.default_rng(2)
    models = {name: sample(rng, 4_000, base) for name, base in (("fair", 0.03), ("good", 0), ("bad", 0.2))}
    scores, losses = (pd.DataFrame({name: own[i] for name, own in models.items()}) for i in (0, 1))
    result = certify(target_scores=scores, target_losses=losses[["bad", "good", "fair"]], alpha=0.1, beta=0.4)
    assert (result.name, [part.certified for part in result.parts]) == ("good", [True, True, False])
    assert result.threshold == result.parts[1].threshold < result.parts[0].threshold
    assert certify(target_scores=scores, target_losses=losses.add_prefix("loss of "), alpha=0.1, beta=0.4) == result
    assert certify(target_scores=scores, target_losses=losses, beta=0.4).name == "good"
    assert certify(target_scores=scores, target_losses=losses["fair"], alpha=0.1).name == "fair"
    assert "None of the 3" in certify(target_scores=scores, target_losses=losses, alpha=0.01, beta=0.9).explanation


def test_each_segment_keeps_the_promise_that_the_pool_breaks_for_one():
    rng = np.random.default_rng(3)
    scores, losses = np.hstack([sample(rng, 9_000, 0), sample(rng, 1_000, 0.15)])
    rows = {"target_scores": scores, "target_losses": losses, "alpha": 0.1, "beta": 0.5}
    segments = np.repeat([7, 8], [9_000, 1_000])
    assert losses[certify(**rows).accepts(scores) & (segments == 8)].mean() > 0.1
    result = certify(**rows, target_segments=segments)
    assert (result.certified, {part.name: part.certified for part in result.parts}) == (False, {"7": True, "8": False})
    assert result.accepts([1, 1, 1, 0], [7.0, 8, 9, 7]).tolist() == [True, False, False, False]
    assert certify(**rows | {"alpha": 0.3}, target_segments=segments)
    with pytest.raises(InputError, match="give `segments`"):
        result.accepts(scores)


def test_a_segment_that_the_source_lacks_is_refused():
    rng = np.random.default_rng(4)
    source = dict(zip(("source_scores", "source_losses"), sample(rng, 8_000, 0), strict=True), assume="covariate-shift")
    target = {"target_scores": rng.random(8_000), "target_segments": ["a", "b"] * 4_000}
    result = certify(**source, **target, source_segments=["a"] * 8_000, alpha=0.1, beta=0.5)
    assert [part.reason for part in result.parts] == ["certified", "no-evidence"]


def test_group_columns_are_matched_by_name():
    rng = np.random.default_rng(5)
    source, target = (
        pd.DataFrame(rng.random((8_000, 2)) < shares, columns=["hard", "mobile"])
        for shares in ([0.3, 0.3], [0.9, 0.05])
    )
    rows = {
        "source_scores": rng.random(8_000),
        "source_losses": rng.random(8_000) < 0.4 * source["hard"],
        "source_groups": source,
    }
    rows |= {"target_scores": rng.random(8_000), "alpha": 0.1, "beta": 0.6, "assume": "covariate-shift"}
    assert not certify(**rows, target_groups=target)
    assert certify(**rows, target_groups=target[["mobile", "hard"]]) == certify(**rows, target_groups=target)


@pytest.mark.parametrize("copy", [lambda x: x, np.copy, np.sort, lambda x: x.astype(np.float32)])
def test_the_source_cannot_be_its_own_target(copy):
    scores, losses = sample(np.random.default_rng(6), 1_000)
    scores = scores.round(3)
    with pytest.raises(InputError, match="separate samples"):
        certify(
            source_scores=scores,
            source_losses=losses,
            target_scores=copy(scores),
            alpha=0.1,
            beta=0.5,
            assume="covariate-shift",
        )
