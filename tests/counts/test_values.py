"""The constants and formulas of the manual's proofs, each against a value worked out by hand or with SciPy."""

import math

import numpy as np
import pytest
from scipy import special, stats

from floorcert.counts import Labelled, Setting, Unlabelled, assumption, labelled, sequence, stratified


def setting(cells, lattice=None, alpha=0.2, delta=0.05):
    return Setting(alpha, 0.5, delta, math.inf, np.array(cells), np.array(lattice or range(len(cells))))


def block(counts, losses=None):
    counts = np.atleast_2d(counts).astype(float)
    if losses is None:
        return Unlabelled(int(counts[0].sum()), counts)
    return Labelled(int(counts[0].sum()), counts, *[np.atleast_2d(losses).astype(float)] * 2)


@pytest.mark.parametrize(("labels", "side"), [(1, 1 / 81), (250, 1 / 9), (1000, 1 / 5), (10**6, 1 / 3)])
def test_the_split(labels, side):
    assert sequence.split(1, labels, 1000) == pytest.approx((side / 10, 0.9 * side, 1 - side))


def test_the_floors_of_the_runs():
    assert sequence.floors(0.5, 0.1, 9, 9, policies=1) == {0.5: (0.002, 0.1, 0.1)}
    assert [list(sequence.floors(beta, 0.1, 9, 9))[1:] for beta in (0.05, 0.26, 0.86)] == [
        [0.1, 0.3, 0.6, 0.9],
        [0.6, 0.9],
        [],
    ]


@pytest.mark.parametrize(
    ("labels", "lowest", "count"), [(20, 0.9, 1), (100, 0.45, 2), (300, 0.225, 3), (1000, 0.1, 4), (10**6, 0.01, 7)]
)
def test_the_ladder(labels, lowest, count):
    runs, floors = sequence.ladder(0.1, 1, labels), np.geomspace(lowest, 0.9, count)
    np.testing.assert_allclose(list(runs), floors)
    np.testing.assert_allclose([levels.risk for levels in runs.values()], 0.81 / floors / (1 / floors).sum())


def test_floor_counts():
    least = stats.binom.isf(0.001, 1000, 0.42) + 1
    window, levels = sequence.independent(1000), sequence.Levels(0.1, 0.001, 0.1)
    assert sequence.clears_floor(np.array([least - 1, least]), 1000, 0.42, levels).tolist() == [False, True]
    assert sequence.shown_floor(least, 0.99, window) == (0.42, least)
    assert sequence.shown_floor(10, 0.99, window) is None
    assert [run.reach for run in sequence.starts({0.42: levels, 0.43: levels._replace(floor=0.5)}, window)] == [
        least
    ] * 2


def test_chernoffs_bound_stands_in_only_below_the_least_level():
    labels, losses, fractional = np.full(4, 101.0), np.array([2, 2, 12, 30.0]), np.array([False, True, False, False])
    expected = [math.exp(-(18.2**2) / 40.4), math.exp(-(18**2) / 40), stats.binom.cdf(12, 101, 0.2), 1]
    np.testing.assert_allclose(labelled.p_values(labels, losses, fractional, 0.2, least=0.001), expected)


def test_over_scores_stops_at_each_replications_lowest_label():
    accepted, labels = np.tile([10.0, 20, 30, 40], (2, 1)), np.array([[1.0, 1, 1, 1], [0, 1, 2, 2]])
    found = labelled.over_scores(np.zeros((2, 4)), accepted, labels, [sequence.Start(0.05, 1, 5)])
    assert found.astype(int).tolist() == [[1, 0, 0, 0], [1, 1, 1, 0]]
    gates = np.array([1, 0, 0, 0.0]), accepted[0], accepted[0], [sequence.Start(0.05, 1, 25)]
    assert [labelled.over_scores(*gates, local).any() for local in (True, False)] == [True, False]


def test_the_bets():
    best = math.sqrt(2 * math.log(20) / (0.16 * 0.01 * 40_000 * (0.15 + 0.85 / 2)))
    assert stratified.bets(0.2, 0.01, 0.05, 80_000, 40_000) == pytest.approx([best, best / 2, best / 10])
    assert stratified.bets(0.2, 0.5, 0.05, 4, 4)[0] == pytest.approx(0.65 / 0.8)


def test_the_factors_of_one_label_and_of_a_cell_that_is_partly_accepted():
    [[[one]]] = stratified.log_e_value(block([1], [0]), block([2]), setting([0]), 0.2, [0.5])
    assert one == pytest.approx(math.log(1 + 2 * 0.5 * 0.2))
    payoffs = np.log(np.repeat([1 - 0.5 * 0.8, 1 + 0.5 * 0.2, 1], [2, 5, 3]))
    parts = 0.4 + 0.4 * 0.6 * (payoffs - payoffs.mean())
    expected = (parts * payoffs - special.rel_entr(parts, 0.4) - special.rel_entr(1 - parts, 0.6)).sum()
    [[[found]]] = stratified.log_e_value(block([7, 3], [2, 3]), block([1, 3]), setting([0, 0], [0]), 0.2, [0.5])
    assert found == pytest.approx(expected)


def test_a_drift_is_a_lower_alpha():
    blocks = block([300], [20]), block([300])
    assert stratified.p_values(*blocks, setting([0]), 0.05) == pytest.approx(
        stratified.p_values(*blocks, setting([0], alpha=0.15))
    )


@pytest.mark.parametrize("cells", [range(40), np.arange(40) // 10])
def test_leaving_out_the_policies_before_any_gate_changes_nothing(cells):
    rng, rates = np.random.default_rng(0), 0.14 + 0.12 * np.cos(np.arange(40))
    counts, rows = rng.multinomial(600, np.full(40, 1 / 40), (2, 300))
    blocks = block(counts, rng.binomial(counts, rates)), block(rows), setting(cells)
    runs = sequence.starts(sequence.floors(0.5, 0.05, 600, 600), sequence.independent(600))
    expected = sequence.run(stratified.p_values(*blocks), rows.cumsum(axis=1), runs, local=cells[1] == 1)
    assert 0.1 < expected.any(axis=1).mean() < 0.9
    np.testing.assert_array_equal(stratified.certified(*blocks), expected)
    assert not stratified.certified(*blocks[:2], setting(cells, [0, 1])).any()


def test_the_p_value_of_the_assumption():
    """In the first cell 4 of the 12 losses must be the target's, which leaves 6 coins. The second has one label and one coin."""
    source, target = block([8, 1, 0], [3, 0, 0]), block([10, 1, 1], [9, 1, 1])
    means = np.cumsum([10 * 12 / 18 - 4, 1 / 2, 0])
    expected = stats.binom.sf(np.array([5, 6, 6]) - 1, [6, 7, 7], means / [6, 7, 7])
    np.testing.assert_allclose(assumption.p_values(source, target, setting(range(3)))[0], expected)
    assert assumption.p_values(block([2], [0]), block([2], [2]), setting([0])) == pytest.approx(0.25)


def test_the_assumption_is_contradicted_at_half_of_delta():
    source, target = block([[100], [100]], [[5], [5]]), block([[100], [100]], [[15], [15]])
    p, marked = stats.binom.sf(14, 20, 0.5), np.array([[True], [False]])
    for delta, drift, expected in ((2.001 * p, 0, True), (1.999 * p, 0, False), (2.001 * p, 0.01, False)):
        assert assumption.contradicted(marked, source, target, setting([0], delta=delta), drift).tolist() == [
            expected,
            False,
        ]
