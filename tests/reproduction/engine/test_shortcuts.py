import numpy as np
import pytest
from scipy.stats import binom, hypergeom

from floorcert.reproduction.engine import reach
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.samplers import SAMPLERS
from floorcert.reproduction.engine.stopping import ERROR, hopeless_rate, quota
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.study import ladder
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.worlds.families import build, table


@pytest.mark.parametrize(("total", "needed"), [(400, 320), (500, 23), (600, 300), (800, 400), (20, 20), (20, 1)])
def test_stopping_limits_are_the_hypergeometric_tails(total, needed):
    rule, done = quota(total, needed), np.arange(1, total + 1)
    no, yes = rule.no[1:], rule.yes[1:]
    assert (hypergeom.cdf(no, total, needed, done) < ERROR).all()
    assert (hypergeom.cdf(no + 1, total, needed, done) >= ERROR).all()
    assert (hypergeom.sf(yes - 1, total, needed - 1, done) < ERROR).all()
    assert (hypergeom.sf(yes - 2, total, needed - 1, done) >= ERROR).all()
    assert (no[-1], yes[-1]) == (needed - 1, needed)


CASES = {
    "bite": {"slacks": [0.08], "sizes": {"low": 2000, "high": 30000, "rungs": 8}, "replications": 100},
    "pairs": {"ratios": [1.9], "pairs_per_ratio": 1, "replications": 150},
    "dense": {"floors": [0.3], "surfaces": [{"points": 2, "replications": 100}]},
    "grid": {"worlds": ["continuum3"], "sizes": [2000, 74342, 262144], "corner": {"rungs": 0}, "replications": 40},
    "thresholds": {
        "slacks": [0.03, 0.08, 0.2, 0.3],
        "replications": 100,
        **{part: {"n": [n], "m": [10**6]} for part, n in (("n_axis", 10**5), ("m_axis", 10**6), ("plane", 10**4))},
    },
    "head_to_head": {
        "worlds": ["continuum1"],
        "sizes": [2000, 139597, 262144],
        "corner": {"rungs": 0},
        "replications": 100,
    },
}


@pytest.mark.parametrize("sampler", SAMPLERS)
@pytest.mark.parametrize("name", CASES)
def test_shortcuts_save_draws_and_change_no_answer(study, name, sampler, monkeypatch):
    drawn, draw = [], SAMPLERS[sampler]._draw

    def counted(*arguments):
        drawn[-1] += len(counts := draw(*arguments))
        return counts

    monkeypatch.setattr(SAMPLERS[sampler], "_draw", counted)
    answers = []
    for shortcuts in (True, False):
        drawn.append(0)
        answers.append(study(name, sampler=sampler, shortcuts=shortcuts, **CASES[name]).rows())
    assert answers[0] == answers[1]
    assert len({(row.get("onset"), row.get("outputs")) for row in answers[0]}) > 1
    assert drawn[0] < drawn[1]


@pytest.mark.parametrize(("total", "needed"), [(400, 320), (500, 269), (800, 400), (20, 20), (20, 10), (20, 1)])
def test_a_hopeless_rate_all_but_never_meets_the_quota(total, needed):
    rate = hopeless_rate(total, needed)
    assert binom.sf(needed - 1, total, rate) < ERROR < binom.sf(needed - 1, total, rate + 0.05)


@pytest.mark.parametrize("arm", reach.COVERED)
@pytest.mark.parametrize(("world", "slack"), [("continuum1", 0.12), ("kcell", 0.3)])
def test_the_skipping_argument_holds_at_a_chance_that_can_be_seen(config, arm, world, slack):
    """At 1e-9 no simulation could catch a wrong bound. At 0.3, the last probe that is skipped comes near to certifying."""
    built = build(config["worlds"][world])
    lab, beta = Lab(Run("pooled", 3), {world: built}, 0.2, 0.05), built.frontier(0.2) - slack
    for ratio in (0.1, 1, 100):
        probes = [Probe(world, beta, n, round(ratio * n), [n], 200, 20) for n in ladder(50, 4e6, 34)]
        skipped = [*reach.unlikely(lab, probes, [arm], 0.3, 4)]
        edge = skipped.index(False)
        assert edge > 0
        assert not any(skipped[edge:])
        assert Trial(lab, probes[edge - 1], [arm]).run().outputs(arm) <= 0.3 * 200
        if arm not in ("weighted_conformal", "oracle_a"):  # their tests rest on terms that the argument leaves out
            assert Trial(lab, probes[edge + 4], [arm]).run().outputs(arm) > 0.3 * 200


@pytest.mark.parametrize("arm", ["oracle_a", "bprime"])
@pytest.mark.parametrize("delta", [0.05, 0.99])
def test_violations_are_ruled_out_only_away_from_the_boundary(arm, delta):
    """The arm certifies in each world. Its other policy is far from the promise, or past its risk or its floor by a hair."""
    found = []
    for eta, beta in (([0.01, 0.9], 0.3), ([0.01, 0.39 + 1e-9], 0.3), ([0.01, 0.01], 0.5 + 1e-9)):
        world = table(p=[0.5, 0.5], q=[0.5, 0.5], eta=eta, cells=[0, 1], bound=1)
        lab, probe = Lab(Run("pooled", 3), {"w": world}, 0.2, delta), Probe("w", beta, 10**7, 10**7, [1], 50, 3)
        assert Trial(lab, probe, [arm]).run().outputs(arm) == 50
        found += [[*reach.unlikely(lab, [probe], [arm], 0.001, 2, violations)] for violations in (False, True)]
    # B′ pays a radius for its weights, which keeps it clear of the risk's boundary too.
    assert found == [[False], [True], [False], [arm == "bprime"], [False], [False]]


@pytest.mark.parametrize("n", [600, 900, 2000])
def test_the_oracles_bound_is_above_the_exact_chance_and_not_far(n):
    """With one bin, the range term alone lets the test pass only up to a count of losses that is binomial."""
    world = table(p=[1], q=[1], eta=[0.24], cells=[0], bound=3)
    lab, probe = Lab(Run("pooled", 3), {"w": world}, 0.2, 0.05), Probe("w", 0.5, n, n, [1], 1, 1)
    exact = binom.cdf(0.2 * n - 7 / 3 * np.log(80), n, 0.24)
    assert [next(reach.unlikely(lab, [probe], ["oracle_a"], 5 * exact * scale, 2)) for scale in (1, 400)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("needed", "met"), [(0, True), (21, False)])
def test_a_quota_of_none_or_of_too_many_is_settled_at_once(needed, met):
    assert {quota(20, needed).met(count, done) for done in range(21) for count in range(done + 1)} == {met}
    assert binom.sf(needed - 1, 20, hopeless_rate(20, needed)) < ERROR or hopeless_rate(20, needed) == 0
