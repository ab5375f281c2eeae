"""Each decision of `certify`, one count either side of its boundary, against the manual's definitions worked out with SciPy."""

import math

import numpy as np
import pytest
from scipy import stats

from floorcert import certify

pytestmark = pytest.mark.filterwarnings("error")
ALPHA, BETA, DELTA = 0.2, 0.5, 0.3
SPENT = 0.9 * DELTA


def main_levels(delta, labels, rows):
    odds = min(max(math.sqrt(labels / rows) / 4, 1 / 80), 1 / 2)
    side = delta * odds / (1 + odds)
    return side / 10, side * 0.9, delta - side


def floor_count(rows, beta, level):
    return int(stats.binom.isf(level, rows, beta)) + 1


def most_losses(labels, level, alpha=ALPHA):
    return int((stats.binom.cdf(np.arange(labels + 1), labels, alpha) <= level).sum()) - 1


def two_scores(high, losses, rows=20_000, loss=1.0):
    """`high` rows score 1 and hold the losses. All others score 0 and are wrong."""
    values = np.where(np.arange(rows) < high, 0.0, 1.0)
    values[:losses] = loss
    return {
        "target_scores": (np.arange(rows) < high) * 1.0,
        "target_losses": values,
        "alpha": ALPHA,
        "beta": BETA,
        "delta": DELTA,
    }


@pytest.mark.parametrize(
    ("options", "levels"),
    [
        ({}, main_levels(0.93 * SPENT, 1, 1)),
        ({"thresholds": [1, 0]}, main_levels(0.93 * SPENT, 1, 1)),
        ({"thresholds": [1]}, (None, SPENT, SPENT)),
    ],
)
def test_the_risk_and_the_floor_of_target_labels(options, levels):
    most = most_losses(11_000, levels[2])
    assert certify(**two_scores(11_000, most), **options)
    assert certify(**two_scores(11_000, most + 1), **options).reason == "risk-starved"
    least = floor_count(20_000, BETA, levels[1])
    assert certify(**two_scores(least, 0), **options).threshold == 1
    assert not certify(**two_scores(least - 1, 0), **options)


def test_fractional_losses_get_the_weaker_test():
    level, counts = main_levels(0.93 * SPENT, 1, 1)[2], np.arange(2_400)
    mass = stats.binom.pmf(counts, 10_999, ALPHA)
    most = max(h - np.maximum(h - counts, 0) @ mass / level for h in range(2_000, 2_400))
    assert most < most_losses(11_000, level) - 10
    assert certify(**two_scores(11_000, 4_000, loss=(most - 0.1) / 4_000))
    assert not certify(**two_scores(11_000, 4_000, loss=(most + 0.1) / 4_000))


@pytest.mark.parametrize("count", [2, 5])
def test_candidates_and_segments_share_delta(count):
    most = most_losses(11_000, main_levels(0.93 * DELTA / count, 1, 1)[2])
    for losses, certified in ((most, True), (most + 1, False)):
        rows = two_scores(11_000, losses)
        assert (
            certify(**rows | {"target_scores": dict.fromkeys(range(count), rows["target_scores"])}).certified
            == certified
        )
        tiled = {name: np.tile(rows[name], count) for name in ("target_scores", "target_losses")}
        assert certify(**rows | tiled, target_segments=np.repeat(range(count), 20_000)).certified == certified


@pytest.mark.parametrize(("loss", "share"), [(1.0, 0.75), (0.999999, 0.25)])
def test_the_least_alpha_is_the_upper_confidence_bound(loss, share):
    level = share * main_levels(DELTA, 1, 1)[2]
    bound = stats.beta.isf(level, 7, 294)
    if loss < 1:
        counts, rates = np.arange(300), np.linspace(0.02, 0.06, 2_001)
        hinges = np.maximum(counts[7:30, None] - counts, 0) @ stats.binom.pmf(counts[:, None], 299, rates)
        bound = rates[(hinges / (counts[7:30, None] - 6)).min(axis=0) <= level].min()
    result = certify(**two_scores(300, 6, rows=400, loss=loss) | {"alpha": None})
    assert bound * 0.9995 <= result.alpha <= bound * 1.014
    assert (result.threshold, result.sought, result.range[0].risk_bound) == (1, "alpha", result.alpha)


