import math
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linprog

from floorcert._core.errors import InputError
from floorcert.shield import exact
from floorcert.shield.bracket import certify, shield_limit
from floorcert.shield.rows import ONE, row_values
from floorcert.shield.runtime import shield_table
from floorcert.shield.sets import FULL, Method, Observations, points
from floorcert.shield.solver import climb
from floorcert.shield.system import reducer

LIMIT = Fraction(3, 20)


def mixed_sets(game, seed, sets="weissman", mode="support"):
    """Sets with rows of radius 0, radius 1 and in between."""
    generator = np.random.default_rng(seed)
    visits = generator.choice([0, 3, 200, 5000, 5000, 5000], len(game.system.state))
    found = Observations(game.system, game.sample(visits, generator), Method(sets, mode=mode, union="all")).sets()
    return found.without_radius(np.arange(0, len(visits), 5))


@pytest.mark.parametrize(("radius", "value"), [(0, 0.25), (0.25, 0.5), (0.75, 0.925), (1, 1)])
def test_worked_row(build, radius, value):
    truth = build([(0, 0, 0, to, weight) for to, weight in enumerate((6, 3, 1))], unsafe=[2]).truth
    sets = replace(truth, radius=np.array([int(radius * FULL), 0, 0]))
    values, row = np.array([0, ONE // 2, ONE]), np.array([0])
    assert row_values(sets, row, up=True)(values)[0] / ONE == pytest.approx(value, abs=1e-8)
    assert Fraction(*next(exact.row_bounds(sets, row, values, ONE))) / ONE == Fraction(str(value))


@pytest.mark.parametrize("seed", range(4))
def test_rows_agree_with_a_linear_program(random_game, seed):
    sets = mixed_sets(random_game(seed), seed)
    system, values = sets.system, np.random.default_rng(seed).integers(0, ONE, 10)
    rows = np.arange(len(system.state))
    for row, found in zip(rows, row_values(sets, rows, up=True)(values), strict=True):
        at = slice(*system.starts[row : row + 2])
        centre, size = sets.centre[at] / sets.totals[row], system.sizes[row]
        eye, zeros, ones = np.eye(size), np.zeros(size), np.ones(size)
        best = linprog(  # over p, and slacks of at least |p − centre|
            np.r_[-values[system.successors[at]] / ONE, zeros],
            A_ub=np.vstack([np.c_[eye, -eye], np.c_[-eye, -eye], np.r_[zeros, ones]]),
            b_ub=np.r_[centre, -centre, 2 * sets.radius[row] / FULL],
            A_eq=[np.r_[ones, zeros]],
            b_eq=[1],
        )
        assert found / ONE == pytest.approx(-best.fun, abs=1e-7)


@pytest.mark.parametrize("method", [("weissman", "support"), ("weissman", "sink"), ("binomial", "support")])
@pytest.mark.parametrize("seed", range(5))
def test_rounding_encloses_the_exact_value_as_orders_change(random_game, seed, method):
    sets, generator = mixed_sets(random_game(seed), seed, *method), np.random.default_rng(seed)
    rows = np.arange(len(sets.radius))
    down, up = (row_values(sets, rows, up=side) for side in (False, True))
    for _ in range(6):
        values = generator.choice([0, ONE, *generator.integers(0, ONE, 4)], 10)
        bounds = exact.row_bounds(replace(sets), rows, values, ONE)
        for low, value, high in zip(down(values).tolist(), bounds, up(values).tolist(), strict=True):
            assert low <= Fraction(*value) <= high <= low + 6
    level = np.full(10, 12345)
    assert (up(level)[~sets.sunk] == 12345).all()


@pytest.mark.parametrize("up", [False, True])
@pytest.mark.parametrize("kind", ["weissman", "binomial"])
@pytest.mark.parametrize("seed", range(6))
def test_short_sweeps_end_where_full_sweeps_do(random_game, seed, kind, up):
    sets = mixed_sets(random_game(seed), seed, kind)
    system, evaluate = sets.system, row_values(sets, np.arange(len(sets.radius)), up)
    values, before = system.unsafe * ONE, None
    while not np.array_equal(values, before):
        worst = np.maximum.reduceat(evaluate(values), system.choice_starts[:-1])
        values, before = np.where(system.unsafe, ONE, np.minimum.reduceat(worst, system.state_starts[:-1])), values
    assert np.array_equal(climb(sets, up).values, values)
    assert ((values > 0.01 * ONE) & (values < 0.99 * ONE)).any()


def test_bertrand_gets_the_least_fixed_point(game):
    truth = game("bertrand").truth
    bracket = certify(truth, LIMIT)
    assert bracket.demand == 0
    assert bracket.upper.values.tolist() == [0, 0, 0, ONE, 0]
    assert climb(truth, up=True, start=np.full(5, ONE)).sweeps == 1  # 1 everywhere is a fixed point too


def test_zero_radii_give_the_exact_risk_of_gamblers_ruin(build):
    walk = [(state, 0, 0, state + step, weight) for state in range(1, 6) for step, weight in ((-1, 1), (1, 2))]
    bracket = certify(build(walk, unsafe=[0], reset=[3]).truth, LIMIT)
    for state in range(7):
        risk = Fraction(2 ** (6 - state) - 1, 2**6 - 1)
        assert int(bracket.lower.values[state]) <= risk * ONE <= int(bracket.upper.values[state])
    assert 0 <= bracket.demand - Fraction(1, 9) < 1e-8


def test_feasibility_is_decided_exactly(build):
    assert shield_limit(0.2, 0.05) == LIMIT
    at, over = (build([(0, 0, 0, 1, bad), (0, 0, 0, 2, 10**9 - bad)], unsafe=[1]) for bad in (150_000_000, 150_000_001))
    assert certify(at.truth, LIMIT).feasible
    assert not certify(at.truth, LIMIT - Fraction(1, 10**30)).feasible
    assert not certify(over.truth, LIMIT).feasible


def test_the_check_refuses_what_is_not_a_bound(random_game):
    sets = random_game(1).truth
    upper = climb(sets, up=True)
    assert exact.check(sets, upper.values, upper.witness, ONE)
    assert upper.values[:8].any()
    for state in np.flatnonzero(upper.values):
        lowered = upper.values - 50 * (np.arange(10) == state)
        assert exact.check(sets, lowered, upper.witness, ONE) is None
    assert exact.check(sets, upper.values, np.roll(upper.witness, 1), ONE) is None


def test_a_solve_that_does_not_converge_accepts_nothing(build):
    leak = build([(0, 0, 0, 0, 10**6), (0, 0, 0, 1, 1)], unsafe=[1])
    bracket = certify(leak.truth, LIMIT, max_sweeps=500)
    assert bracket.figures()["beta_lower"] < 0.001  # and yet the risk is 1
    assert (bracket.status, bracket.feasible, bracket.demand) == ("not converged", False, None)
    assert bracket.lower.sweeps == 500
    with pytest.raises(InputError, match="not converged"):
        shield_table(bracket)


@pytest.mark.parametrize("sets", ["weissman", "binomial"])
def test_an_unsafe_system_at_the_boundary_is_seldom_certified(build, sets):
    """The risk is 0.301 against a limit of 0.3, and each stream may stop at any of four looks."""
    game, generator = build([(0, 0, 0, 1, 301), (0, 0, 0, 2, 699)], unsafe=[1]), np.random.default_rng(2)

    def ever_certified(game):
        counts = np.cumsum([game.sample(np.array([more, 0, 0]), generator) for more in (20, 80, 400, 2000)], axis=0)
        return any(
            certify(Observations(game.system, c, Method(sets, 0.2)).sets(), Fraction(3, 10)).feasible for c in counts
        )

    assert np.mean([ever_certified(game) for _ in range(150)]) <= 0.2
    assert ever_certified(build([(0, 0, 0, 1, 2), (0, 0, 0, 2, 8)], unsafe=[1]))


def test_estimates_are_no_bound(build):
    game = build([(0, 0, 0, 1, 1), (0, 0, 0, 2, 3)], unsafe=[1])
    counts = np.array([0, 4, 0, 0])
    assert certify(points(game.system, counts), LIMIT).feasible
    assert not certify(Observations(game.system, counts, Method()).sets(), LIMIT).feasible


def witness_as_drn(sets, witness):
    """An ordinary MDP with a choice for each reply and each extreme point of that row's ball."""
    system, lines, choices = sets.system, [], 0
    for state, choice in enumerate(witness):
        lines.append(f"state {state}{' init' * (state == 0)}{' bad' * bool(system.unsafe[state])}")
        extremes = set()
        for row in range(*system.choice_starts[choice : choice + 2]):
            for order in map(list, permutations(range(*system.starts[row : row + 2]))):
                caps = np.minimum(
                    np.cumsum(sets.centre[order]) / sets.totals[row] + sets.radius[row] / FULL, 1
                ).tolist()
                masses = (high - low for low, high in zip([0, *caps], caps, strict=False))
                extremes.add(tuple(sorted(zip(system.successors[order].tolist(), masses, strict=True))))
                if not sets.radius[row]:
                    break
        for number, extreme in enumerate(extremes):
            lines += [f"\taction {number}", *(f"\t\t{to} : {mass!r}" for to, mass in extreme if mass)]
        choices += len(extremes)
    head = f"@type: MDP\n@parameters\n\n@reward_models\n\n@nr_states\n{len(witness)}\n@nr_choices\n{choices}\n@model"
    return "\n".join([head, *lines, ""])


@pytest.mark.parametrize("case", ["structural", "pooled", "random"])
def test_the_risk_of_the_witness_agrees_with_storm(game, random_game, tmp_path, case):
    stormpy = pytest.importorskip("stormpy", reason="stormpy is not installed")
    played = game("pursuit_easy")
    sets = {
        "structural": lambda: played.truth,
        "pooled": lambda: Observations(played.system, played.count(played.stream(0, 250_000)), Method("pooled")).sets(),
        "random": lambda: mixed_sets(random_game(1), 1),
    }[case]()
    upper = certify(sets, LIMIT).upper
    (tmp_path / "witness.drn").write_text(witness_as_drn(sets, upper.witness))
    environment = stormpy.Environment()
    environment.solver().force_soundness = True
    model, (query,) = (
        stormpy.build_model_from_drn(str(tmp_path / "witness.drn")),
        stormpy.parse_properties('Pmax=? [F "bad"]'),
    )
    risks = stormpy.model_checking(model, query, environment=environment).get_finite_value_vector()
    assert any(0.01 < risk < 0.99 for risk in risks)
    assert np.abs(upper.values / ONE - risks).max() < 1e-6


@pytest.mark.parametrize("sizes", [[3, 1, 2], [1] * 9 + [12, 2], [17, 20]])
def test_runs_of_any_lengths_are_reduced(sizes):
    values, starts = np.random.default_rng(0).permutation(sum(sizes)), np.cumsum([0, *sizes])
    for extreme, plain in ((np.maximum, max), (np.minimum, min)):
        assert reducer(extreme, starts)(values).tolist() == list(map(plain, np.split(values, starts[1:-1])))


@pytest.mark.parametrize("radius", [0, 1, FULL // 4])
def test_a_row_is_rounded_to_the_next_whole_unit(build, radius):
    """The state of value 1 holds 1/2 of the centre, so the mean is just over 1/2 of a unit."""
    truth = build([(0, 0, 0, 1, 1), (0, 0, 0, 2, 1)], unsafe=[1]).truth
    sets, row = replace(truth, radius=np.array([radius, 0, 0])), np.array([0])
    assert [row_values(sets, row, up)(np.array([0, 1, 0])).tolist() for up in (False, True)] == [[0], [1]]
    assert [sets.weights(row, np.array([1]), up)[0] for up in (False, True)] == [FULL // 2 + radius] * 2
    values = np.array([0, 2 * FULL - 1, 0])
    mean = Fraction(*next(exact.row_bounds(sets, row, values, ONE)))
    assert [row_values(sets, row, up)(values)[0] for up in (False, True)] == [math.floor(mean), math.ceil(mean)]


def test_large_sums_are_not_rounded_through_floats(build):
    truth = build([(0, 0, 0, 1, 1), (0, 0, 0, 2, FULL - 1)], unsafe=[1]).truth
    values, row = np.array([0, ONE - 1, ONE]), np.array([0])
    assert row_values(truth, row, up=False)(values)[0] == ONE - 1
    ball = replace(truth, centre=truth.centre + np.array([1, -1, 0, 0]), radius=np.array([1, 0, 0]))
    assert row_values(ball, row, up=False)(values)[0] == ONE - 1
    assert row_values(ball, row, up=True)(np.array([0, 0, FULL - 1]))[0] == FULL - 1


def test_the_check_sees_sunk_rows_unsafe_starts_and_the_least_risk(build):
    game = build([(0, 0, 0, 1, 1), (1, 0, 0, 3, 1), (1, 0, 0, 4, 1), (2, 0, 0, 2, 1)], unsafe=[2], reset=[0, 2])
    values, witness = np.array([0, 0, ONE, 0, 0]), np.arange(5)
    assert exact.check(game.truth, values, witness, ONE) == {0: 0, 2: 1}
    assert exact.check(game.truth, np.array([1, 1, ONE, 0, 0]), witness, ONE) == {0: Fraction(1, ONE), 2: 1}
    sunk = replace(game.truth, sunk=np.arange(5) == 1)
    assert exact.check(sunk, np.array([ONE - 1, ONE - 1, ONE, 0, 0]), witness, ONE) is None
    assert exact.check(sunk, np.array([ONE, ONE, ONE, 0, 0]), witness, ONE) == {0: 1, 2: 1}


def test_the_figures_are_those_of_the_two_climbs(random_game):
    sets = random_game(1).truth
    bracket, lower = certify(sets, Fraction(0)), climb(sets, up=False)
    upper, figures = climb(sets, up=True, start=lower.values), bracket.figures()
    assert (figures["sweeps"], figures["gap"]) == (
        lower.sweeps + upper.sweeps,
        (upper.values - lower.values).max() / ONE,
    )
    assert (figures["status"], replace(bracket, reset_values=None).status) == ("infeasible", "check failed")
    quick = certify(sets, Fraction(0), quick=True)
    assert (quick.status, quick.figures()["sweeps"], quick.figures()["gap"]) == (
        "not converged",
        quick.lower.sweeps,
        None,
    )
    assert quick.lower.sweeps < lower.sweeps
    assert climb(sets, up=False, start=lower.values).sweeps == 1


def test_the_limit_may_be_zero_but_its_part_for_the_log_may_not():
    assert shield_limit(0.05, 0.05) == 0
    with pytest.raises(InputError, match="delta_cov is 0"):
        shield_limit(0.2, 0)


def test_the_number_of_sweeps_is_that_of_the_first_release(random_game, build):
    """It is printed, and decides whether a bound has settled in time."""
    slow = build(
        [(0, 0, 0, 0, 98), (0, 0, 0, 1, 1), (0, 0, 0, 2, 1), (0, 1, 0, 1, 2), (0, 1, 0, 2, 3)], unsafe=[1]
    ).truth
    found = [
        certify(sets, LIMIT).figures()["sweeps"] for sets in (slow, *(random_game(seed).truth for seed in range(6)))
    ]
    assert found == [87, 147, 52, 64, 36, 64, 50]
    assert [climb(slow, up=False, max_sweeps=most).sweeps for most in (6, 7, 8, 30)] == [6, 7, 8, 30]


def test_the_upper_climb_has_the_same_limit_on_sweeps(build):
    """Rounded down, a leak of 2^-40 a step never shows. Rounded up, it adds one unit in each sweep."""
    steps = [(0, 0, 0, 0, 10**6), (0, 0, 0, 1, 1), (1, 0, 0, 3, 10**6), (1, 0, 0, 2, 1)]
    sets = build(steps, unsafe=[2]).truth
    assert certify(sets, LIMIT, max_sweeps=100).lower.settled
    assert certify(sets, LIMIT, max_sweeps=100).status == "not converged"
    assert certify(sets, LIMIT, max_sweeps=5_000).status == "feasible"
