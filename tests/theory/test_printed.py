import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from floorcert import InputError
from floorcert.arms import bprime_printed, oracle_printed
from floorcert.arms.bprime_printed import Outcome
from floorcert.counts import REFUSED, Labelled, Setting, Unlabelled
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.theory.blocks import blocks, cut, every_policy, full_lattice_size
from floorcert.theory.frontier import relaxed_frontier
from floorcert.theory.radii import Demand

ALPHA, DELTA = 0.2, 0.05
SETTING = Setting(ALPHA, 0.5, DELTA, 2.0, cells=np.array([0, 1, 1, 2]), lattice=np.array([0, 1, 2]))
# Its frontier is 0.7, and every twentieth of the source is a threshold.
WORLD = cut(blocks([0.25, 0.25, 0.5], [0.05, 0.05, 0.4], [0.6, 1.0, 1.2]), np.arange(20) / 20)


def counts(size, target=(0.3, 0.2, 0.2, 0.3), rates=(0.05, 0.05, 0.05, 0.9)):
    """One replication of an unshifted world with every count at its mean, but for the floor block's."""
    bins = size * np.array([[0.3, 0.2, 0.2, 0.3]])
    cells, labelled = Unlabelled(size, SETTING.by_cell(bins)), Labelled(size, bins, bins * rates, bins * rates)
    floor = Unlabelled(size, size * np.array([target]))
    return type("Counts", (), {"source_weight": cells, "target_weight": cells, "risk": labelled, "floor": floor})()


def trial(world, arm, beta, n, m, replications=2000):
    probe = Probe("world", beta, n, m, [1], replications, full_lattice_size(world))
    return Trial(Lab(Run("pooled", 7), {"world": world}, ALPHA, DELTA), probe, [arm]).run()


def draws(world, n, m, replications):
    rng = np.random.default_rng(3)
    source = rng.multinomial(n, world.p, replications)
    losses = rng.binomial(source, world.eta)
    return SimpleNamespace(
        source=Labelled(n, source, losses, losses), target=Unlabelled(m, rng.multinomial(m, world.q, replications))
    )


def test_the_radius_is_equation_6():
    log_term, size = math.log(4 * 4 / 0.025), 10_000

    def term(cells, mass):
        return math.sqrt(cells * (2 * mass + 4 * log_term / size) / size) + math.sqrt(2 * log_term / size)

    expected = [(2 + 2 * 2) * term(*met) for met in ((1, 0.3), (2, 0.7), (2, 0.7))]
    assert bprime_printed.nuisance_radius(counts(size), SETTING)[0] == pytest.approx(expected)


def test_ties_go_to_the_larger_slack_and_then_the_earliest_index():
    passing = np.array([[1, 1, 1, 0], [1, 1, 1, 1], [0, 0, 0, 0]], dtype=bool)
    coverage = np.array([[0.5, 0.6, 0.6, 0.7]] + [[0.5, 0.6, 0.6, 0.6]] * 2)
    slack = np.array([[9, 1, 2, 9], [9, 2, 1, 2], [1, 1, 1, 1]], dtype=float)
    assert bprime_printed.choose(passing, coverage, slack).tolist() == [2, 1, REFUSED]


@pytest.mark.parametrize(
    ("batch", "options", "outcome"),
    [
        (counts(10**8), {"planned_budget": 1e-9, "infeasible": True}, Outcome.CERTIFIED),
        (counts(10**4), {}, Outcome.RISK_STARVED),
        (counts(10**4), {"planned_budget": 0.05}, Outcome.NUISANCE_LIMITED),
        (counts(10**4), {"planned_budget": 0.05, "infeasible": True}, Outcome.FRONTIER_INFEASIBLE),
        (counts(10**10, rates=(0.3,) * 4), {"planned_budget": 0.05}, Outcome.RISK_STARVED),
        (counts(10**8, target=(0.1, 0.1, 0.1, 0.7)), {}, Outcome.FLOOR_STARVED),
        (counts(10**4, target=(0.1, 0.1, 0.1, 0.7)), {}, Outcome.FLOOR_STARVED),
    ],
)
def test_refusals_are_attributed_by_priority(batch, options, outcome):
    assert bprime_printed.attribute(batch, SETTING, **options).tolist() == [outcome]