def test_the_floor_that_is_found_is_the_highest_percent_shown():
    least = floor_count(20_000, 0.55, DELTA / 10 / 99)
    assert [certify(**two_scores(high, 0) | {"beta": None}).beta for high in (least, least - 1)] == [0.55, 0.54]


def every_score(scores, losses, beta):
    """The procedure as the manual states it, one threshold at a time."""
    labelled, rows = ~np.isnan(losses), len(scores)
    later = [floor for floor in (0.1, 0.3, 0.6, 0.9) if floor >= beta + 0.05]
    runs = {beta: main_levels(0.93 * SPENT, labelled.sum(), rows)}
    runs |= {floor: np.array([0.05, 0.05, 0.9]) * 0.07 * SPENT / len(later) for floor in later}
    runs = [(stats.binom.ppf(u, rows, floor), floor_count(rows, floor, f), r) for floor, (u, f, r) in runs.items()]
    thresholds = np.unique(scores[scores >= scores[labelled].min()])[::-1]
    accepted = scores >= thresholds[:, None]
    p = stats.binom.cdf(accepted @ np.nan_to_num(losses), accepted @ (1 * labelled), ALPHA)
    level, before, passed = 0, (0, 1), []
    for count, own in zip(accepted.sum(axis=1), p, strict=True):
        for first, reach, share in runs:
            if before[0] < reach <= count and (before[0] < first or before[1] <= share or level):
                level += share
        level *= own <= level
        passed.append(level > 0)
        before = count, own
    return thresholds, np.array(passed)


@pytest.mark.parametrize("seed", range(30))
def test_target_labels_give_what_testing_every_score_would(seed):
    rng, beta = np.random.default_rng(seed), (0.02, 0.2, 0.5)[seed % 3]
    scores = rng.random(1_500).round(seed % 4 + 1)
    losses = 1.0 * (rng.random(1_500) < 0.15 + 0.12 * np.cos(rng.uniform(4, 12) * (1 - scores) + rng.uniform(0, 6)))
    losses[1_200:] = np.nan
    thresholds, passed = every_score(scores, losses, beta)
    for prefer, end in (("safety", 0), ("coverage", -1)):
        result = certify(target_scores=scores, target_losses=losses, alpha=ALPHA, beta=beta, delta=DELTA, prefer=prefer)
        assert result.certified == passed.any()
        if result:
            np.testing.assert_array_equal(result.accepts(scores), scores >= thresholds[passed][end])
            assert passed[(thresholds < result.range[0].threshold) & (thresholds >= result.range[-1].threshold)].all()


def test_units_bet_as_the_manual_says():
    """200 units of 10 alike rows, all accepted. Both bets are at their cap, where the largest unit stakes 85%."""
    bet = 0.85 / (0.8 * 10)
    low = math.sqrt(8 / (0.16 * 0.5 * 200 * 100))
    bets = np.geomspace(bet, low, 1 + round(math.log2(bet / low)))
    wealth = [np.mean((1 - 8 * bets) ** bad * (1 + 2 * bets) ** (200 - bad)) for bad in range(60)]
    most = max(bad for bad in range(60) if wealth[bad] >= 1 / DELTA)
    for bad, certified in ((most, True), (most + 1, False)):
        rows = two_scores(2_000, 10 * bad, rows=2_000) | {"thresholds": [1], "target_units": np.arange(2_000) // 10}
        assert certify(**rows).certified == certified


def test_the_floor_of_units():
    """200 units of 10 rows, each accepted or rejected whole."""
    high, low = math.sqrt(8 / (0.25 * 2_000)), math.sqrt(8 / (0.25 * 20_000))
    bets = np.geomspace(high, low, 1 + round(math.log2(high / low)))
    least = next(k for k in range(100, 200) if np.mean((1 + 5 * bets) ** k * (1 - 5 * bets) ** (200 - k)) >= 1 / DELTA)
    for accepted, certified in ((least, True), (least - 1, False)):
        rows = two_scores(10 * accepted, 0, rows=2_000) | {"thresholds": [1], "target_units": np.arange(2_000) // 10}
        assert certify(**rows).certified == certified
