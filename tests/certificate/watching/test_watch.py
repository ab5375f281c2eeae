"""`watch`: its decision against plain arithmetic, its false alarms at the boundary, and what users give it."""

import json
import math
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

import floorcert
from floorcert import InputError, watch
from floorcert.certificate.watching import evidence, periods

CERTIFICATE = floorcert.certify(
    target_scores=np.zeros(500), target_losses=np.zeros(500), alpha=0.1, beta=0.6, thresholds=[0]
)


def wealth(trials, hits, limit, first=0):
    """The sum over all stretches that start at `first` or later, term by term."""
    total = 0
    for start, end in product(range(len(trials)), repeat=2):
        if first <= start <= end:
            n, k = sum(trials[start : end + 1]), sum(hits[start : end + 1])
            weight = 1 / math.log(math.e + start) - 1 / math.log(math.e + start + 1)
            weight *= sum(own * stop * (1 - stop) ** (end - start) for stop, own in evidence.ENDINGS.items())
            for tilt, share in zip(evidence.TILTS, evidence.TILT_WEIGHTS, strict=True):
                total += weight * share * math.exp(tilt * k - n * math.log(1 - limit + limit * math.exp(tilt)))
    return total


def batches(rows, hits):
    """Each row's batch from 1, and whether it is among that batch's hits."""
    return np.repeat(np.arange(len(hits)) + 1, rows), (np.arange(rows) < np.array(hits)[:, None]).ravel()


def test_all_the_weights_come_to_one():
    assert evidence.TILT_WEIGHTS.sum() == pytest.approx(1) == sum(evidence.ENDINGS.values())
    assert evidence.start_weights(0, 1_000).sum() == pytest.approx(1 - 1 / math.log(math.e + 1_000))
    assert min(evidence.TILTS.min(), evidence.TILT_WEIGHTS.min(), *evidence.ENDINGS.values()) > 0


def test_the_evidence_is_the_sum_over_stretches():
    trials, hits = np.array([50.0, 0, 80, 20, 300]), np.array([9, 0, 3.5, 6, 21])
    expected = [wealth(trials[:count], hits[:count], 0.1) for count in range(1, 6)]
    assert np.exp(evidence.log_evidence(trials, hits, 0.1)) == pytest.approx(expected)


@pytest.mark.parametrize("earlier", [[], [10, 12, 30]])
@pytest.mark.parametrize(("cause", "limit", "level"), [("risk", 0.1, 0.045), ("coverage", 0.4, 0.005)])
def test_the_alarm_comes_at_the_count_that_reaches_its_level(earlier, cause, limit, level):
    least = next(k for k in range(200) if wealth([200] * (len(earlier) + 1), [*earlier, k], limit) >= 1 / level)
    for last in (least - 1, least):
        batch, hit = batches(200, [*earlier, last])
        rows = {"scores": np.zeros(len(hit)), "losses": hit} if cause == "risk" else {"scores": -1.0 * hit}
        result = watch(CERTIFICATE, batches=batch, **rows)
        assert (result.cause, result.raised) == ((cause, str(batch[-1])) if last == least else (None, None))
        assert bool(result) != result.broken
        if not earlier and last < least:
            track = next(own for own in result.tracks if own.cause == cause)
            assert last < 200 * (track.detectable if cause == "risk" else 1 - track.detectable) < least + 0.3


def test_a_track_gives_the_rates_the_evidence_and_what_would_have_shown():
    batch, hit = batches(200, [10, 24, 18, 0])
    risk = watch(CERTIFICATE, scores=np.zeros(800), losses=np.where(batch < 4, hit, np.nan), batches=batch).tracks[0]
    assert (risk.counts, risk.rates) == ((200, 200, 200, 0), (0.05, 0.12, 0.09, None))
    trials, hits = [200, 200, 200, 0], [10, 24, 18, 0]
    assert risk.evidence == pytest.approx([math.log10(0.045 * wealth(trials[:k], hits[:k], 0.1)) for k in (1, 2, 3, 4)])

    def steady(rate):
        return wealth(trials, [rate * count for count in trials], 0.1)

    def sudden(rate):
        return wealth([0, 0, 200], [0, 0, 200 * rate], 0.1, first=2)

    for evidence_at, rate in ((steady, risk.detectable), (sudden, risk.detectable_latest)):
        assert evidence_at(0.997 * rate) < 1 / 0.045 <= evidence_at(rate)


@pytest.mark.parametrize(("risky", "thin", "cause"), [(1, 2, "risk"), (2, 1, "coverage")])
def test_the_earlier_of_two_alarms_is_the_cause(risky, thin, cause):
    batch, hit = batches(400, [300, 300])
    result = watch(CERTIFICATE, scores=-1.0 * (hit & (batch == thin)), losses=batch == risky, batches=batch)
    assert all(track.raised for track in result.tracks)
    assert (result.cause, result.raised) == (cause, "1")


