"""The certificates on counts, against plain statements of their definitions, and their guarantees by exact sums."""

import math
from itertools import combinations, product

import numpy as np
import pytest
from scipy import signal, stats

from floorcert.counts import Labelled, Setting, Unlabelled, assumption, labelled, narrowest, sequence, stratified
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.reproduction.studies.stratified.enumeration import largest_mean, outcomes
from floorcert.worlds.families import kcell, table, with_cells


def setting(cells, lattice=None, alpha=0.2, beta=0.5):
    return Setting(
        alpha, beta, 0.05, math.inf, np.array(cells), np.arange(len(cells)) if lattice is None else np.array(lattice)
    )


def binary(counts, losses):
    counts, losses = np.atleast_2d(counts).astype(float), np.atleast_2d(losses).astype(float)
    return Labelled(int(counts[0].sum()), counts, losses, losses)


def unlabelled(counts):
    counts = np.atleast_2d(counts).astype(float)
    return Unlabelled(int(counts[0].sum()), counts)


def passes(labels, losses, fractional, alpha, level):
    return labelled.p_values(labels, losses, fractional, alpha, level) <= level


def run(safe, accepted, rows, beta, levels, local=True):
    return sequence.run(1.0 - safe, accepted, sequence.starts({beta: levels}, sequence.independent(rows)), local)


def log_e(counts, losses, rows, cells, bet, lattice=None):
    return stratified.log_e_value(binary(counts, losses), unlabelled(rows), setting(cells, lattice), 0.2, [bet])[0, 0]


@pytest.mark.parametrize("fractional", [False, True])
def test_the_mean_of_the_e_value_is_at_most_one(fractional):
    rng = np.random.default_rng(1)
    means = [largest_mean(rng, n, m, fractional) for n, m, _ in product((1, 2, 3, 5), (1, 2, 4), range(8))]
    assert 0.99 < max(means) <= 1 + 1e-12


@pytest.mark.parametrize("alpha", [0.02, 0.2, 0.7, 0.95])
@pytest.mark.parametrize(("n", "m"), [(40, 1), (40, 13), (40, 39), (40, 40), (40, 55), (3, 200)])
def test_a_cell_never_promises_more_than_its_target_rows_would(alpha, n, m):
    """The lemma behind the proof, at every loss rate and the largest bet."""
    losses, bet = np.arange(n + 1)[:, None], stratified.TARGET_STAKE / (1 - alpha)
    blocks = binary(np.full_like(losses, n), losses), unlabelled(np.full_like(losses, m))
    e = np.exp(stratified.log_e_value(*blocks, setting([0]), alpha, [bet])[0, :, 0])
    rates = np.linspace(0, 1, 41)
    assert (e @ stats.binom.pmf(losses, n, rates) <= (1 - bet * (rates - alpha)) ** m * (1 + 1e-9)).all()


def test_plentiful_labels_are_worth_nearly_the_average_over_subsets():
    payoffs = 1 - 0.5 * (np.array([1, 1, *[0] * 12]) - 0.2)
    best = math.log(np.mean([math.prod(subset) for subset in combinations(payoffs, 4)]))
    geometric = 4 * np.log(payoffs).mean()
    assert geometric + 0.8 * (best - geometric) < log_e([14], [2], [4], [0], 0.5)[0] <= best


def test_scarce_labels_and_empty_cells_follow_the_definition():
    stake, cap = 0.5 * 0.8, stratified.SOURCE_STAKE / 0.4
    shared = math.log(1 - 1.5 * stake) + 3 * math.log(1 + 1.5 * 0.1)
    empty = 3 * math.log(1 - stake)
    capped = (20 - 2 * cap) * math.log(1 - stake) + 2 * math.log(1 + cap * 0.1)
    np.testing.assert_allclose(
        log_e([4, 0, 2], [1, 0, 0], [6, 3, 20], [0, 1, 2], 0.5), np.cumsum([shared, empty, capped])
    )


def test_a_policy_sees_only_what_it_accepts_of_interleaved_cells():
    rng = np.random.default_rng(2)
    cells = np.array([1, 0, 2, 1, 0, 1, 2])
    counts, rows = rng.integers(0, 30, (2, 7))
    losses, together = rng.binomial(counts, 0.2), []
    for last in range(7):
        accepted, total = np.arange(7) <= last, 0
        for cell in np.unique(cells[accepted]):
            inside, outside = (cells == cell) & accepted, (cells == cell) & ~accepted
            own = [[x[inside].sum(), x[outside].sum()] for x in (counts, losses, rows)]
            total += log_e(*own, [0, 0], 0.3, [0])[0]
        together.append(total)
    np.testing.assert_allclose(log_e(counts, losses, rows, cells, 0.3), together)
    for skip, last in combinations(range(8), 2):
        blocks = binary(counts, losses), unlabelled(rows), setting(cells, range(last))
        np.testing.assert_allclose(stratified.log_e_value(*blocks, 0.2, [0.3], skip)[0, 0], together[skip:last])


