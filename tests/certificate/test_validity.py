"""Seeded simulations at the boundary of each guarantee. δ is large, so that an excess shows in a few hundred runs."""

from pathlib import Path

import numpy as np
import pytest
import yaml
from scipy import stats

from floorcert import certify
from floorcert.reproduction.studies.stratified.boundary import certified, tally
from floorcert.reproduction.studies.stratified.boundary_worlds import RowWorld

pytestmark = pytest.mark.filterwarnings("error")
BOUNDARY = yaml.safe_load((Path(__file__).parents[2] / "config/stratified.yaml").read_bytes())["stratified"]["boundary"]
WORLDS = {name: RowWorld.of(spec) for name, spec in BOUNDARY["worlds"].items()}
PROMISE = {"alpha": BOUNDARY["alpha"], "beta": BOUNDARY["beta"], "delta": 0.3}


def check(errors, delta=0.3, least=0.0):
    """`least` shows that the world really is at the boundary."""
    assert stats.binomtest(int(sum(errors)), len(errors), delta, "greater").pvalue > 0.002
    assert np.mean(errors) >= least


def breaks(world, result):
    if not result:
        return False
    coverage, risk = world.truth(np.array([policy.threshold for policy in result.range]))
    bounds = np.array([(policy.coverage_bound, policy.risk_bound) for policy in result.range]).T
    return bool(((coverage < bounds[0]) | (risk > bounds[1])).any())


@pytest.mark.parametrize("assume", [False, True])
@pytest.mark.parametrize("name", WORLDS)
def test_boundary_worlds(name, assume):
    for seed in range(4):
        rows = WORLDS[name].sample(np.random.default_rng(seed), assume)
        assert certified(rows, **PROMISE).tolist() == [policy.threshold for policy in certify(**rows, **PROMISE).range]
    counts = tally(WORLDS[name], assume, np.random.default_rng(0), 100, **PROMISE)
    assert stats.binomtest(counts["violations"], 100, 0.3, "greater").pvalue > 0.002


@pytest.mark.parametrize(
    ("name", "changes", "runs", "least"),
    [
        ("flat risk", {}, 1500, 0.12),
        ("flat risk", {"beta": 0.04}, 500, 0.05),
        ("flat risk", {"beta": None}, 500, 0.02),
        ("sawtooth risk", {"beta": None}, 300, 0.01),
        ("climbing risk", {"beta": None}, 300, 0.08),
        ("flat risk", {"alpha": None}, 300, 0.08),
        ("ties", {"alpha": None}, 300, 0.08),
        ("sawtooth risk", {"alpha": None}, 300, 0.08),
        ("fractional losses", {"alpha": None}, 200, 0.005),
    ],
)
def test_target_labels_with_each_question(name, changes, runs, least):
    rng, world = np.random.default_rng(1), WORLDS[name]
    check([breaks(world, certify(**world.sample(rng, False), **PROMISE | changes)) for _ in range(runs)], least=least)


@pytest.mark.parametrize(("changes", "runs"), [({"beta": None}, 150), ({"alpha": None}, 25)])
def test_source_labels_with_each_question(changes, runs):
    rng, world = np.random.default_rng(2), WORLDS["climbing risk"]
    results = [certify(**world.sample(rng, True), **PROMISE | changes) for _ in range(runs)]
    assert all(results)
    check([breaks(world, result) for result in results])


def test_the_best_of_five_candidates_and_five_segments():
    """Every one of them is just unsafe. Five certificates at δ each would err in most runs."""
    rng, among, within = np.random.default_rng(3), [], []
    for _ in range(150):
        scores, losses = rng.random((5, 400)), rng.random((5, 400)) < 0.2001
        among.append(
            certify(target_scores=dict(enumerate(scores)), target_losses=dict(enumerate(losses)), **PROMISE).certified
        )
        segments = np.repeat(range(5), 400)
        within.append(
            any(
                certify(
                    target_scores=scores.ravel(), target_losses=losses.ravel(), target_segments=segments, **PROMISE
                ).parts
            )
        )
    check(among, least=0.08)
    assert within == among


