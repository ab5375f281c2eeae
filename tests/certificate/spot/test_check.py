"""`spot_check` and `SpotCheck` as users call them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import floorcert
from floorcert import Certificate, InputError, SpotCheck, spot_check
from floorcert.certificate.promise import Promise
from floorcert.certificate.scenario import Scenario
from floorcert.certificate.spot.cost import expected_labels

PROMISE = {"alpha": 0.1, "beta": 0.6}
STORED = Path(__file__).parent / "stored"


def pool(rows=8_000, seed=0, base=0.02):
    state = np.random.RandomState(seed)
    place = state.random_sample(rows)
    losses = (state.random_sample(rows) < base + 0.2 * place**2).astype(float)
    return (1 - place).round(4), losses, (state.random_sample(rows) < np.where(losses, 0.85, 0.03)).astype(float)


SCORES, LOSSES, JUDGE = pool()


def started(**options):
    return SpotCheck(**{"scores": SCORES, "seed": 1} | PROMISE | options)


@pytest.mark.parametrize("scope", ["traffic", "rows"])
@pytest.mark.parametrize("hints", [None, JUDGE], ids=["plain", "hinted"])
@pytest.mark.parametrize("budget", [None, 400])
def test_it_asks_for_no_row_twice_and_counts_what_it_asked(scope, hints, budget):
    asked = []

    def label(positions):
        asked.extend(positions)
        return LOSSES[positions]

    result = spot_check(scores=SCORES, label=label, scope=scope, hints=hints, budget=budget, seed=1, **PROMISE)
    assert result.target_labels == len(asked) == len(set(asked)) <= (budget or 400)
    assert (result.certified, result.scope, result.seed) == (True, scope, 1)
    assert result.accepts(SCORES).mean() >= (0.7 if budget else 0.6)
    assert LOSSES[result.accepts(SCORES)].mean() <= 0.1
    if hints is None and not budget:
        assert result.range[0].risk == pytest.approx(LOSSES[asked].mean())
    assert Certificate.from_dict(result.to_dict()) == result


def test_with_no_hints_neither_the_size_of_rounds_nor_the_order_of_labels_changes_when_it_passes():
    checks = [started(seed=2) for _ in range(3)]
    for check, size in zip(checks, (None, 7, 500), strict=True):
        while len(rows := check.next_round(size)):
            for part in np.array_split(rows[::-1], 3):
                check.add(part, LOSSES[part])
    paths = [own.search.certified[0].path(own.search.stream.draws, own.search.losses, 1.0)[1] for own in checks]
    assert paths[1][: len(paths[0]) - 3] == pytest.approx(paths[0][:-3])
    assert paths[2][: len(paths[0])] == pytest.approx(paths[0])


def test_a_round_is_the_same_until_it_is_answered():
    check = started(hints=JUDGE, budget=300)
    rows = check.next_round(120)
    assert len(rows) == 120
    assert check.next_round(120).tolist() == rows.tolist() == check.waiting.tolist()
    assert (check.labels_needed, check.progress, check.result().reason) == (300, 0, "risk-starved")


def test_a_few_large_rounds_spend_a_budget_nearly_as_well():
    check, rounds = started(budget=400), 0
    while len(rows := check.next_round(100)):
        check.add(rows, LOSSES[rows])
        rounds += 1
    assert rounds <= 5
    assert check.result().range[-1].coverage >= started(budget=400).run(LOSSES.__getitem__).range[-1].coverage - 0.05


def test_it_goes_on_past_a_budget_and_past_a_first_certificate():
    check = started(budget=20)
    refusal = check.run(LOSSES.__getitem__)
    assert (refusal.reason, refusal.target_labels, check.labels_needed) == ("risk-starved", 20, 0)
    assert "Raise `budget`" in refusal.advice[0]
    check.budget = None
    first = check.run(LOSSES.__getitem__)
    check.budget = 1_500
    assert check.run(LOSSES.__getitem__).threshold < first.threshold


def test_a_pool_that_runs_out_takes_more_rows():
    check = SpotCheck(scores=SCORES[:150], hints=JUDGE[:150], seed=3, **PROMISE)
    assert "run out" in check.run(LOSSES.__getitem__).explanation
    check.extend(SCORES[150:4_000], JUDGE[150:4_000])
    check.extend(SCORES[4_000:])
    assert check.run(LOSSES.__getitem__).certified
    assert check.result().target_rows == len(SCORES)


def test_too_few_rows_for_the_floor_cost_no_label():
    for scores in (SCORES[:2], SCORES[:20], np.where(SCORES > 0.5, SCORES, -np.inf)):
        result = spot_check(scores=scores, label=pytest.fail, hints=JUDGE[: len(scores)], **PROMISE)
        assert (result.reason, result.target_labels) == ("floor-starved", 0)


def test_a_later_start_certifies_where_the_most_confident_rows_are_bad():
    losses = (SCORES > 0.97).astype(float)
    result = spot_check(scores=SCORES, label=losses.__getitem__, alpha=0.1, beta=0.04, seed=0)
    assert result.range[0].coverage > 0.6


def test_low_scores_can_be_the_confident_ones():
    high, low = (
        spot_check(scores=sign * SCORES, label=LOSSES.__getitem__, lower_is_better=sign < 0, seed=0, **PROMISE)
        for sign in (1, -1)
    )
    assert (low.threshold, low.accept) == (-high.threshold, "score <= threshold")


@pytest.mark.parametrize("scope", ["traffic", "rows"])
def test_a_threshold_accepts_the_same_rows_at_either_precision(scope):
    result = spot_check(scores=SCORES.round(1), label=LOSSES.__getitem__, scope=scope, seed=0, **PROMISE)
    narrow = SCORES.round(1).astype(np.float32)
    assert np.array_equal(narrow.astype(float) >= result.threshold, SCORES.round(1) >= result.threshold)


def test_source_labels_give_hints_that_follow_their_losses():
    source, losses, _ = pool(seed=1)
    hints = started(source_scores=source, source_losses=losses).search.hints
    assert [hints[SCORES > 0.8].mean(), hints[SCORES < 0.2].mean()] == pytest.approx([0.023, 0.183], abs=0.02)


def test_a_good_judge_saves_labels_and_a_useless_one_costs_few():
    def mean_labels(hints):
        pools = (pool(20_000, seed, 0.04) for seed in range(40))
        return np.mean(
            [
                spot_check(scores=s, label=loss.__getitem__, hints=hints(judge), seed=5, **PROMISE).target_labels
                for s, loss, judge in pools
            ]
        )

    plain = mean_labels(lambda _: None)
    assert mean_labels(lambda judge: judge) < 0.7 * plain
    assert mean_labels(lambda judge: judge[::-1]) < 1.4 * plain
    assert plain == pytest.approx(expected_labels(Scenario.guessed(Promise(0.1, 0.6, 0.05), 0.065, 1), 20_000), rel=0.3)


def test_the_expected_cost_is_none_out_of_reach():
    promise = Promise(0.1, 0.6, 0.05)
    assert expected_labels(Scenario.guessed(promise, 0.1, 1)) is None
    assert expected_labels(Scenario.guessed(promise, 0.06, 1), rows=400) is None


def test_the_higher_of_two_labels_counts_until_one_is_a_correction():
    check = started()
    row, ledger = check.next_round(5)[:1], check.search.ledger
    steps = [(np.nan, False, 1), (0, False, 0), (np.nan, False, 0), (1, False, 1), (0, False, 1), (0.5, False, 1)]
    steps += [(0, True, 0), (1, False, 0), (0, True, 0), (0.25, False, 0.25)]
    for loss, correction, counted in steps:
        check.add(row, [loss], correction=correction)
        assert ledger.losses[row] == counted
    assert [entry.loss for entry in ledger.entries] == [None, 0, 1, 0.5, 0, 0.25]
    assert "different labels count with the highest: 1" in " ".join(check.result().advice)


def test_a_label_ends_a_skip_and_a_correction_that_changes_nothing_ends_a_dispute():
    check = started()
    row, ledger = check.next_round(5)[:1], check.search.ledger
    for loss, correction, skipped, disputed in [
        (np.nan, False, 1, 0),
        (0, False, 0, 0),
        (1, False, 0, 1),
        (1, True, 0, 0),
    ]:
        check.add(row, [loss], correction=correction)
        assert (list(ledger.skipped), ledger.disputed) == (row.tolist() * skipped, row.tolist() * disputed)


def test_a_label_that_turns_out_a_loss_withdraws_the_certificate():
    check = started()
    assert check.run(np.zeros_like)
    check.add(list(check.asked)[:1], [1])
    assert not check.result()


def test_rows_that_cannot_be_labelled_count_as_losses():
    skipped = started(seed=2).run(lambda rows: np.where(LOSSES[rows], np.nan, 0))
    assert (skipped.range, skipped.target_labels) == (
        (full := started(seed=2).run(LOSSES.__getitem__)).range,
        full.target_labels,
    )
    assert "could not be labelled" in skipped.advice[-1]


def test_the_call_that_a_refusal_advises_runs_to_a_certificate():
    sample = np.where(np.arange(len(SCORES)) < 60, LOSSES, np.nan)
    refusal = floorcert.certify(target_scores=SCORES, target_losses=sample, **PROMISE)
    [call] = [item.splitlines()[1] for item in refusal.advice if "\n" in item]
    asked = []
    names = {"target_scores": SCORES, "target_losses": sample, "label": lambda rows: asked.extend(rows) or LOSSES[rows]}
    result = eval(call.replace(")", ", seed=0)"), names | {"floorcert": floorcert})
    assert (result.certified, result.delta, result.target_labels) == (True, 0.05, 60 + len(asked))
    assert min(asked) >= 60


def test_labels_from_the_top_scores_vouch_for_nothing_below_them():
    top = np.where((SCORES > 0.3) & (np.arange(len(SCORES)) < 400), 0, np.nan)
    result = started(after_certify=top, budget=2_000).run(np.zeros_like)
    assert 0.3 < result.threshold < 0.32
    assert started(after_certify=top, beta=0.8).result().reason == "labels-not-random"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"beta": None}, "beta is None"),
        ({"scope": None}, "scope is"),
        ({"budget": 0}, "budget is 0"),
        ({"hints": 2 * JUDGE}, "from 0 to 1"),
        ({"hints": JUDGE[1:]}, "for each of the 8,000 rows"),
        ({"scores": pd.Series(SCORES), "hints": pd.Series(JUDGE)[::-1]}, "different indexes"),
        ({"hints": JUDGE, "source_scores": SCORES}, "not both"),
        ({"source_scores": SCORES}, "needs both"),
        ({"source_scores": SCORES, "source_losses": LOSSES}, "separate samples"),
        ({"after_certify": np.where(SCORES % 0.5 < 0.1, 0, np.nan)}, "not a uniformly random"),
        ({"after_certify": LOSSES, "scope": "rows"}, "scope is 'traffic'"),
        ({"label": LOSSES}, "must be a function"),
        ({"label": lambda rows: 0}, "a loss for each"),
        ({"label": lambda rows: rows + 2}, "from 0 to 1"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(InputError, match=message):
        spot_check(**{"scores": SCORES, "label": np.zeros_like} | PROMISE | options)


def test_labels_are_taken_whole_or_not_at_all():
    check = started()
    rows = check.next_round(3)
    for positions, losses in (([*rows, -1], [0] * 4), (rows, [0, 0]), (rows * 1.0, [0] * 3), (rows, [0, 0, 2])):
        with pytest.raises(InputError):
            check.add(positions, losses)
    assert len(check.waiting) == 3


@pytest.mark.parametrize(
    "options",
    [
        {"budget": 200},
        {"hints": JUDGE, "scope": "rows", "lower_is_better": True, "scores": -SCORES},
        {"after_certify": np.where(np.arange(len(SCORES)) < 40, LOSSES, np.nan)},
    ],
)
def test_a_check_that_is_stored_after_every_round_ends_as_one_that_never_is(options, tmp_path):
    live = started(**options)
    started(**options).save(tmp_path)
    while len(rows := live.next_round(40)):
        stored = SpotCheck.load(tmp_path)
        assert stored.next_round(40).tolist() == rows.tolist()
        for check in (live, stored):
            check.add(rows, LOSSES[rows])
        stored.save(tmp_path)
    assert SpotCheck.load(tmp_path).result() == live.result()


def test_storing_never_loses_labels(tmp_path):
    first = started()
    rows = first.next_round(10)
    first.save(tmp_path / "check")
    second = SpotCheck.load(tmp_path / "check")
    first.add(rows[:5], np.zeros(5))
    second.add(rows[5:], np.zeros(5))
    first.save(tmp_path / "check")
    for other in (second, started(), started(seed=2)):
        with pytest.raises(InputError, match="another check, or labels that this one lacks"):
            other.save(tmp_path / "check")
    with pytest.raises(InputError, match="not an empty folder"):
        first.save(tmp_path)
    assert len(SpotCheck.load(tmp_path / "check").waiting) == 5


@pytest.mark.parametrize("name", ["traffic", "rows"])
def test_checks_stored_in_format_1_replay_to_their_certificates(name):
    replayed, stored = SpotCheck.load(STORED / name).result(), Certificate.load(STORED / name / "certificate.json")
    assert [own.threshold for own in replayed.range] == [own.threshold for own in stored.range]
    assert [own.risk for own in replayed.range] == pytest.approx([own.risk for own in stored.range])
    assert (replayed.certified, replayed.digest) == (True, stored.digest)


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("check.json", lambda old: old.replace(b'"loss": 1.0', b'"loss": 0.0'), "edited or damaged"),
        ("check.json", lambda old: old[:100], "damaged"),
        ("check.json", lambda old: json.dumps({"format": "floorcert-spot-check/2"}).encode(), "has the format"),
        ("pool-600.npy", lambda old: old[:-8] + bytes(7) + b"1", "not the pool of this check"),
        ("pool-600.npy", lambda old: old[:200], "damaged"),
    ],
)
def test_a_damaged_folder_is_refused(file, change, message, tmp_path):
    path = shutil.copytree(STORED / "traffic", tmp_path / "check") / file
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(InputError, match=message):
        SpotCheck.load(path.parent)