def test_refined_cells_are_accepted_whole():
    assert stratified.refined(setting([0, 1, 0, 0, 1, 1], [2, 3])).cells.tolist() == [0, 1, 0, 2, 3, 3]


@pytest.mark.parametrize(("labels", "rows"), [(0, 10), (10, 10**6), (500, 500), (10**6, 10)])
def test_the_levels_add_up_to_delta(labels, rows):
    for beta in (0.01, 0.5, 0.95):
        assert np.min(list(sequence.floors(beta, 0.05, labels, rows).values())) > 0
        assert np.sum(list(sequence.floors(beta, 0.05, labels, rows).values())) == pytest.approx(0.05)
    assert np.sum(list(sequence.ladder(0.1, 0.05, labels + 1).values())) == pytest.approx(0.045)


@pytest.mark.parametrize(("rows", "beta"), [(1, 0.5), (7, 0.9), (400, 0.6), (10**7, 0.01)])
def test_the_floor_and_the_start_are_binomial_quantiles(rows, beta):
    levels = sequence.split(0.05, rows, rows)
    assert sequence.independent(rows)(beta, levels)[0] == stats.binom.ppf(levels.start, rows, beta)
    assert sequence.rare_count(rows, beta, levels.floor) == stats.binom.isf(levels.floor, rows, beta) + 1


def test_the_run_ignores_failures_before_its_start_and_ends_at_the_first_after():
    accepted, levels = np.array([100, 480, 560, 600, 700, 800]), sequence.split(0.05, 1000, 1000)
    safe = np.array([[0, 1, 1, 1, 0, 1], [1, 0, 1, 1, 1, 1]], dtype=bool)
    certified = run(safe, accepted, 1000, 0.5, levels)
    assert certified.astype(int).tolist() == [[0, 0, 1, 1, 0, 0], [0] * 6]
    assert narrowest(certified).tolist() == [2, -1]


def test_only_a_local_test_may_start_at_the_last_policy_short_of_the_floor():
    accepted, levels = np.array([480, 500, 520, 560, 600]), sequence.split(0.05, 1000, 1000)
    safe = np.array([[0, 0, 1, 1, 1], [1, 1, 0, 1, 1]], dtype=bool)
    assert narrowest(run(safe, accepted, 1000, 0.5, levels)).tolist() == [3, -1]
    assert not run(safe, accepted, 1000, 0.5, levels, local=False).any()


def test_the_stratified_run_starts_late_only_on_whole_cells(monkeypatch):
    monkeypatch.setattr(stratified, "p_values", lambda *given: np.array([[1, 0.02, 0.02]])[:, given[-1] :])
    blocks = binary([480, 40, 480], [0, 0, 0]), unlabelled([480, 40, 480])
    assert stratified.certified(*blocks, setting([0, 1, 2])).any()
    assert not stratified.certified(*blocks, setting([0, 1, 0])).any()


def test_the_run_keeps_its_level_wherever_the_risk_touches_alpha():
    """Exact sums over every sample of 12 rows with four scores, where the risk falls and rises about α = 1/2."""
    rng, (counts, even) = np.random.default_rng(5), outcomes(12, np.full(8, 1 / 8))
    accepted, losses = (counts[:, ::2] + counts[:, 1::2]).cumsum(axis=1), counts[:, 1::2].cumsum(axis=1)
    levels = sequence.Levels(start=1e-9, floor=0.3, risk=0.26)
    safe = passes(accepted, losses, np.zeros(losses.shape, bool), 0.5, levels.risk)
    certified, errors, without_run = run(safe, accepted, 12, 0.3, levels), [], []
    for _ in range(150):
        q, excess = rng.dirichlet([6, 2, 2, 2]), rng.choice([0, 0, 0, -0.01, 0.02], 4)
        if (np.abs(lean := np.diff(excess, prepend=0) / q) < 0.5).all():
            chance = even * np.exp(counts @ np.log(8 * np.column_stack([q * (0.5 - lean), q * (0.5 + lean)]).ravel()))
            unsafe = (excess >= 0) & (q.cumsum() >= 0.3)
            errors.append(chance @ (certified & unsafe).any(axis=1))
            without_run.append(chance @ (safe & sequence.clears_floor(accepted, 12, 0.3, levels) & unsafe).any(axis=1))
    assert 0.6 * levels.risk < max(errors) <= levels.risk < max(without_run)