@pytest.mark.parametrize("arm", ["oracle_printed", "bprime_printed"])
@pytest.mark.parametrize("limit", ["risk", "floor"])
def test_valid_at_the_boundary_and_powered_inside_it(arm, limit):
    def run(excess):
        rate, beta = (ALPHA + excess, 0.3) if limit == "risk" else (0.05, 0.4 + excess)
        return trial(blocks([0.25, 0.25, 0.5], [rate, rate, 1], [0.6, 1.0, 1.2]), arm, beta, 10**8, 10**8)

    assert run(1e-9).outputs(arm) <= DELTA * 2000
    assert run(-0.02).outputs(arm) == 2000


def test_the_sufficient_sizes_certify_by_either_route_to_the_floor():
    sizes = Demand.of(WORLD, ALPHA, 0.55, DELTA, every_policy(WORLD)).sufficient()
    labels_alone = max(sizes.risk_n, sizes.floor_n)
    for n, m in ((sizes.risk_n, sizes.floor_m), (labels_alone, 4)):
        assert trial(WORLD, "oracle_printed", 0.55, n, m, 200).outputs("oracle_printed") >= (1 - DELTA) * 200
    assert trial(WORLD, "oracle_a", 0.55, labels_alone, 4, 200).outputs("oracle_a") == 0


def test_the_frontier_bound_is_one_sided_and_closes_in():
    world = cut(WORLD, np.linspace(0.7, 0.8, 101))
    setting = Setting(ALPHA, 0.5, DELTA, 2.0, world.cells, every_policy(world), world.weights)
    none, loose, tight = (
        oracle_printed.frontier_lower_bound(draws(world, n, n, 400), setting) for n in (20, 10**4, 10**8)
    )
    frontier = relaxed_frontier(world, ALPHA)
    assert (none == 0).all()
    assert max((loose > frontier).mean(), (tight > frontier).mean()) <= DELTA
    assert 0.5 < loose.mean() < frontier - 0.005 < tight.mean()


def test_the_variance_is_that_of_the_narrowest_witness():
    demand, block = Demand.of(WORLD, ALPHA, 0.55, DELTA, every_policy(WORLD)), draws(WORLD, 10**12, 2, 1).source
    weights = WORLD.weights * (WORLD.coverage < 0.65)
    values, shares = np.outer([1 - ALPHA, -ALPHA], weights), np.vstack([block.losses, block.counts - block.losses])
    assert demand.variance == pytest.approx(np.cov(values.ravel(), aweights=shares.ravel(), ddof=0), rel=1e-4)
    with pytest.raises(InputError, match="witnesses"):
        Demand.of(WORLD, ALPHA, 0.55, DELTA, np.array([0, 19]))


def test_the_radii_say_what_to_buy():
    demand = Demand(beta=0.6, delta=0.05, slack=0.1, kappa=0.25, variance=0.1, bound=3, policies=50)
    n = 10**12
    balance = 0.6 * n * 0.25**2 / 0.1
    assert [demand.radii(n, m).binding_axis for m in (1.01 * balance, 0.99 * balance)] == ["n", "m"]
    assert replace(demand, variance=0).radii(1000, 1).risk_n == pytest.approx(3 / 0.25 * math.log(1000) / 1000)
    assert demand.radii(n, n).floor_n / demand.radii(n, n).floor_m == pytest.approx(math.sqrt(3), rel=1e-4)
    assert demand.thresholds() == pytest.approx(np.array([160 + 120, 60, 180 + 30]) * math.log(1000))
