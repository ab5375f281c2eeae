"""Each arm one count either side of its decision, beside the paper's formulas worked out one policy at a time."""

import math
from bisect import bisect_left
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from floorcert.arms import bprime_printed, built_in, display_name, oracle_printed
from floorcert.arms._nuisance import histogram_ratio, split_estimate
from floorcert.arms._selection import clears_floor
from floorcert.arms.floor_free import widest_safe
from floorcert.counts import Labelled, Setting, Unlabelled

ALPHA, BETA, DELTA, BOUND, POLICIES = 0.2, 0.5, 0.05, 1.5, 3
CELLS, WEIGHTS = [0, 0, 0, 1], [1.1, 1.1, 1.1, 0.4]
SETTING = Setting(ALPHA, BETA, DELTA, BOUND, np.array(CELLS), np.arange(POLICIES))


class Sample:
    """One replication. `losses` are those of the second and third bins, and `covered` the target's draws in the second."""

    def __init__(self, losses=(0, 0), covered=3_000_000, weighed=4_700_000):
        self.draws, self.lost = [3_000_000, 4_000_000, 2_000_000, 1_000_000], [20_000, *losses, 1_000_000]
        self.rows = [2_000_000, covered, 1_000_000, 5_000_000 - covered]
        self.halves = [6_000_000, 1_000_000], [weighed, 5_000_000 - weighed]
        self.source_weight, self.target_weight = (
            Unlabelled(sum(half), np.array([half], float)) for half in self.halves
        )
        self.source = self.risk = Labelled(10**7, *np.array([[self.draws], [self.lost], [self.lost]], float))
        self.target = self.floor = Unlabelled(8_000_000, np.array([self.rows], float))

    def outcomes(self, policy, weights):
        """The values of w·S·(L − α), with how many rows have each."""
        pairs = [(0, sum(self.draws[policy + 1 :]))]
        for weight, draws, lost in list(zip(weights, self.draws, self.lost, strict=True))[: policy + 1]:
            pairs += [(weight * (1 - ALPHA), lost), (-weight * ALPHA, draws - lost)]
        return pairs

    def floor_bound(self, policy, shares):
        accepted = sum(self.rows[: policy + 1])
        return -lemma_4([(-1, accepted), (0, sum(self.rows) - accepted)], DELTA / (shares * POLICIES), 1)

    def risk_bound(self, policy, weights, shares, width):
        return lemma_4(self.outcomes(policy, weights), DELTA / (shares * POLICIES), width)

    def estimate(self):
        """ŵ for each bin, and each cell's term of equation (8)."""
        weights, radii = [], []
        for cell in (0, 1):
            p, q = (half[cell] / sum(half) for half in self.halves)
            p_top, q_top = (lemma_4([(1, half[cell]), (0, half[1 - cell])], DELTA / 16, 1) for half in self.halves)
            weights.append(q / p)
            radii.append(p_top * (q_top - q + q / p * (p_top - p)) / (2 * p - p_top))
        return [weights[cell] for cell in CELLS], radii


def lemma_4(pairs, level, width):
    size, log = sum(count for _, count in pairs), math.log(2 / level)
    mean = sum(value * count for value, count in pairs) / size
    variance = sum((value - mean) ** 2 * count for value, count in pairs) / size
    return mean + math.sqrt(2 * variance * log / size) + 7 * width * log / (3 * (size - 1))


def oracle_a(sample, policy):
    return sample.risk_bound(policy, WEIGHTS, 2, 1.1) <= 0 and sample.floor_bound(policy, 2) >= BETA


def bprime(sample, policy):
    weights, radii = sample.estimate()
    return sample.risk_bound(policy, weights, 4, BOUND) <= -radii[0] and sample.floor_bound(policy, 4) >= BETA


def score(sample, policy):
    weights, (radius, _) = sample.estimate()
    bets = [eighths / 16 / ((1 - ALPHA) * BOUND + radius + 1e-12) for eighths in range(1, 9)]
    outcomes = sample.outcomes(policy, weights)
    logs = [sum(count * math.log(1 - bet * (value + radius)) for value, count in outcomes) for bet in bets]
    wealth = sum(math.exp(min(log, 99)) for log in logs) / 8
    return wealth >= 4 * POLICIES / DELTA and sample.floor_bound(policy, 4) >= BETA


def floor_free(sample, policy):
    weights, radii = sample.estimate()
    return sample.risk_bound(policy, weights, 2, BOUND) <= -radii[0]


def weighted_conformal(sample, policy):
    weights, radii = sample.estimate()
    return sample.risk_bound(policy, weights, 2, BOUND) <= -sum(radii)


