from dataclasses import replace
from fractions import Fraction
from math import comb, log

import numpy as np
import pytest

from floorcert._core.errors import InputError
from floorcert.shield.sets import FULL, Method, Observations, binomial_weights, radius_terms, weissman_radius


@pytest.mark.parametrize(
    ("successors", "visits", "radius"),
    [(2, 10, 1), (2, 100, 0.351108), (4, 1000, 0.123788), (4, 10000, 0.041983), (1, 0, 0), (1, 9, 0), (3, 0, 1)],
)
def test_radius(successors, visits, radius):
    found = weissman_radius(np.array([successors]), np.array([visits]), 0.05, 38764)
    assert found[0] / FULL == pytest.approx(radius, abs=5e-7)


def test_centres_are_unsmoothed_and_keep_unseen_successors(build):
    system = build([(0, a, 0, to, 1) for a in (0, 1) for to in (0, 1, 2)], unsafe=[2]).system
    counts = np.zeros(len(system.successors), np.int64)
    counts[:2] = 700, 300
    support, sink = (Observations(system, counts, Method("weissman", mode=mode)).sets() for mode in ("support", "sink"))
    assert support.centre[:6].tolist() == [700, 300, 0, 1, 1, 1]
    assert 0 < support.radius[0] < support.radius[1] == FULL
    assert not support.sunk.any()
    assert np.flatnonzero(sink.sunk).tolist() == [1]


def test_rows_outside_a_smaller_union_are_left_wide_open(build):
    system = build([(state, 0, 0, to, 1) for state in (0, 1, 2) for to in (0, 2)], unsafe=[2]).system
    observed = {
        union: Observations(system, np.full(6, 500), Method("weissman", union=union))
        for union in ("all", "safe", "reachable")
    }
    assert [each.shares for each in observed.values()] == [3, 2, 1]
    assert [(each.sets().radius == FULL).tolist() for each in observed.values()] == [
        [False, False, False],
        [False, False, True],
        [False, True, True],
    ]
    assert observed["reachable"].sets().radius[0] < observed["all"].sets().radius[0]


@pytest.mark.parametrize("visits", [1, 2, 7, 60, 1000])
@pytest.mark.parametrize("level", [Fraction(9, 10), Fraction(1, 20), Fraction(1, 10**7)])
def test_binomial_weights_are_just_above_the_root_in_exact_arithmetic(visits, level):
    hits = np.unique([0, 1, visits // 10, visits // 2, visits - 1, visits])
    weights = binomial_weights(hits * 1.0, np.full(len(hits), visits), np.full(len(hits), -log(level)))
    for c, weight in zip(hits.tolist(), weights.tolist(), strict=True):
        above, below = (
            (visits + 1) * comb(visits, c) * p**c * (1 - p) ** (visits - c)
            for p in (Fraction(weight, FULL), Fraction(weight - 3, FULL))
        )
        assert weight == FULL or above < level
        assert below >= level


def test_binomial_sets_are_never_wider_than_balls(random_game):
    game, generator = random_game(0), np.random.default_rng(0)
    system, entries = game.system, np.arange(len(game.weights))
    for visits in (1, 30, 5000, 10**9):
        counts = game.sample(np.full(len(system.state), visits), generator)
        tight, wide = (
            Observations(system, counts, Method(sets)).sets().weights(entries, counts, True)
            for sets in ("binomial", "weissman")
        )
        assert (tight <= wide).all()
        assert (tight * visits >= counts * FULL).all()


@pytest.mark.parametrize("sets", ["weissman", "binomial"])
def test_sets_hold_at_all_times_at_once(build, sets):
    """Each of 300 streams is judged at every one of its 400 prefixes, which a bound for one sample size would not survive."""
    streams, length, delta = 300, 400, 0.2
    hits = (np.random.default_rng(1).random((streams, length)) < 0.3).cumsum(axis=1)
    visits = np.broadcast_to(np.arange(1, length + 1), hits.shape).ravel()
    sides = [(hits.ravel(), 0.3), (visits - hits.ravel(), 0.7)]
    if sets == "binomial":
        caps = [binomial_weights(held * 1.0, visits, np.full(len(visits), -log(delta))) / FULL for held, _ in sides]
    else:
        caps = [held / visits + weissman_radius(np.full_like(visits, 2), visits, delta, 1) / FULL for held, _ in sides]
    missed = np.any([cap < truth for cap, (_, truth) in zip(caps, sides, strict=True)], axis=0).reshape(hits.shape)
    assert missed.any(axis=1).mean() <= delta
    wald = np.abs(hits.ravel() / visits - 0.3) > 1.29 * np.sqrt(0.21 / visits)
    assert wald.reshape(hits.shape).any(axis=1).mean() > 2 * delta


def test_pooled_sets_cover_every_row_with_one_radius(game):
    played = game("pursuit_easy")
    sets = Observations(played.system, played.count(played.stream(0, 3000)), Method("pooled")).sets()
    assert len(set(sets.radius[played.system.sizes > 1].tolist())) == 1
    assert 0 < sets.radius.max() < FULL // 5
    assert played.covered(sets).all()


def test_bad_methods_are_refused(game):
    for options in ({"sets": "wald"}, {"delta_cov": 0}, {"delta_cov": 1}, {"delta_cov": float("nan")}, {"mode": "x"}):
        with pytest.raises(InputError, match=next(iter(options))):
            Method(**options)
    with pytest.raises(InputError, match="declared noise"):
        Observations(game("bertrand").system, np.zeros(20, np.int64), Method("pooled"))


def test_each_row_gets_the_radius_of_its_own_size_and_visits(build):
    listed = [(0, action, 0, to, 1) for action, size in enumerate((2, 3, 2, 2)) for to in range(1, size + 1)]
    system = build([*listed, (1, 0, 0, 2, 1), (1, 0, 0, 3, 1)], unsafe=[1]).system
    counts = np.zeros(len(system.successors), np.int64)
    counts[[0, 2, 5, 9]] = 500, 500, 1, 500
    balls, splits = (
        Observations(system, counts, Method(sets, mode="sink")).sets() for sets in ("weissman", "binomial")
    )
    expected = weissman_radius(np.array([2, 3]), np.array([500, 500]), 0.05, 4).tolist()
    assert balls.radius[:6].tolist() == [*expected, FULL, FULL, FULL, 0]
    assert splits.radius[:5].tolist() == [*expected, FULL - 1, FULL, FULL]
    assert np.flatnonzero(splits.sunk).tolist() == [3, 4]
    known = balls.without_radius(np.array([0, 3]))
    assert (known.radius[[0, 3]].tolist(), np.flatnonzero(known.sunk).tolist()) == ([0, 0], [4])
    assert radius_terms(np.array([2]), np.array([1]), 0.05, 1)[1][0] == pytest.approx(log(np.pi**2 / 6))
    assert np.flatnonzero(system.reachable_rows(np.array([0, 4]))).tolist() == [0]


def test_pooled_sets_need_a_row_that_shows_the_noise(build):
    system = build([(0, 0, 0, 1, 1), (0, 0, 0, 2, 1)], unsafe=[1]).system
    assert not system.revealing.any()
    with pytest.raises(InputError, match="its own successor"):
        Observations(replace(system, noise=np.array([[0, 1, 1], [2] * 3, [3] * 3])), np.zeros(4, int), Method("pooled"))
