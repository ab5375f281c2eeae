"""Each decision of `certify`, one count either side of its boundary, against the manual's definitions worked out with SciPy."""

import math

import numpy as np
import pytest
from scipy import stats

from floorcert import certify
from floorcert.counts import Labelled, Setting, Unlabelled, labelled, stratified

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
    marked, rows = ~np.isnan(losses), len(scores)
    later = [floor for floor in (0.1, 0.3, 0.6, 0.9) if floor >= beta + 0.05]
    runs = {beta: main_levels(0.93 * SPENT, marked.sum(), rows)}
    runs |= {floor: np.array([0.05, 0.05, 0.9]) * 0.07 * SPENT / len(later) for floor in later}
    runs = [(stats.binom.ppf(u, rows, floor), floor_count(rows, floor, f), r) for floor, (u, f, r) in runs.items()]
    thresholds = np.unique(scores[scores >= scores[marked].min()])[::-1]
    accepted = scores >= thresholds[:, None]
    p = stats.binom.cdf(accepted @ np.nan_to_num(losses), accepted @ (1 * marked), ALPHA)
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
    losses = 1.0 * (
        rng.random(1_500)
        < 0.1 + 0.25 * (1 - scores) + 0.12 * np.cos(rng.uniform(4, 12) * (1 - scores) + rng.uniform(0, 6))
    )
    losses[1_200:] = np.nan
    thresholds, passed = every_score(scores, losses, beta)
    bins = np.unique(-scores, return_inverse=True)[1]
    rows, labels, lost = (
        np.bincount(bins, own)[None] for own in (np.ones(1_500), ~np.isnan(losses), np.nan_to_num(losses))
    )
    setting = Setting(ALPHA, beta, SPENT, math.inf, np.unique(bins), np.unique(bins))
    [in_studies] = labelled.certified(Labelled(1_200, labels, lost, lost), Unlabelled(1_500, rows), setting)
    assert np.flatnonzero(in_studies).tolist() == np.flatnonzero(passed).tolist()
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


def unit_wealth(gains, sizes, rate, share=1):
    high, low = (
        min(math.sqrt(8 / (rate * (1 - rate) * share * (sizes**k).sum())), 0.85 / (1 - rate) / sizes.max())
        for k in (1, 2)
    )
    return np.mean([np.prod(1 + bet * gains) for bet in np.geomspace(high, low, 1 + round(math.log2(high / low)))])


@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize("seed", range(16))
def test_units_give_what_testing_every_score_would(seed, given):
    """At a floor of 0.86 there is one run, and its risk is highest among the gates."""
    rng, units = np.random.default_rng(seed), np.random.default_rng(seed).integers(400, size=1_500)
    scores, sizes = rng.integers(100, size=1_500), np.bincount(units)
    losses = 1.0 * (rng.random(1_500) < np.where(scores > 15, 0.175, 0))
    start, floor, level = main_levels(DELTA, 1, 1)
    masks, passed = [scores >= threshold for threshold in range(99, -1, -1)], []
    short = [unit_wealth(0.86 * sizes - np.bincount(units, mask), sizes, 0.86) >= 1 / start for mask in masks]
    for index in range(sum(short) - 1, 100):
        if unit_wealth(np.bincount(units, masks[index] * (ALPHA - losses)), sizes, ALPHA, 0.86) < 1 / level:
            break
        if unit_wealth(np.bincount(units, masks[index]) - 0.86 * sizes, sizes, 1 - 0.86) >= 1 / floor:
            passed.append(masks[index].mean())
    rows = {
        "target_scores": scores,
        "target_losses": losses,
        "target_units": units,
        "thresholds": range(100) if given else None,
    }
    result = certify(**rows, alpha=ALPHA, beta=0.86, delta=DELTA)
    assert [policy.coverage for policy in result.range[:1] + result.range[-1:]] == passed[:1] + passed[-1:]