def plug_in(sample, policy):
    """Every policy lies in the first cell, so its weight cancels."""
    risk = sum(sample.lost[: policy + 1]) / sum(sample.draws[: policy + 1])
    return risk <= ALPHA + 1e-12 and sum(sample.rows[: policy + 1]) / sum(sample.rows) >= BETA


def dro_box(sample, policy):
    left, total = 1 / BOUND, 0
    masses = [(value, count / 10**7) for value, count in sample.outcomes(policy, [1] * 4)]
    for value, mass in sorted([(1 - ALPHA, math.sqrt(math.log(4 * POLICIES / DELTA) / 2e7)), *masses], reverse=True):
        total, left = total + value * min(mass, left), max(left - mass, 0)
    return total <= 0 and sample.floor_bound(policy, 2) >= BETA


def labels_floor_bound(sample, policy):
    values = [-weight * (index <= policy) for index, weight in enumerate(WEIGHTS)]
    return -lemma_4(list(zip(values, sample.draws, strict=True)), DELTA / (4 * POLICIES), BOUND)


def oracle_as_printed(sample, policy):
    floor = max(sample.floor_bound(policy, 4), labels_floor_bound(sample, policy))
    return sample.risk_bound(policy, WEIGHTS, 4, BOUND) <= 0 and floor >= BETA


def equation_6(sample):
    log = math.log(4 * (POLICIES + 1) / (DELTA / 2))
    source, target = (
        math.sqrt(2 * half[0] + 4 * log) / sum(half) + math.sqrt(2 * log / sum(half)) for half in sample.halves
    )
    return 2 * target + 2 * BOUND * source


def bprime_as_printed(sample, policy):
    risk = sample.risk_bound(policy, sample.estimate()[0], 4, BOUND)
    return risk <= -equation_6(sample) and sample.floor_bound(policy, 4) >= BETA


def crc(sample, policy):
    return (sum(sample.lost[: policy + 1]) + 1) / (10**7 + 1) <= ALPHA


TESTS = {
    test.__name__: test for test in (oracle_a, bprime, score, floor_free, weighted_conformal, plug_in, dro_box, crc)
}
TESTS |= {"oracle_printed": oracle_as_printed, "bprime_printed": bprime_as_printed}
# Each moves one count toward a narrower output or a refusal.
PATHS = {
    "the widest policy's risk": lambda count: Sample(losses=(0, count)),
    "the last safe policy's risk": lambda count: Sample(losses=(2 * count + 7, 2_000_000)),
    "the floor": lambda count: Sample(losses=(0, 2_000_000), covered=3_000_000 - count),
}


def decided(arm, sample, **changes):
    module = import_module(f"floorcert.arms.{arm}")
    weights = np.array(WEIGHTS) if getattr(module, "KNOWS_WEIGHTS", False) else None
    return module.decide(sample, replace(SETTING, weights=weights, **changes)).tolist()


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("arm", TESTS)
def test_one_count_either_side_of_a_decision(arm, path):
    def expected(count):
        sample = PATHS[path](count)
        return max((policy for policy in range(POLICIES) if TESTS[arm](sample, policy)), default=-1)

    edge = bisect_left(range(2_000_000), True, key=lambda count: expected(count) != expected(0))
    ignores_the_floor = arm in ("floor_free", "weighted_conformal", "crc", "oracle_printed")
    assert (edge == 2_000_000) == (path == "the floor" and ignores_the_floor)
    for count in (edge - 1, edge):
        assert decided(arm, PATHS[path](count)) == [expected(count)]


def test_the_printed_oracle_may_clear_the_floor_by_its_labels_or_by_the_target():
    for covered in (1_000_000, 5_000_000):
        sample = Sample(losses=(0, 2_000_000), covered=covered)
        bound = max(sample.floor_bound(1, 4), labels_floor_bound(sample, 1))
        assert [decided("oracle_printed", sample, beta=bound + gap) for gap in (-1e-12, 1e-12)] == [[1], [-1]]
        informed = replace(SETTING, weights=np.array(WEIGHTS))
        assert oracle_printed.frontier_lower_bound(sample, informed) == pytest.approx([bound], abs=1e-12)
    assert oracle_printed.frontier_lower_bound(sample, replace(informed, alpha=0.001)).tolist() == [0]


@pytest.mark.parametrize(("gap", "outcome"), [(-1e-9, "NUISANCE_LIMITED"), (1e-9, "RISK_STARVED")])
def test_a_refusal_is_put_down_to_the_weights_when_their_radius_passes_its_budget(gap, outcome):
    sample = Sample(losses=(4_000_000, 0))
    [found] = bprime_printed.attribute(sample, SETTING, 32 * equation_6(sample) + gap)
    assert found == bprime_printed.Outcome[outcome]


