"""Steps inside `certify` whose slips would seldom move a decision, each against a value worked out by hand."""

import math

import numpy as np
import pytest

from floorcert import InputError, certify
from floorcert.certificate import units
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows
from floorcert.certificate.source_labels import SourceLabels
from floorcert.counts import Labelled, Setting, Unlabelled, labelled, sequence

ASSUME = {"assume": "covariate-shift"}


def test_each_row_changes_the_wealth_of_its_own_unit():
    bet = 0.85 / (0.5 * 2)
    wealth = [1, 1 + bet / 2, (1 + bet / 2) ** 2, (1 + bet) * (1 + bet / 2), 1 + bet]
    found = units.risk_p_values(np.array([1, 0, 1, 0]), np.array([0, 0, 0, 1.0]), 0.5, 1)
    np.testing.assert_allclose(found, 1 / np.array(wealth))


@pytest.mark.parametrize("share", [0.5, 1])
def test_the_p_value_of_units_at_every_cut_is_that_of_the_rows_before_it(share):
    generator = np.random.default_rng(0)
    unit, losses = generator.integers(150, size=600), 1.0 * (generator.random(600) < 0.2)
    bets = units.bets(np.bincount(unit), 0.25, share)[:, None]
    gains = [np.bincount(unit[:cut], 0.25 - losses[:cut]) for cut in range(601)]
    expected = [min(1 / np.prod(1 + bets * own, axis=1).mean(), 1) for own in gains]
    np.testing.assert_allclose(units.risk_p_values(unit, losses, 0.25, share), expected)
    assert units.share_p_value(np.array([2, 2]), np.array([2, 2]), 0.5) == 1


def test_a_unit_counts_as_one_label_in_the_search_for_a_floor():
    rows = Rows(np.arange(3_000.0), np.zeros(3_000), units=np.arange(3_000) // 10)
    runs = units.Units(Promise(0.1, None, 0.05), rows, None).runs(3_000, 3_000)
    assert [run.level for run in runs] == [levels.risk for levels in sequence.ladder(0.1, 0.05, 300).values()]


def test_the_studies_take_fractional_losses_as_fractional():
    counts, bins = np.full((2, 1), 100.0), np.zeros(1, int)
    sample = Labelled(100, counts, np.full((2, 1), 12.0), np.array([[12], [11.5]]))
    assert labelled.certified(
        sample, Unlabelled(100, counts), Setting(0.2, 0.5, 0.05, math.inf, bins, bins)
    ).tolist() == [[1], [0]]


def test_a_given_threshold_has_a_cell_of_its_own_among_the_sources():
    source = Rows(np.arange(400) / 400, 1.0 * (np.arange(400) < 281))
    evidence = SourceLabels(
        Promise(0.5, 0.1, 0.05, **ASSUME), source, Rows(np.array([0.7] * 3 + [0.702, 0.9])), np.array([0.7])
    )
    assert (evidence.thresholds.tolist(), evidence.accepted.tolist()) == ([0.6999999], [5])
    assert evidence.risk == pytest.approx([3 / 5])


@pytest.mark.parametrize(("thresholds", "refused"), [(470, False), (490, True)])
def test_the_limit_on_cells_counts_the_sources_cuts_and_the_given_ones(thresholds, refused):
    rng, groups = np.random.default_rng(0), np.arange(8_000) % 200
    rows = {"source_scores": rng.random(8_000), "source_losses": np.ones(8_000), "target_scores": rng.random(8_000)}
    rows |= {"source_groups": groups, "target_groups": groups, "thresholds": rng.random(thresholds)}
    if refused:
        with pytest.raises(InputError, match="201,400 cells"):
            certify(**rows, **ASSUME, alpha=0.1, beta=0.5)
    else:
        assert certify(**rows, **ASSUME, alpha=0.1, beta=0.5).reason == "frontier-below-floor"


def test_the_ends_of_the_scores():
    clean = {"alpha": 0.3, "beta": 0.5}
    scores = np.append([-np.inf] * 3, np.arange(9_997.0) + 1)
    assert certify(target_scores=scores, target_losses=np.zeros(10_000), **clean).threshold == 1
    losses = np.where(scores >= 7, 0, np.nan)
    assert certify(target_scores=scores, target_losses=losses, **clean).threshold == 7
    assert not certify(target_scores=scores[:3], target_losses=[0] * 3, **clean)
    assert (
        certify(target_scores=[1.5] + [1.7] * 99, target_losses=[1] + [0] * 99, **clean, prefer="safety").threshold
        == 1.7
    )


def test_one_label_gives_an_estimate_and_none_gives_none():
    result = certify(target_scores=[3, 2], target_losses=[None, 1], alpha=0.5, beta=0.5)
    assert [point.risk for point in result.curve] == [None, 1]


def test_labels_that_agree_do_not_stop_the_papers_methods():
    rng = np.random.default_rng(0)
    rows = {"source_scores": rng.random(9_000), "source_losses": np.zeros(9_000), "source_weights": np.ones(9_000)}
    rows |= {"target_scores": rng.random(9_000), "target_losses": np.zeros(9_000)}
    assert certify(**rows, **ASSUME, alpha=0.3, beta=0.5, method="oracle", weight_bound=1, seed=0)


def test_a_threshold_that_accepts_nothing_has_no_unmatched_rows():
    assert (
        SourceLabels(
            Promise(0.5, 0.1, 0.05, **ASSUME), Rows(np.ones(2), np.zeros(2)), Rows(np.zeros(2)), None
        ).unmatched(0)
        == 0
    )