def test_too_few_units_cannot_show_a_floor():
    rows = {"target_scores": np.ones(300), "target_losses": np.zeros(300), "target_units": np.arange(300) // 10}
    assert [certify(**rows, alpha=0.5, beta=beta, thresholds=[1]).certified for beta in (0.5, 0.99)] == [True, False]


def test_whole_units_may_be_labelled_though_their_scores_cluster():
    units = np.arange(40_000) // 100
    scores = np.random.default_rng(0).random(400)[units]
    rows = {"target_scores": scores, "target_losses": np.where(units < 200, 0, np.nan), "alpha": ALPHA}
    assert certify(**rows, beta=BETA).reason == "labels-not-random"
    assert certify(**rows, beta=BETA, target_units=units)
    assert certify(**rows, target_units=units).beta > 0.9


def test_rows_below_the_lowest_label_count_as_losses():
    """A tenth of the top 2,000 rows is labelled, so the 200 rows below stand for 20 wrong labels."""
    most = most_losses(220, SPENT) - 20
    for lost, certified in ((most, True), (most + 1, False)):
        losses = np.full(2_200, np.nan)
        losses[200::10] = np.arange(200) < lost
        rows = {"target_scores": range(2_200), "target_losses": losses, "thresholds": [0]}
        assert certify(**rows, alpha=ALPHA, beta=BETA, delta=DELTA).certified == certified


def test_only_the_losses_that_it_reads_weaken_the_least_alpha():
    def least(fractional):
        losses = np.where(np.arange(400) % 50 == 7, 1.0, 0)
        losses[fractional] = 1e-9
        return certify(
            target_scores=np.repeat([3, 2, 1, 0], [190, 20, 90, 100]), target_losses=losses, beta=BETA, delta=DELTA
        ).alpha

    assert least([]) == least([399]) < least([250]) == least([0])
    assert not certify(target_scores=np.ones(100), target_losses=np.ones(100), beta=BETA)


def by_source(lost, labels=1_000):
    """One score, and so one cell."""
    source = {"source_scores": np.ones(labels), "source_losses": np.arange(labels) < lost, "assume": "covariate-shift"}
    return source | {"target_scores": np.ones(999), "delta": DELTA}


def source_p_value(lost, alpha, beta, delta):
    blocks = Labelled(1_000, *np.array([[[1_000.0]], [[lost]], [[lost]]])), Unlabelled(999, np.array([[999.0]]))
    return stratified.p_values(*blocks, Setting(alpha, beta, delta, math.inf, np.zeros(1, int), np.zeros(1, int)))[0, 0]


def test_the_risk_of_source_labels():
    most = max(lost for lost in range(200) if source_p_value(lost, ALPHA, BETA, SPENT) <= SPENT)
    assert [certify(**by_source(lost), alpha=ALPHA, beta=BETA).certified for lost in (most, most + 1)] == [True, False]
    least, level = certify(**by_source(100), beta=BETA).alpha, main_levels(DELTA, 1_000, 999)[2]
    assert source_p_value(100, least, BETA, DELTA) <= level < source_p_value(100, least / 1.02, BETA, DELTA)
    assert certify(**by_source(100), beta=BETA, drift=0.05).alpha == pytest.approx(least + 0.05, abs=0.003)
    # With no floor, every run reaches the one policy, and they have 81% of δ between them.
    most = max(lost for lost in range(200) if source_p_value(lost, ALPHA, 0.35, DELTA) <= 0.81 * DELTA)
    assert [certify(**by_source(lost), alpha=ALPHA).certified for lost in (most, most + 1)] == [True, False]


def test_target_labels_test_the_assumption_with_its_drift():
    rows = by_source(50) | {"target_losses": np.arange(999) < 90, "alpha": ALPHA, "beta": BETA}
    assert [certify(**rows, drift=drift).reason for drift in (0, 0.04)] == ["assumption-contradicted", "certified"]


@pytest.mark.parametrize("assume", [False, True])
def test_the_labels_that_a_refusal_asks_for_would_do(assume):
    def result(labels):
        losses = np.arange(labels) % 20 < 3
        rows = {"source_scores": np.ones(labels), "source_losses": losses, "assume": "covariate-shift"}
        rows = rows if assume else {"target_losses": np.append(losses, np.full(5_000 - labels, np.nan))}
        return certify(**rows, target_scores=np.ones(5_000), alpha=ALPHA, beta=BETA)

    asked = int(result(60).advice[1].split("about ")[1].split()[0])
    assert [result(round(asked * factor / 20) * 20).certified for factor in (0.7, 1.2)] == [False, True]


def test_the_target_rows_that_a_refusal_asks_for_would_do():
    def result(rows):
        source = {
            "source_scores": np.arange(4_000) % 2,
            "source_losses": 1 - np.arange(4_000) % 2,
            "assume": "covariate-shift",
        }
        return certify(**source, target_scores=np.arange(rows) % 20 < 11, alpha=ALPHA, beta=BETA)

    assert result(100).reason == "floor-starved"
    asked = int(result(100).advice[1].split("about ")[1].split()[0])
    assert [result(round(asked * factor / 20) * 20).certified for factor in (0.8, 1.1)] == [False, True]


def test_the_estimates_under_the_assumption():
    """Score 3 has no source row, and score 2 has one."""
    source = {"source_scores": [2] + [1] * 9, "source_losses": [1] + [0] * 9, "assume": "covariate-shift"}
    result = certify(**source, target_scores=[3] * 2 + [2] * 2 + [1] * 6, alpha=0.3, beta=BETA)
    assert [(own.coverage, own.risk) for own in result.curve] == [(0.4, 1), (1, 0.25)]
    assert "20% of accepted target rows" in str(result.advice)
