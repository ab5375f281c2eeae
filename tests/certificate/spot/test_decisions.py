"""Each decision of a spot check, one label or one row either side of its boundary, against plain arithmetic."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from floorcert import SpotCheck, spot_check
from floorcert.certificate.spot import bets
from floorcert.certificate.spot.stages import Stage

ALPHA, DELTA = 0.1, 0.05
TIED = np.zeros(6_000)


def fixed_wealth(payouts):
    return sum(w * math.prod(1 - s + s * y for y in payouts) for s, w in zip(bets.STAKES, bets.WEIGHTS, strict=True))


def traffic_goal(aside, delta=DELTA):
    miss = delta * 5 / math.sqrt(aside)
    return (1 - miss) / (delta - miss)


def feed(check, losses):
    """Hand in these losses one at a time, and return how many it took to settle the check."""
    for count, loss in enumerate(losses, 1):
        check.add(check.next_round(1), [loss])
        if check.settled:
            return count
    return None


def test_the_weights_are_a_wealth_of_one():
    for alpha, beta, budget in product([0.01, 0.1, 0.6], [0.05, 0.5, 0.99], [None, 1, 60, 200, 10**6]):
        purse = bets.Purse.opening(alpha, beta, 20, budget)
        assert purse.fixed.sum() + purse.aimed == pytest.approx(1, abs=1e-12)
        assert min(purse.fixed.min(), purse.aimed) >= 0
    assert 0 < bets.STAKES.min() < bets.STAKES.max() <= 1


@pytest.mark.parametrize("first", [[], [1], [1, 0, 0, 0, 1], [0.5, 0.25, 0.9]])
def test_traffic_passes_at_the_label_that_reaches_the_goal(first):
    check, losses = SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, seed=0), first + [0] * 300
    payouts, goal = [(1 - loss) / (1 - ALPHA) for loss in losses], traffic_goal(check.search.design.aside)
    assert feed(check, losses) == next(n for n in range(300) if fixed_wealth(payouts[:n]) >= goal)
    assert check.result().certified


@pytest.mark.parametrize("first", [[], [1, 1], [0.3]])
def test_rows_pass_sooner_by_what_the_labels_leave_to_the_rest(first):
    check, losses = SpotCheck(scores=TIED[:300], alpha=ALPHA, beta=0.6, scope="rows", seed=0), first + [0] * 200
    payouts = [(1 - loss) / (1 - (30 - sum(losses[:i])) / (300 - i)) for i, loss in enumerate(losses)]
    assert feed(check, losses) == next(n for n in range(200) if fixed_wealth(payouts[:n]) >= 1 / DELTA)


@pytest.mark.parametrize(
    ("scope", "budget", "first"), [("traffic", 150, [1, 0, 1]), ("rows", 150, [1]), ("traffic", 55, [])]
)
def test_a_budget_passes_at_the_label_that_reaches_the_goal(scope, budget, first):
    check = SpotCheck(scores=TIED[:3_000], alpha=ALPHA, beta=0.6, scope=scope, budget=budget, seed=0)
    goal, losses = 1 / DELTA if scope == "rows" else traffic_goal(check.search.design.aside), first + [0] * 200
    all_in = min(max(goal * 0.9 ** (budget / (1 - math.log(0.6))) - 0.15, 0), 0.35)
    aimed, payouts = 0.95 - all_in, []
    while aimed + 0.05 * fixed_wealth(payouts) + all_in * math.prod(payouts) < goal:
        i = len(payouts)
        mean, left = ALPHA, max(0.95 * budget - i, 1)
        if scope == "rows":
            mean, left = (300 - sum(losses[:i])) / (3_000 - i), left * (3_000 - i) / (3_000 - 0.95 * budget)
        payouts.append((1 - losses[i]) / (1 - mean))
        aimed *= 1 + min(math.sqrt(1.75 * math.log(goal / aimed) * 9 / left), 0.99) * (payouts[-1] - 1)
    assert feed(check, losses) == len(payouts) < budget
    assert check.result().certified


def test_it_is_shown_unsafe_at_the_loss_that_reaches_one_over_delta():
    check, losses = SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, seed=0), [0, 0, 1] * 40
    stakes = np.minimum(bets.EXCESSES / 9, 0.9)
    wealth = np.cumprod([1 - stakes + stakes * loss / ALPHA for loss in losses], axis=0).mean(axis=1)
    assert feed(check, losses) == np.argmax(wealth >= 1 / DELTA) + 1
    assert check.result().reason == "frontier-below-floor"


@pytest.mark.parametrize("hinted", [False, True])
@pytest.mark.parametrize(("rows", "alpha", "most"), [(100, 0.29, 29), (100, 0.07, 7), (30, 0.1, 3), (9, 0.1, 0)])
def test_a_whole_pool_is_settled_at_its_last_allowed_loss(rows, alpha, most, hinted):
    for wrong, seed in product((most, most + 1), range(3)):
        losses, hints = np.arange(rows) < wrong, np.arange(rows) % 2 if hinted else None
        options = {"alpha": alpha, "beta": 0.9, "delta": 1e-6, "scope": "rows", "seed": seed, "hints": hints}
        result = spot_check(scores=TIED[:rows], label=losses.__getitem__, **options)
        assert result.reason == ("certified" if wrong == most else "frontier-below-floor")


@pytest.mark.parametrize(("rows", "beta"), [(300, 0.5), (3_000, 0.6), (30_000, 0.2), (900_000, 0.9)])
def test_the_first_threshold_accepts_the_least_count_that_shows_the_floor(rows, beta):
    design = SpotCheck(scores=np.arange(rows), alpha=ALPHA, beta=beta, seed=0).search.design
    aside = np.setdiff1d(np.arange(rows), design.rows)
    count, miss = np.count_nonzero(aside >= design.thresholds[0]), (DELTA - design.risk_delta) / (1 - design.risk_delta)
    assert len(aside) + len(design.rows) == rows
    assert rows // 3 <= len(aside) == design.aside <= 2 * rows / 3
    assert miss == pytest.approx(DELTA * np.clip(5 / math.sqrt(len(aside)), 0.01, 0.25))
    assert binom.sf(count - 1, len(aside), beta) <= miss < binom.sf(count - 2, len(aside), beta)
    assert design.thresholds[-1] == aside.min()


@pytest.mark.parametrize(("beta", "count"), [(0.07, 7), (0.0701, 8), (0.29, 29), (0.999, 100)])
def test_the_floor_of_the_rows_themselves_is_exact(beta, count):
    result = spot_check(scores=np.arange(100), label=np.zeros_like, alpha=0.5, beta=beta, scope="rows", seed=0)
    assert result.range[0].coverage == count / 100
    assert np.count_nonzero(np.arange(100) >= result.range[0].threshold) == count


def test_the_runs_share_delta_and_no_more():
    for scores in (np.arange(5_000), np.arange(5_000) % 3, TIED):
        design = SpotCheck(scores=scores, alpha=ALPHA, beta=0.5, seed=0).search.design
        assert sum(1 / goal for _, goal in design.runs()) == pytest.approx(design.risk_delta, rel=1e-12)
        assert design.runs()[0][0] == 0
        assert design.runs()[-1][0] == len(design.thresholds) - 1


def test_going_on_from_a_refusal_has_a_tenth_of_delta_and_ignores_later_options():
    def passes(labels, **options):
        bought = np.where(np.arange(len(TIED)) < labels, 0, np.nan)
        return SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, after_certify=bought, seed=0, **options)

    goal = traffic_goal(passes(80).search.design.aside, DELTA / 10)
    needed = next(n for n in range(300) if fixed_wealth([1 / 0.9] * n) >= goal)
    for options in ({}, {"budget": 100}, {"hints": np.arange(len(TIED)) % 2}):
        assert [passes(labels, **options).result().certified for labels in (needed - 1, needed)] == [False, True]


def walk_over(scope, rows, budget, alpha=0.3):
    check = SpotCheck(scores=TIED[:rows], alpha=alpha, beta=0.3, delta=0.3, scope=scope, budget=budget, seed=1)
    check.next_round(10)
    return check.search.head, check.search.stream.draws, rows


def leg(walk, draws, rows, losses):
    known = np.full(rows, np.nan)
    known[draws.rows[: len(losses)]] = losses
    return walk.leg(draws, np.arange(len(losses)), known, 1.0)


@pytest.mark.parametrize("budget", [None, 6, 30])
def test_at_a_risk_of_alpha_both_wealths_average_one_over_all_outcomes(budget):
    outcomes = list(product([0, 1], repeat=9))
    chances = {
        "traffic": [0.3 ** sum(own) * 0.7 ** (9 - sum(own)) for own in outcomes],
        "rows": [math.comb(31, 12 - sum(own)) / math.comb(40, 12) for own in outcomes],
    }
    for scope, chance in chances.items():
        start = walk_over(scope, 40 if scope == "rows" else 100, budget)
        legs = [leg(*start, own) for own in outcomes]
        assert np.dot(chance, [own.backing for own in legs]) == pytest.approx(np.ones(9), abs=1e-7)
        assert np.dot(chance, [own.opposing for own in legs]) == pytest.approx(np.ones(9), abs=1e-9)


LOSSES = st.lists(st.sampled_from([0, 0, 0, 0.2, 0.6, 1]), min_size=12, max_size=12)


@given(LOSSES, LOSSES, st.sampled_from(["traffic", "rows"]), st.sampled_from([None, 5, 10, 25]))
def test_higher_losses_never_help(losses, others, scope, budget):
    start = walk_over(scope, 60, budget)
    low, high = (leg(*start, own) for own in (losses, np.maximum(losses, others)))
    reached = [np.minimum(np.maximum.accumulate(own.backing), start[0].goal) for own in (low, high)]
    assert (reached[0] >= reached[1] - 1e-12).all()
    assert (low.opposing <= high.opposing + 1e-12).all()


def test_a_draw_with_a_hint_is_charged_its_loss_on_average_and_never_past_the_limits():
    hints = np.arange(6_000) % 2
    search = SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, hints=hints, seed=0).search
    chance, allowance = (0.25, 0.5), (0.05, 0.6)
    search.follow(Stage(2_000, chance, allowance, 0.3, 0.4, 1.7))
    draws, places = search.stream.draws, np.arange(2_000)
    for level, loss in product((0, 1), (Fraction(0), Fraction(1, 4), Fraction(1))):
        own, charges = hints[draws.rows] == level, draws.charges(places, np.full(6_000, float(loss)), 1.0)
        labelled = search.design.uniforms[places] < chance[level]
        assert charges[own & ~labelled] == pytest.approx(allowance[level])
        assert charges[own & labelled] == pytest.approx((loss - (1 - chance[level]) * allowance[level]) / chance[level])
    assert (draws.least[0], draws.most[0]) == pytest.approx((0.6 - 0.6 / 0.5, 0.05 + 0.95 / 0.25))
    assert 0 < min(draws.backing.min(), draws.opposing.min()) <= max(draws.backing.max(), draws.opposing.max()) <= 1


def test_a_row_that_is_drawn_again_is_charged_its_loss_and_needs_no_new_label():
    search = SpotCheck(scores=TIED[:40], alpha=ALPHA, beta=0.6, hints=np.arange(40) % 2, scope="rows", seed=0).search
    for end in (150, 400):
        search.follow(Stage(end, (0.2, 0.2), (0.1, 0.1), 0.2, 0.4, 1))
    draws, bought = search.stream.draws, set()
    for row, uniform, weight, fresh in zip(draws.rows, search.design.uniforms, draws.weight, draws.fresh, strict=False):
        assert (weight, fresh) == ((1, False) if row in bought else (5, True) if uniform < 0.2 else (0, False))
        bought |= {row} if fresh else set()
    assert len(bought) > 30


def test_a_missing_label_counts_as_a_loss_for_a_certificate_and_as_none_against_one():
    needed = feed(SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, seed=0), [1] + [0] * 200)
    for labels in (needed - 1, needed):
        check = SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, seed=0)
        rows = check.next_round(labels)
        check.add(rows[1:], np.zeros(labels - 1))
        assert check.result().certified == (labels == needed)
    check = SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, seed=0)
    rows = check.next_round(100)
    check.add(rows[-2:], [1, 1])
    assert not check.settled
    check.add(rows[1:20], np.ones(19))
    assert check.result().reason == "frontier-below-floor"


def test_nothing_past_a_threshold_that_has_not_passed_is_certified_by_its_run():
    scores = np.repeat([3, 2, 1, 0], [500, 10, 20, 470])
    losses = np.isin(np.arange(1_000), np.arange(455, 510))  # 45 in the first 500, and 55 in the first 510
    check = SpotCheck(scores=scores, alpha=ALPHA, beta=0.5, delta=1e-6, scope="rows", budget=520, seed=0)
    assert [policy.coverage for policy in check.run(losses.__getitem__).range] == [0.5]
    check.budget = 1_000
    assert [policy.coverage for policy in check.run(losses.__getitem__).range] == [0.5, 1]


@pytest.mark.parametrize("hinted", [False, True])
@pytest.mark.parametrize("wrong", [10, 11])
def test_part_of_a_pool_is_settled_at_its_last_allowed_loss_though_the_stream_runs_out(wrong, hinted, monkeypatch):
    monkeypatch.setattr("floorcert.certificate.spot.design.DRAWS", 0)
    place = np.arange(200)
    losses, hints = (place < wrong) | (place >= 100), place % 2 if hinted else None
    options = {"alpha": ALPHA, "beta": 0.5, "delta": 1e-9, "scope": "rows", "hints": hints, "seed": 0}
    check = SpotCheck(scores=1.0 * (place < 100), **options)
    assert check.run(losses.__getitem__).certified == (wrong == 10)
    if wrong == 10:
        assert sorted(check.asked) == list(range(100))


def test_the_first_run_climbs_to_the_last_rung():
    check = SpotCheck(scores=np.arange(1_000), alpha=ALPHA, beta=0.9, budget=500, scope="rows", seed=0)
    check.run(np.zeros_like)
    assert [walk.rung for walk in check.search.runs[0] if walk.passed] == list(range(11))


def test_a_threshold_that_was_shown_unsafe_stays_so():
    check = SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, seed=0)
    rows = check.next_round(23)
    check.add(rows[:3], np.ones(3))
    assert check.result().reason == "frontier-below-floor"
    check.add(rows[3:13], np.zeros(10))
    check.add(rows[13:], np.zeros(10))
    assert check.result().reason == "frontier-below-floor"


def test_with_hints_both_bets_are_fair_at_a_mean_charge_of_alpha():
    search = SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, hints=np.arange(6_000) % 2, seed=0).search
    search.follow(Stage(30, (0.25, 0.5), (0.05, 0.6), 0.3, 0.4, 1.7))
    draws, places, losses = search.stream.draws, np.arange(30), 1.0 * (np.arange(6_000) % 3 == 0)
    excess, walked = draws.charges(places, losses, 1.0)[:, None] - ALPHA, search.head.leg(draws, places, losses, 1.0)
    assert walked.backing == pytest.approx(np.cumprod(1 - draws.backing * excess / (3.85 - ALPHA), 0) @ bets.WEIGHTS)
    assert walked.opposing == pytest.approx(np.cumprod(1 + draws.opposing * excess / (ALPHA + 0.6), 0).mean(axis=1))


def test_progress_is_the_log_of_the_wealth_over_that_of_the_goal():
    check, losses = SpotCheck(scores=TIED, alpha=ALPHA, beta=0.6, seed=0), [0, 1] + [0] * 28
    feed(check, losses)
    wealths = [fixed_wealth([(1 - loss) / (1 - ALPHA) for loss in losses[:n]]) for n in range(31)]
    labels, path = check.search.head.path(check.search.stream.draws, check.search.losses, 1.0)
    assert (labels.tolist(), path.tolist()) == (list(range(31)), pytest.approx(wealths))
    assert check.progress == pytest.approx(math.log(wealths[-1], traffic_goal(check.search.design.aside)))


def test_a_tight_budget_puts_some_wealth_all_in():
    assert bets.Purse.opening(ALPHA, 1 / math.e, 20, 80).fixed[-1] == pytest.approx(20 * 0.9**40 - 0.15)


def test_each_row_that_is_added_joins_the_end_of_the_stream_once():
    check = SpotCheck(scores=TIED[:300], alpha=ALPHA, beta=0.6, seed=0)
    before = check.search.design.rows.tolist()
    check.extend(TIED[:50])
    after = check.search.design.rows.tolist()
    assert (after[:-50], sorted(after[-50:])) == (before, list(range(300, 350)))


@pytest.mark.parametrize(("rows", "aside"), [(3_000, 1_000), (10_000, 5_368), (30_000, 20_000)])
def test_the_rows_set_aside_are_those_that_stored_checks_were_made_with(rows, aside):
    """The share is rows / (rows + 12 × 16 ln(20) × 9 / 0.6), kept from one third to two."""
    assert SpotCheck(scores=np.zeros(rows), alpha=ALPHA, beta=0.6, seed=0).search.design.aside == aside
