import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from floorcert._core.errors import InputError
from floorcert._core.intervals import lower_bound
from floorcert.reproduction.studies.shield.rollouts import unsafe_episodes
from floorcert.shield.bracket import certify
from floorcert.shield.runtime import Shield, shield_table
from floorcert.shield.sets import Method, Observations

LIMIT = Fraction(3, 20)


@pytest.fixture(scope="module")
def casino(build):
    """Ego may leave, or bet. A bet is unsafe with chance 1/20, or 1/100 if the opponent is kind."""
    leave = [(0, 0, reply, 2, 1) for reply in (0, 1)]
    bet = [(0, 1, 0, 1, 1), (0, 1, 0, 0, 99), (0, 1, 1, 1, 1), (0, 1, 1, 0, 19)]
    return build(leave + bet, unsafe=[1], terminal=[2])


def test_the_budget_pays_for_bets_until_it_runs_out(casino):
    shield = Shield(shield_table(certify(casino.truth, Fraction(16, 100))))
    shield.reset("0")
    for budget in (0.16, 0.11, 0.06):
        assert (shield.budget, shield.allowed) == (pytest.approx(budget), ("0", "1"))
        shield.advance("1", "0")
    assert shield.allowed == ("0",)
    with pytest.raises(InputError, match="not allowed"):
        shield.advance("1", "0")


def test_a_reckless_ego_comes_close_to_the_limit_and_stays_within_it(casino):
    bracket, episodes = certify(casino.truth, Fraction(1001, 10000)), 20_000
    unsafe = unsafe_episodes(casino, shield_table(bracket), "reckless", "adversarial", episodes, seed=0)
    assert unsafe / episodes == pytest.approx(1 - 0.95**2, abs=0.006)
    assert lower_bound(unsafe, episodes) <= bracket.limit
    assert unsafe_episodes(casino, shield_table(bracket), "reckless", "random", episodes, seed=0) < unsafe


def test_the_witness_is_allowed_with_no_budget_to_spare(build):
    game = build([(0, 0, 0, 1, 3), (0, 0, 0, 2, 17)], unsafe=[1])
    shield = Shield(shield_table(certify(game.truth, LIMIT)))
    shield.reset("0")
    assert shield.allowed == ("0",)
    shield.advance("0", "1")
    assert shield.budget == 1


def test_reset_budgets_average_to_the_limit(build):
    game = build([(0, 0, 0, 2, 1), (0, 0, 0, 3, 3), (1, 0, 0, 3, 1)], unsafe=[2], reset=[0, 1])
    shield, budgets = Shield(shield_table(certify(game.truth, LIMIT))), []
    for state in "01":
        shield.reset(state)
        budgets.append(shield.budget)
    assert budgets == pytest.approx([0.275, 0.025])
    with pytest.raises(InputError, match="not a reset state"):
        shield.reset("3")
    with pytest.raises(InputError, match="not a state"):
        shield.advance("0", "elsewhere")


def test_an_illegal_successor_is_rejected_and_changes_nothing(casino):
    shield = Shield(shield_table(certify(casino.truth, LIMIT)))
    shield.reset("0")
    before = shield.budget, shield.allowed
    for action, state in (("1", "2"), ("0", "0"), ("0", "1")):
        with pytest.raises(InputError, match="not a legal successor"):
            shield.advance(action, state)
    assert (shield.budget, shield.allowed) == before


@pytest.mark.parametrize(("spare", "allowed"), [(0, ("0", "1")), (-1, ("0",))])
def test_an_action_is_allowed_exactly_while_the_budget_covers_it(build, spare, allowed):
    game = build([(0, 0, 0, 2, 1), (0, 1, 0, 1, 1), (0, 1, 0, 2, 7)], unsafe=[1])
    shield = Shield(shield_table(certify(game.truth, Fraction(1, 8) + Fraction(spare, 10**30))))
    shield.reset("0")
    assert shield.allowed == allowed


def test_a_file_from_the_first_release_opens_whole():
    path = Path(__file__).with_name("released-0.1.0.json")
    shield, stored = Shield.load(path), json.loads(path.read_text())["shield"]
    assert shield._table == stored
    shield.reset("dock")
    assert (shield.budget * 2**32, shield.allowed) == (stored["dock"]["budget"], ("row", "sail"))
    shield.advance("row", "bay")
    left = stored["dock"]["budget"] - stored["dock"]["actions"]["row"]
    assert (shield.budget * 2**32, shield.allowed) == (stored["bay"]["risk"] + left, ("row",))
    shield.advance("row", "port")
    assert shield.allowed == ()


def test_no_shield_comes_from_an_infeasible_certificate(casino):
    with pytest.raises(InputError, match="infeasible"):
        shield_table(certify(casino.truth, Fraction(-1)))


def test_pursuit_stays_within_the_certified_risk_only_with_the_shield(game):
    played = game("pursuit_easy")
    bracket = certify(
        Observations(played.system, played.count(played.stream(0, 10_000)), Method("pooled")).sets(), LIMIT
    )
    shares = (
        np.array(
            [
                unsafe_episodes(played, shield_table(bracket), ego, "adversarial", 600, 0)
                for ego in ("random", "unshielded")
            ]
        )
        / 600
    )
    assert 0 < shares[0] <= LIMIT < 0.9 < shares[1]


def test_the_table_lists_each_successor_once_and_nothing_spare_is_carried(casino):
    shield = Shield(table := shield_table(certify(casino.truth, Fraction(0))))
    assert [state["successors"] for state in table.values()] == [
        {"0": ["2"], "1": ["0", "1"]},
        {"0": ["1"], "1": ["1"]},
        {"0": ["2"], "1": ["2"]},
    ]
    assert (shield.allowed, shield.budget) == ((), 0)
    shield.reset("0")
    shield.advance("0", "2")
    assert shield.budget == 0


@pytest.mark.parametrize(
    "text", ["not JSON", "[]", '{"certified": true, "shield": {}, "format": "floorcert-shield/2"}']
)
def test_other_files_are_not_loaded(tmp_path, text):
    (tmp_path / "shield.json").write_text(text)
    with pytest.raises(InputError, match="not a shield certificate"):
        Shield.load(tmp_path / "shield.json")