def test_false_alarms_stay_within_delta_as_labels_arrive_in_any_order():
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(300):
        trials, hits, raised = np.zeros(12), np.zeros(12), False
        for arrived in rng.permutation(np.repeat(np.arange(12), 3)).reshape(-1, 3):
            np.add.at(trials, arrived, 25)
            np.add.at(hits, arrived, rng.binomial(25, 0.1, 3))
            raised |= evidence.log_evidence(trials, hits, 0.1)[-1] >= -math.log(0.5)
        alarms += raised
    assert 0 < alarms <= 0.5 * 300


def test_at_the_limit_the_evidence_averages_the_weight_that_has_been_used():
    counts = np.array(list(product(range(7), repeat=3)), float)
    found = [math.exp(evidence.log_evidence(np.full(3, 6.0), own, 0.3)[-1]) for own in counts]
    assert binom.pmf(counts, 6, 0.3).prod(axis=1) @ found == pytest.approx(wealth([0] * 3, [0] * 3, 0.3))
    assert wealth([0] * 3, [0] * 3, 0.3) < 1


def test_false_alarms_of_both_kinds_stay_within_delta():
    rng, batch = np.random.default_rng(1), np.repeat(np.arange(40), 60)
    runs = (rng.random((2, len(batch))) for _ in range(200))
    alarms = [watch(CERTIFICATE, scores=x - 0.4, losses=u < 0.1, batches=batch, delta=0.4).broken for x, u in runs]
    assert 0 < np.mean(alarms) <= 0.4


def test_an_alarm_names_its_start_and_outlasts_healthy_batches():
    batch, hit = batches(200, [12] * 20 + [36] * 4 + [0] * 30)
    result = watch(CERTIFICATE, scores=np.zeros(len(hit)), losses=hit, batches=batch)
    assert (result.cause, result.since, result.raised, result.tracks[0].estimate) == ("risk", "21", "23", 0.18)
    assert "ALARM: the promise is broken by risk, since batch 21" in str(result)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["tracks"][0]["counts"] == [200] * 54


def test_labels_of_rejected_rows_do_not_count():
    scores = np.tile([0, 0, 0, -1], 100)
    result = watch(CERTIFICATE, scores=scores, losses=scores < 0)
    assert (result.broken, result.tracks[0].counts, result.tracks[0].rates) == (False, (300,), (0,))


def test_losses_that_come_back_first_raise_no_alarm():
    losses, sent = np.where(np.arange(300) < 25, 1, np.nan), np.ones(300, bool)
    assert watch(CERTIFICATE, scores=np.zeros(300), losses=losses).broken
    result = watch(CERTIFICATE, scores=np.zeros(300), losses=losses, sent=sent)
    assert not result.broken
    assert "count as right: 275" in result.notes[0]


def test_labels_that_were_picked_by_score_are_refused_and_random_ones_are_not():
    scores, batch = np.linspace(0, 1, 4_000), np.repeat([1, 2], 2_000)
    share = np.random.default_rng(0).random(4_000) < np.where(batch == 1, 0.5, 0.02)
    assert not watch(CERTIFICATE, scores=scores, losses=np.where(share, 0, np.nan), batches=batch).broken
    with pytest.raises(InputError, match="score lower than the other accepted rows"):
        watch(CERTIFICATE, scores=scores, losses=np.where(scores < 0.02, 0, np.nan), batches=batch)


@pytest.mark.parametrize(("side", "word"), [(1, "higher"), (0, "lower")])
def test_labels_are_refused_from_five_standard_errors(side, word):
    """Of 100 labels among 100 rows of each of two scores, the number on one side has a mean of 50 and an error of 3.54."""

    def labelled(count):
        picked = np.append(np.arange(100) < count, np.arange(100) >= count)
        return watch(CERTIFICATE, scores=np.repeat([side, 1 - side], 100), losses=np.where(picked, 0, np.nan))

    assert labelled(67).batches == ("1",)
    with pytest.raises(InputError, match=f"score {word} than"):
        labelled(68)


def test_a_row_with_no_score_counts_as_not_accepted():
    assert watch(CERTIFICATE, scores=[0, np.nan, 1, 1]).tracks[1].rates == (0.75,)


def test_notes_say_what_an_alarm_may_not_mean():
    def notes(losses, certificate=CERTIFICATE):
        return " ".join(watch(certificate, scores=np.zeros(len(losses)), losses=losses).notes)

    assert "only mistakes get reported" in notes([1] * 10)
    assert notes([1] * 9) == notes([1] * 10 + [0]) == ""
    assert "its own rows only" in notes([0], replace(CERTIFICATE, scope="rows"))