@pytest.mark.parametrize("local", [True, False])
def test_pooled_runs_keep_their_levels_together(local):
    """Exact sums as above, with three runs that hand their levels on. Every policy that they pass counts, however narrow."""
    rng, (counts, even) = np.random.default_rng(6), outcomes(12, np.full(8, 1 / 8))
    accepted, losses = (counts[:, ::2] + counts[:, 1::2]).cumsum(axis=1), counts[:, 1::2].cumsum(axis=1)
    p = labelled.p_values(accepted, losses, np.zeros(losses.shape, bool), 0.5)
    runs = [sequence.Start(level, 0, reach) for level, reach in ((0.13, 4), (0.07, 8), (0.06, 11))]
    certified, errors = sequence.run(p, accepted, runs, local), []
    for _ in range(200):
        q, excess = rng.dirichlet([4, 2, 2, 2]), rng.choice([0, 0, -0.05, -0.01, 0.02], 4)
        if (np.abs(lean := np.diff(excess, prepend=0) / q) < 0.5).all():
            chance = even * np.exp(counts @ np.log(8 * np.column_stack([q * (0.5 - lean), q * (0.5 + lean)]).ravel()))
            errors.append(chance @ (certified & (excess >= 0)).any(axis=1))
    assert 0.1 < max(errors) <= 0.26


@pytest.mark.parametrize(
    ("p", "expected"),
    [
        ([0.01, 0.01, 0.01, 0.03, 0.031], [0, 1, 1, 1, 0]),  # the first run hands its level to the second
        ([0.011, 0.01, 0.02, 0.02, 0.021], [0, 0, 0, 1, 0]),  # the first gate fails, and the second run goes alone
        ([0.01, 0.011, 0.01, 0.02, 0.02], [0, 0, 0, 1, 1]),  # a failure takes the first level away
        ([0.01, 0.011, 0.021, 0.0, 0.0], [0, 0, 0, 0, 0]),  # the second gate fails too
    ],
)
def test_runs_pool_their_levels_until_a_failure(p, expected):
    runs = [sequence.Start(0.01, 0, 20), sequence.Start(0.02, 25, 40)]
    assert sequence.run(np.array(p), np.array([10, 20, 30, 40, 50]), runs).astype(int).tolist() == expected


def test_a_gate_that_is_certified_already_need_not_pass_again():
    runs = [sequence.Start(0.02, 15, 20), sequence.Start(0.001, 25, 40)]
    assert sequence.run(np.array([1, 0.02, 0.02, 0.021]), np.array([10, 20, 30, 40]), runs)[1:].all()


def test_the_policy_that_accepts_nothing_is_a_gate():
    p, accepted, labels = np.zeros(2), np.array([50.0, 100]), np.array([50.0, 100])
    assert not labelled.over_scores(p, accepted, labels, [sequence.Start(0.05, 0, 5)]).any()
    assert labelled.over_scores(p, accepted, labels, [sequence.Start(0.05, 1, 5)]).all()


@pytest.mark.parametrize(("labels", "alpha"), [(30, 0.5), (200, 0.1), (5000, 0.02)])
def test_the_p_value_of_fractional_losses_is_the_best_hinge(labels, alpha):
    losses = labels * alpha - np.array([1, 1.7, 2.5, 3.5]) * math.sqrt(labels * alpha * (1 - alpha))
    counts = np.arange(labels)
    shortfalls = np.maximum(counts[:, None] - counts, 0) @ stats.binom.pmf(counts, labels - 1, alpha)
    best = [(shortfalls[counts > total] / (counts[counts > total] - total)).min() for total in losses]
    found = labelled.p_values(np.full(4, float(labels)), losses, np.ones(4, bool), alpha)
    assert (found >= np.array(best) * (1 - 1e-9)).all()
    np.testing.assert_allclose(found, best, rtol=0.03)


def test_the_stratified_test_decides_at_an_e_value_of_one_over_its_level():
    """One cell and one policy with as many labels as rows, where each bet's e-value is a plain product."""
    bets = math.sqrt(2 * math.log(20) / (0.2 * 0.8 * 0.5 * 400)) * np.array([1, 0.5, 0.25])
    e = [[0.75, 0.22, 0.03] @ ((1 - 0.8 * bets) ** lost * (1 + 0.2 * bets) ** (400 - lost)) for lost in range(81)]
    most = max(lost for lost in range(81) if e[lost] >= 20)
    assert e[most + 1] > 10
    blocks = binary([[400], [400]], [[most], [most + 1]]), unlabelled([[400], [400]])
    assert stratified.certified(*blocks, setting([0])).tolist() == [[True], [False]]
    np.testing.assert_allclose(stratified.p_values(*blocks, setting([0]))[:, 0], 1 / np.array(e[most : most + 2]))


