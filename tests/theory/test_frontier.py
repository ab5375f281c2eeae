import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from floorcert._core.errors import InputError
from floorcert.theory import frontier
from floorcert.worlds.world import World

ALPHA = 0.2


def unshifted(mass, eta):
    mass = np.array(mass) / np.sum(mass)
    return World(mass, mass, np.array(eta, dtype=float), np.arange(len(mass)), 2.0)


worlds = st.lists(st.tuples(st.integers(1, 9), st.integers(0, 12)), min_size=1, max_size=8).map(
    lambda bins: unshifted([mass for mass, _ in bins], [rate / 20 for _, rate in bins])
)


@given(worlds, st.floats(0, 0.999))
def test_budget_and_frontier_solve_their_linear_programs(world, coverage):
    excess = world.q * (world.eta - ALPHA)
    best = linprog(excess, A_eq=[world.q], b_eq=[coverage], bounds=(0, 1))
    assert frontier.budget(world, ALPHA, coverage) == pytest.approx(-best.fun, abs=1e-7)
    widest = linprog(-world.q, A_ub=[excess], b_ub=[0], bounds=(0, 1))
    relaxed = frontier.relaxed_frontier(world, ALPHA)
    assert relaxed == pytest.approx(-widest.fun, abs=1e-7)
    assert frontier.lattice_frontier(world, ALPHA, np.arange(len(world.q))) <= relaxed + 1e-12


@given(worlds)
def test_margin_is_generic_and_makes_the_budget_linear(world):
    """Lemma 1 and equation (2)."""
    relaxed, margin = frontier.relaxed_frontier(world, ALPHA), frontier.margin(world, ALPHA)
    if relaxed < 1:
        assert (margin is not None) == (world.eta < ALPHA).any()
    if margin:
        slacks = np.linspace(0, margin.radius, 5)
        assert frontier.budget(world, ALPHA, relaxed - slacks) == pytest.approx(margin.kappa * slacks, abs=1e-12)


def test_a_wider_margin_is_lower():
    world = unshifted([1, 1, 2], [0.1, 0.28, 1])
    assert frontier.margin(world, ALPHA) == pytest.approx((0.8, 0.00625))
    assert frontier.margin(world, ALPHA, 0.01625) == pytest.approx((0.08, 0.25625))
    assert frontier.margin(world, ALPHA, 0.3) is None


def test_a_misaligned_score_leaves_a_gap_and_no_witness():
    aligned, misaligned = [0.0] * 8 + [0.6] * 12, [0.6] * 4 + [0.0] * 8 + [0.6] * 8
    lattice = np.arange(20)
    assert frontier.witnesses(unshifted([1] * 20, aligned), ALPHA, 0.4, lattice).tolist() == [8, 9, 10]
    assert frontier.witnesses(unshifted([1] * 20, misaligned), ALPHA, 0.4, lattice).size == 0
    assert frontier.lattice_gap(unshifted([1] * 20, aligned), ALPHA, lattice[::2]) == pytest.approx(0.05)
    assert frontier.lattice_gap(unshifted([1] * 20, misaligned), ALPHA, lattice[::2]) == pytest.approx(0.6)


@pytest.mark.parametrize(("beta", "cause"), [(0.7, "not below the relaxed frontier"), (0.1, "no regular margin")])
def test_a_floor_outside_the_local_regime_is_refused(beta, cause):
    with pytest.raises(InputError, match=cause):
        frontier.witnesses(unshifted([2, 3], [0, 0.6]), ALPHA, beta, np.arange(2))