@pytest.mark.parametrize(
    "wrong", [{"losses": [0, 2]}, {"losses": [0]}, {"sent": [0, 2]}, {"batches": [1]}, {"every": "year"}], ids=str
)
def test_a_bad_argument_is_named(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        watch(CERTIFICATE, scores=[0, 0], **wrong)


def test_the_rows_to_label_are_accepted_ones_of_the_latest_batch_and_stay_the_same():
    scores, batch, losses = np.linspace(-0.3, 1, 2_000), np.tile([1, 2], 1_000), np.full(2_000, np.nan)
    picked = watch(CERTIFICATE, scores=scores, batches=batch).to_label(300)
    assert (len(set(picked)), set(batch[picked]), scores[picked].min() >= 0) == (300, {2}, True)
    assert scores[picked].mean() == pytest.approx(0.5, abs=0.05)
    losses[picked[:100]] = 0
    assert (
        watch(CERTIFICATE, scores=scores, losses=losses, batches=batch).to_label(150).tolist()
        == picked[100:150].tolist()
    )


def test_each_segment_is_watched_with_its_share_of_delta():
    segments = np.tile(["a", "b"], 500)
    both = floorcert.certify(
        target_scores=np.zeros(1_000), target_losses=np.zeros(1_000), target_segments=segments, alpha=0.1, beta=0.6
    )
    least = next(k for k in range(200) if wealth([200], [k], 0.1) >= 2 / 0.045)
    for count in (least - 1, least):
        losses = np.append(np.arange(200) < count, np.zeros(300))
        result = watch(
            both, scores=np.zeros(500), losses=losses, segments=np.repeat(["b", "a", "new"], [200, 200, 100])
        )
        assert [(own.segment, own.cause) for own in result.tracks if own.raised] == [("b", "risk")] * (count == least)
        assert "not watched: 100" in result.notes[0]
    tracks = watch(both, scores=np.zeros(3), segments=["b", "b", "new"], batches=[1, 1, 2]).tracks
    assert {own.segment: own.counts for own in tracks if own.cause == "coverage"} == {"a": (0, 0), "b": (2, 0)}


@pytest.mark.parametrize("path", sorted((Path(__file__).parents[1] / "released").glob("certificate*.json")))
def test_released_certificates_are_watched(path):
    assert watch(path, scores=np.linspace(0, 1, 500)).cause == "coverage"
    assert watch(str(path), scores=np.linspace(0.7, 1, 500)).tracks[0].detectable is None


def test_what_cannot_be_watched_is_refused():
    refusal = floorcert.certify(target_scores=[1, 2], alpha=0.1, beta=0.6)
    for certificate, message in (
        (refusal, "no promise to watch"),
        (replace(CERTIFICATE, units=50), "independent rows"),
    ):
        with pytest.raises(InputError, match=message):
            watch(certificate, scores=[0])


@pytest.mark.parametrize(
    ("names", "every", "ordered"),
    [
        (["10", "9", "1.5"], None, ["1.5", "9", "10"]),
        (["week 10", "week 2"], None, ["week 2", "week 10"]),
        (["2024-W01", "2023-W52"], None, ["2023-W52", "2024-W01"]),
        (["2024-01-08 09:00", "2024/1/7", "2024-01-08"], None, ["2024-01-07", "2024-01-08"]),
        (["2024-01-08", "2024-01-07", "2024-01-01"], "week", ["2024-01-01", "2024-01-08"]),
        (["2024-02-01", "2024-01-31"], "month", ["2024-01", "2024-02"]),
    ],
)
def test_batches_go_in_the_order_of_time(names, every, ordered):
    places, found = periods.in_order(names, every)
    assert (found, places[0]) == (ordered, len(ordered) - 1)


@pytest.mark.parametrize(
    ("names", "every"),
    [
        (["1/2/2024", "2/1/2024"], None),
        (["Jan", "Feb"], None),
        (["1", ""], None),
        (["1"], "day"),
        (["2024-13-01"], None),
    ],
)
def test_batches_with_no_clear_order_are_refused(names, every):
    with pytest.raises(InputError):
        periods.in_order(names, every)


def test_times_go_by_their_own_day():
    times = pd.Series(pd.date_range("2024-01-01", periods=48, freq="h", tz="Asia/Tokyo"))
    assert watch(CERTIFICATE, scores=np.zeros(48), batches=times).tracks[1].counts == (24, 24)


def test_numpys_dates_go_by_the_period_asked_for():
    times = np.array(["2024-01-07T23:59", "2024-01-08T00:01", "2024-01-14T12:00"], "datetime64[ns]")
    assert watch(CERTIFICATE, scores=[0, 0, -1], batches=times, every="week").tracks[1].counts == (1, 2)
