from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.theory import constructions
from floorcert.theory import instances, le_cam, priors, statements
from floorcert.theory.blocks import blocks, cut, full_lattice_size

shares = st.floats(0.1, 1)


def failures(instance):
    return [statement.quantity for statement in instance if not statement.holds]


@given(st.floats(0.2, 0.9), st.floats(0.1, 0.6), st.floats(0.1, 0.95), shares)
def test_theorem_5_holds_over_its_range(alpha, beta, kappa_share, slack_share):
    kappa = kappa_share * min(alpha, 1 - alpha) / 2
    slack = slack_share * le_cam.largest_slack(alpha, beta, kappa)
    assert not failures(statements.label_pair(alpha, beta, kappa, slack))
    assert not failures(statements.target_pair(alpha, beta, kappa, slack))


@given(st.floats(0.3, 0.7), st.floats(0.1, 0.6), shares, shares)
def test_theorem_8_and_lemma_3_hold_over_their_ranges(alpha, beta, share, slack_share):
    room = min(alpha, 1 - alpha)
    assert not failures(statements.known_loss_pair(alpha, beta, share * room / 2, slack_share * beta / 8))
    assert not failures(statements.plateau(alpha, beta, share * beta * room / 8))


@given(st.floats(0.01, 0.25), st.lists(st.sampled_from([-1, 1]), min_size=7, max_size=40))
def test_theorem_6_holds_for_any_signs(amplitude, signs):
    assert not failures(statements.oscillating_priors(amplitude, signs))


def test_statements_fail_outside_their_theorems_ranges():
    assert "least_loss_rate" in failures(statements.label_pair(0.2, 0.6, 0.099, 0.07))
    assert "most_weight_or_inverse" in failures(statements.target_pair(0.2, 0.6, 0.05, 0.14))


def test_a_wrong_construction_is_reported_as_an_erratum(monkeypatch):
    wrong = replace(instances.separation(), eta=np.array([0.1, 0.281, 1, 1]))
    monkeypatch.setattr(instances, "separation", lambda: wrong)
    sweep = {"shares": [1], "alpha_places": [0], "pairs": [7], "sign_draws": 1, "most_rows": 1}
    tables = constructions.check(Run("pooled", 1), sweep)
    assert tables["summary"].query("errata > 0")["construction"].tolist() == ["proposition4"]
    assert {"risk", "box_risk", "frontier"} <= set(tables["table"].query("failures == 1 and not holds")["quantity"])


@pytest.mark.parametrize(("rows", "targets", "theta", "gamma"), [(1, 1, 0.5, 0.5), (3, 4, 0.2, 0.5), (4, 2, 0.5, 0.1)])
def test_lemma_2s_counts_give_the_chi_square_of_whole_sequences(rows, targets, theta, gamma):
    bits = np.array(list(product([-1, 1], repeat=rows + targets)))
    plus, minus = (
        sum(((1 + z * bits * np.repeat([theta, sign * gamma], [rows, targets])) / 2).prod(axis=1) for z in (1, -1)) / 2
        for sign in (1, -1)
    )
    assert priors.pair_chi_square(rows, targets, theta, gamma) == pytest.approx((plus**2 / minus).sum() - 1)


def test_divergences_agree_with_scipy():
    family = le_cam.TwoAxes(0.2, 0.6, 0.08, 0.05)
    low = 0.2 - family.depth
    by_hand = 0.3 * entropy([low, 1 - low], [low + family.rise, 1 - low - family.rise])
    assert le_cam.labelled_kl(*family.pair("n")) == pytest.approx(by_hand)
    assert le_cam.unlabelled_kl(*family.pair("m")) == pytest.approx(entropy(*(world.q for world in family.pair("m"))))


def test_the_box_risk_is_the_worst_over_a_grid_of_weights():
    world = blocks([0.2, 0.3, 0.5], [0.1, 0.4, 0.9], bound=3.0)
    first, second = np.meshgrid(*[np.linspace(1 / 3, 3, 801)] * 2)
    third = (1 - 0.2 * first - 0.3 * second) / 0.5
    risks = (0.02 * first + 0.12 * second) / (0.2 * first + 0.3 * second)
    assert instances.box_risk(world, 1) == pytest.approx(risks[(third >= 1 / 3) & (third <= 3)].max(), abs=1e-4)


def test_cutting_adds_policies_and_keeps_the_truth():
    world = blocks([0.25, 0.75], [0.1, 0.5], [2.5, 0.5])
    finer = cut(world, [0, 0.1, 0.25 + 1e-12, 0.5, 1, 2])
    assert np.cumsum(finer.p) == pytest.approx([0.1, 0.25, 0.5, 1])
    assert finer.risk[[1, 3]] == pytest.approx(world.risk)
    assert finer.cells.tolist() == [0, 0, 1, 1]
    assert finer.lattice(full_lattice_size(finer)).tolist() == [0, 1, 2, 3]