def test_plug_in_weighs_each_cell_by_its_clipped_ratio():
    """The second bin is a cell of ratio 0.8/0.4, clipped to 1.5, and the first has ratio 0.2/0.3."""
    risk = (2 / 3 * 20_000 + 1.5 * 10**6) / (2 / 3 * 3e6 + 1.5 * 4e6)
    sample = Sample(losses=(10**6, 0))
    sample.target = Unlabelled(100, np.array([[20.0, 80, 0, 0]]))
    changes = {"cells": np.array([0, 1, 2, 2]), "lattice": np.array([1])}
    assert [decided("plug_in", sample, alpha=risk + gap, **changes) for gap in (1e-12, -1e-12)] == [[0], [-1]]


def test_every_arm_has_a_name_of_its_own_for_readers():
    assert len({display_name(arm) for arm in built_in()} - set(built_in())) == len(built_in()) == 12


@pytest.mark.parametrize(("arm", "output"), [("stratified", 1), ("stratified_refined", 0)])
def test_only_refined_cells_see_a_shift_inside_a_declared_cell(arm, output):
    """The first two bins are one cell. Together their risk is 0.1 in the source and 0.25 in the target."""
    sample = Sample()
    sample.source = Labelled(10_000, *np.array([[[8000, 2000, 0, 0]], [[0, 1000, 0, 0]], [[0, 1000, 0, 0]]], float))
    sample.target = Unlabelled(10_000, np.array([[5000.0, 5000, 0, 0]]))
    assert decided(arm, sample, beta=0.4, lattice=np.arange(2)) == [output]


@pytest.mark.parametrize("arm", TESTS)
def test_replications_do_not_sway_each_other(arm):
    samples = [
        Sample(),
        Sample((0, 2_000_000), 2_500_000),
        Sample((4_000_000, 0)),
        Sample((0, 1_700_000), weighed=2_500_000),
    ]
    samples += [Sample((0, 1_770_000), covered=0)]
    batch = Sample()
    for name in ("source_weight", "target_weight", "source", "risk", "target", "floor"):
        sizes, *columns = zip(*(getattr(sample, name) for sample in samples), strict=True)
        setattr(batch, name, type(getattr(batch, name))(sizes[0], *map(np.vstack, columns)))
    alone = [output for sample in samples for output in decided(arm, sample)]
    assert decided(arm, batch) == alone
    assert len(set(alone)) > 1
    assert decided(arm, samples[2], alpha=0.001) == [-1]


@pytest.mark.parametrize(
    ("arm", "bound"),
    [
        ("oracle_a", "oracle_a.excess_risk"),
        ("bprime", "bprime.excess_risk"),
        ("dro_box", "dro_box.cvar_bound"),
        ("oracle_printed", "oracle_printed.risk_bound"),
        ("bprime_printed", "bprime_printed._risk_slack"),
    ],
)
def test_a_bound_of_exactly_zero_passes(arm, bound, monkeypatch):
    monkeypatch.setattr(f"floorcert.arms.{bound}", lambda *_: np.zeros((1, POLICIES)))
    assert decided(arm, Sample((4_000_000, 0))) == [2]


def test_other_exact_ties(monkeypatch):
    sample = Sample((4_000_000, 0))
    tie = -split_estimate(sample, SETTING).risk_bound(DELTA / 6)
    assert widest_safe(sample, SETTING, tie).tolist() == [2]
    budget = 32 * bprime_printed.nuisance_radius(sample, SETTING)[0, 2]
    assert bprime_printed.attribute(sample, SETTING, budget) == bprime_printed.Outcome.RISK_STARVED
    assert len(bprime_printed.Outcome) == 5
    assert clears_floor(np.array([0.5, np.nextafter(0.5, 0)]), SETTING).tolist() == [True, False]
    assert clears_floor(np.array([0, 1e-300]), replace(SETTING, beta=0)).tolist() == [False, True]
    monkeypatch.setattr("floorcert.arms.score.log_e_value", lambda *_: -np.log(DELTA / 12))
    assert decided("score", Sample()) == [2]


def test_a_cell_with_no_source_row_gets_the_bound():
    assert histogram_ratio(np.array([[0], [0.5]]), np.array([0, 0.25]), 3).tolist() == [[3, 3], [0, 0.5]]


@pytest.mark.parametrize(("draws", "output"), [(0, 0), (1, -1)])
def test_plug_in_takes_no_labels_for_no_risk(draws, output):
    """The first bin's one label, if it has one, is a loss."""
    sample = Sample()
    sample.source = Labelled(10, *np.array([[[draws, 9 - draws, 0, 1]]] * 3, float))
    assert decided("plug_in", sample, beta=0.1) == [output]
