"""The bounds on counts, beside the same quantities worked out from rows, by hand or by a linear program."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.stats import binomtest

from floorcert._core.intervals import lower_bound, lower_tail, tail, upper_bound
from floorcert.arms._bounds import floor_bound, risk_bound
from floorcert.arms._nuisance import SplitEstimate
from floorcert.arms._selection import best
from floorcert.arms.dro_box import cvar_bound
from floorcert.arms.score import log_e_value
from floorcert.counts import REFUSED, Labelled, Setting, Unlabelled, widest

SETTING = Setting(alpha=0.2, beta=0.5, delta=0.05, bound=3, cells=np.array([0, 0, 1, 1]), lattice=np.array([0, 1, 2]))


class Counts(SimpleNamespace):
    __hash__ = object.__hash__


def unlabelled(*counts):
    return Unlabelled(sum(counts), np.array([counts], dtype=float))


def labelled(counts, losses):
    return Labelled(sum(counts), *(np.array([values], dtype=float) for values in (counts, losses, losses)))


def rows_of(block):
    """The bin and the loss of each draw."""
    lossy, lossless = block.losses[0].astype(int), (block.counts - block.losses)[0].astype(int)
    bins = np.concatenate([np.repeat(np.arange(4), lossy), np.repeat(np.arange(4), lossless)])
    return bins, np.arange(block.size) < lossy.sum()


def test_floor_bound_by_hand():
    # At level 2/e⁴ the log term is 4: 0.64 − √(2 · 0.2304 · 4/100) − 28/297.
    bound = floor_bound(unlabelled(30, 34, 16, 20), SETTING, 2 * math.exp(-4))
    assert bound[0, 1] == pytest.approx(0.4099594037, abs=1e-10)


def test_risk_bound_from_rows():
    block, weights = labelled([40, 30, 20, 10], [2, 5, 9, 8]), np.array([0.5, 0.5, 2.5, 1.0])
    bins, losses = rows_of(block)
    for policy, bound in enumerate(risk_bound(block, SETTING, weights, 0.01, 3)[0]):
        values = weights[bins] * (bins <= policy) * (losses - 0.2)
        radius = math.sqrt(2 * values.var() * math.log(200) / 100) + 7 * 3 * math.log(200) / (3 * 99)
        assert bound == pytest.approx(values.mean() + radius, abs=1e-12)


def test_nuisance_radius_by_hand():
    """Equation (8) with K = 2, so a log term of ln 640. The second cell's band reaches 0, so its error is B."""
    estimate = SplitEstimate(Counts(source_weight=unlabelled(990, 10), target_weight=unlabelled(1600, 400)), SETTING)
    log = math.log(640)
    source_band = math.sqrt(2 * 0.0099 * log / 1000) + 7 * log / 2997
    target_band = math.sqrt(2 * 0.16 * log / 2000) + 7 * log / 5997
    first = (0.99 + source_band) * (target_band + 0.8 / 0.99 * source_band) / (0.99 - source_band)
    assert estimate.cell_weights[0] == pytest.approx([0.8 / 0.99, 3])
    assert estimate.nuisance_radius[0] == pytest.approx([first, first, first + (0.01 + source_band) * 3])


def test_e_value_from_rows():
    block = labelled([400, 300, 200, 100], [10, 20, 60, 70])
    counts = Counts(source_weight=unlabelled(70_000, 30_000), target_weight=unlabelled(50_000, 50_000), risk=block)
    estimate, (bins, losses) = SplitEstimate(counts, SETTING), rows_of(block)
    radii = estimate.nuisance_radius[0]
    bets = np.arange(1, 9) / 16 / (0.8 * 3 + radii.max() + 1e-12)
    for policy, found in enumerate(log_e_value(counts, SETTING, np.zeros(3, int), np.arange(3))):
        gains = -(np.where(bins < 2, 5 / 7, 5 / 3) * (bins <= policy) * (losses - 0.2) + radii[policy])
        assert found == pytest.approx(math.log(np.prod(1 + np.outer(bets, gains), axis=1).mean()), abs=1e-9)


@given(st.integers(0, 2**32), st.sampled_from([20, 300, 100_000]), st.floats(1, 6), st.floats(0, 0.6))
def test_dro_bound_solves_its_linear_program(seed, size, bound, rate):
    """The worst mean over densities up to B, of the sample with a free mass at the worst value."""
    rng = np.random.default_rng(seed)
    counts = rng.multinomial(size, [0.5, 0.3, 0.19, 0.01])
    block = labelled(counts, rng.binomial(counts, rate**3))
    setting = Setting(0.2, 0.5, 0.05, bound, SETTING.cells, SETTING.lattice)
    margin = math.sqrt(math.log(4 * 3 / 0.05) / (2 * size))
    masses = np.concatenate([[margin], block.losses[0] / size, (block.counts - block.losses)[0] / size])
    for policy, found in enumerate(cvar_bound(block, setting)[0]):
        accepted = np.arange(4) <= policy
        values = np.concatenate([[0.8], 0.8 * accepted, -0.2 * accepted])
        worst = linprog(-values, A_eq=[np.ones(9)], b_eq=[1], bounds=[(0, bound * mass) for mass in masses])
        assert found == pytest.approx(-worst.fun, abs=1e-6)


@given(st.integers(1, 5000), st.floats(0, 1))
def test_binomial_bounds_are_scipys(trials, share):
    hits = round(share * trials)
    assert upper_bound(hits, trials) == pytest.approx(binomtest(hits, trials, alternative="less").proportion_ci().high)
    greater = binomtest(hits, trials, 0.0625, "greater")
    assert lower_bound(hits, trials) == pytest.approx(greater.proportion_ci().low, abs=1e-9)
    assert tail(hits, trials, 0.0625) == pytest.approx(greater.pvalue)


def test_the_binomial_tail_at_its_ends_and_past_two_billion_trials():
    assert list(tail([-1, 0, 5, 6], 5, 0.5)) == [1, 1, 1 / 32, 0]
    assert list(lower_tail([-1, 0, 5, 6], 5, 0.5)) == [0, 1 / 32, 1, 1]
    assert list(tail([0, 1], 0, 0.5)) == [1, 0]
    assert tail(0, 5, 0.0) == 1
    assert lower_bound(5, 5, 31 / 32) == pytest.approx(0.5) == upper_bound(0, 5, 31 / 32)
    assert tail(5 * 10**11, 10**12, 0.5) == pytest.approx(0.5, abs=1e-6)


def test_ties_go_to_the_larger_index():
    passing = np.array([[True, True, True, False], [False] * 4])
    assert list(best(passing, np.array([[0.7, 0.7, 0.6, 0.9]]))) == [1, REFUSED]
    assert list(widest(passing)) == [2, REFUSED]