def test_the_risk_test_of_whole_losses_is_the_exact_one():
    labels, losses = (x.ravel().astype(float) for x in np.meshgrid(np.arange(0, 700, 7), np.arange(80)))
    passing = passes(labels, losses, np.zeros(len(labels), bool), 0.1, 0.04)
    np.testing.assert_array_equal(passing, stats.binom.cdf(losses, labels, 0.1) <= 0.04)


def law_of_sums(n, alpha, value, share):
    """The chances of each number of ones and of fractional losses, among n losses in {0, value, 1} whose mean is α."""
    ones, parts = np.ogrid[: n + 1, : n + 1]
    rate = (alpha - value * share) / (1 - share)
    return stats.binom.pmf(parts, n, share) * stats.binom.pmf(ones, np.maximum(n - parts, 0), rate)


@pytest.mark.parametrize(("n", "alpha"), [(12, 0.5), (40, 0.2), (90, 0.1)])
def test_choosing_the_test_by_whether_a_loss_is_fractional_keeps_its_level(n, alpha):
    """Exact sums, where each half of the rows has its own law. A fractional loss is `low` in one half and 0.999 in the other."""
    half, shares, sizes = n // 2, (0, 0.1 / n, 1 / n, 3 / n, alpha), []
    ones, lows, highs = np.indices((n + 1, half + 1, half + 1))
    for low, level in product((0.001, 0.5, 0.999), (0.01, 0.04, 0.2)):
        passing = passes(np.full(ones.shape, n), ones + low * lows + 0.999 * highs, lows + highs > 0, alpha, level)
        for first, second in product(shares, shares):
            laws = law_of_sums(half, alpha, low, first)[:, :, None], law_of_sums(half, alpha, 0.999, second)[:, None]
            sizes.append(signal.fftconvolve(*laws, axes=0)[passing].sum() / level)
    assert 0.7 < max(sizes) <= 1


@pytest.mark.parametrize(("n", "labels", "drift"), [(2000, 30, 0), (2000, 500, 0), (200, 5000, 0), (2000, 2000, 0.05)])
def test_the_test_of_the_assumption_keeps_its_level_and_has_power(n, labels, drift):
    rng, rates, cells = np.random.default_rng(3), np.linspace(0.01, 0.4, 20), setting(np.arange(20))

    def draw(size, mass, excess):
        counts = rng.multinomial(size, mass / mass.sum(), 2000)
        return binary(counts, rng.binomial(counts, rates + excess))

    def alarms(excess):
        blocks = draw(n, 1 / rates, 0), draw(labels, rates, drift + excess)
        return assumption.contradicted(np.tile(np.arange(20) >= 10, (2000, 1)), *blocks, cells, drift).mean()

    assert alarms(0) <= 0.05
    assert alarms(0.4) > 0.9


def tally(world, beta, n, m, arm="stratified", replications=1000):
    probe = Probe("world", beta, n, m, [n, m], replications, 50)
    return Trial(Lab(Run("pooled", 1), {"world": world}, 0.2, 0.05), probe, [arm]).run().tally(arm)


@pytest.fixture(scope="module")
def world():
    return kcell(bins=256, base=0.04, curve=0.6, weights=[0.8, 1.6, 0.9, 0.7], bound=5)


@pytest.mark.parametrize("cells", [4, 16, 64])
@pytest.mark.parametrize(("n", "m"), [(2_000, 2_000), (1_500, 15_000)])
def test_half_power_on_kcell(world, cells, n, m):
    assert tally(with_cells(world, cells), world.frontier(0.2) - 0.12, n, m)["outputs"] >= 500


def test_more_labels_add_power(world):
    outputs = [tally(world, world.frontier(0.2) - 0.12, n, 1000)["outputs"] for n in (1000, 3000, 10_000, 10**6)]
    assert outputs == sorted(outputs)
    assert outputs[-1] > 950


@pytest.mark.parametrize("arm", ["stratified", "stratified_refined"])
@pytest.mark.parametrize(("n", "m"), [(300, 300), (20_000, 200), (500, 50_000)])
def test_violations_at_the_boundary(arm, n, m):
    """The second policy clears the floor with a risk just over α, through cells whose risks are far apart."""
    world = table(p=[0.6, 0.1, 0.3], q=[0.4999, 0.2001, 0.3], eta=[0.1, 0.45, 1], cells=[0, 1, 2], bound=5)
    assert 0.2 < world.risk[1] < 0.2002
    assert 0 < tally(world, 0.5, n, m, arm, 10_000)["violations"] <= 500