def clusters(rng, risk, sized):
    """300 units whose rows are much alike in score and loss. If `sized`, the large units are the bad ones."""
    sizes = rng.choice([2, 10], 300)
    units = np.repeat(np.arange(300), sizes)
    rates = risk * np.where(sizes == 2, 0.25, 1.15) if sized else risk
    scores = (rng.random(300)[units] + 0.1 * rng.random(len(units))) % 1
    return {"target_scores": scores, "target_losses": 1.0 * (rng.random(300) < rates)[units]}, units


@pytest.mark.parametrize(("sized", "labelled"), [(False, 1), (True, 1), (True, 0.4)])
def test_units_keep_the_guarantee_that_rows_break(sized, labelled):
    rng, errors, naive = np.random.default_rng(4), [], []
    for _ in range(200):
        rows, units = clusters(rng, 0.2001, sized)
        rows["target_losses"][rng.random(len(units)) >= labelled] = np.nan
        errors.append(certify(**rows, target_units=units, **PROMISE | {"delta": 0.1}).certified)
        naive.append(certify(**rows, **PROMISE | {"delta": 0.1}).certified)
    check(errors, 0.1)
    assert np.mean(naive) > 0.15


@pytest.mark.parametrize("beta", [0.5, None])
def test_units_have_power_and_keep_the_floor(beta):
    rng, results = np.random.default_rng(5), []
    for _ in range(100):
        rows, units = clusters(rng, 0.05, False)
        rows["target_losses"][rows["target_scores"] < 0.3] = 1
        results.append(certify(**rows, target_units=units, **PROMISE | {"beta": beta}))
    assert np.mean([result.certified for result in results]) > 0.9
    check(
        [
            1 - result.range[0].threshold < result.beta or result.range[-1].threshold < 0.1688
            for result in results
            if result
        ]
    )


def top_labels(rng, labels, top, rate):
    scores = rng.random(5_000)
    losses, chosen = np.full(5_000, np.nan), rng.choice(np.flatnonzero(scores > 1 - top), labels, replace=False)
    losses[chosen] = rng.random(labels) < rate
    return {"target_scores": scores, "target_losses": losses, "alpha": 0.1}


@pytest.mark.parametrize("thresholds", [None, [0.04], [0.04, 0]])
def test_labels_from_the_top_say_nothing_of_the_rows_below(thresholds):
    rng = np.random.default_rng(6)
    check(
        [certify(**top_labels(rng, 80, 0.85, 0.01), beta=0.95, thresholds=thresholds).certified for _ in range(100)],
        0.05,
    )


def test_labels_from_the_top_certify_the_top():
    rng = np.random.default_rng(7)
    results = [certify(**top_labels(rng, 400, 0.7, 0.03), beta=0.6) for _ in range(50)]
    assert all(result and 0.299 < result.threshold < 0.32 for result in results)


@pytest.mark.parametrize("crowd", ["below", "between", "tied"])
def test_a_crowd_of_target_rows_is_not_vouched_for_by_the_rest_of_its_band(crowd):
    """The loss is one function of the score. The source has about four rows where a fifth of the target is."""
    rng, errors = np.random.default_rng(8), []

    def draw(share):
        bad, scores = rng.random(5_000) < share, rng.random(5_000)
        places = {"below": -scores, "between": 0.5 + 1e-4 * scores, "tied": 0.5}[crowd]
        return np.where(bad, places, scores + 1e-4 * (scores >= 0.5)), bad

    for _ in range(100):
        (scores, losses), (target, _) = draw(0.0008), draw(0.2 if crowd == "below" else 0.101)
        source = {"source_scores": scores, "source_losses": losses, "assume": "covariate-shift", "prefer": "coverage"}
        result = certify(**source, target_scores=target, alpha=0.1, beta=0.85)
        errors.append(result.certified and (crowd != "below" or result.threshold < -0.44))
    assert sum(errors) <= 2
