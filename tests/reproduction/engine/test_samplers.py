import numpy as np
import pytest
from scipy.stats import chi2_contingency, ks_2samp

from floorcert.reproduction.engine.arm import Arm
from floorcert.reproduction.engine.layout import layout, settings
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.samplers import SAMPLERS
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.worlds.families import build

ARMS = ["oracle_a", "bprime", "score", "floor_free", "weighted_conformal", "plug_in", "dro_box"]
BLOCKS = ["source_weight", "risk", "target_weight", "floor", "source", "target"]
# There are about 2,000 comparisons below, so equal laws would fail one with a chance of about 0.002.
LEVEL = 1e-6


@pytest.fixture(params=["continuum2", "weights that vary inside a cell"])
def world(request, config):
    worlds = config["worlds"]
    return build(worlds["continuum2"]) if request.param in worlds else build(worlds["breakage"], strength=1.0)


def sampler(name, world, n=3001, m=2001):
    bins = layout(world, 50)
    return SAMPLERS[name](5, Probe("world", 0.6, n, m, [1], 0, 50), bins, settings(bins, 0.2, 0.6, 0.05).blind)


def trial(name, world, n, arms, replications=1000):
    lab = Lab(Run(name, 5), {"world": world}, 0.2, 0.05)
    return Trial(lab, Probe("world", world.frontier(0.2) - 0.12, n, n, [n], replications, 50), arms)


def test_counts_agree_in_law(world):
    replay, pooled = (sampler(name, world).take(2000) for name in SAMPLERS)
    for block in BLOCKS:
        first, second = getattr(replay, block), getattr(pooled, block)
        assert first.size == second.size
        for a, b in zip(first[1:3], second[1:3], strict=True):
            assert ks_2samp(a.cumsum(axis=1), b.cumsum(axis=1), method="asymp").pvalue.min() > LEVEL


def test_blocks_are_independent_and_losses_follow_their_counts(world):
    batch = sampler("pooled", world).take(20_000)
    heads = [getattr(batch, block).counts[:, 0] for block in BLOCKS]
    assert np.abs(np.corrcoef(heads) - np.eye(6)).max() < 5 / np.sqrt(20_000)
    assert (batch.risk.losses <= batch.risk.counts).all()


def test_decisions_agree_in_law(world):
    undecided = set()
    for n in (4000, 9000, 200_000, 400_000):
        trials = [trial(name, world, n, ARMS).run() for name in SAMPLERS]
        for arm in ARMS:
            table = np.array(
                [[t.violations(arm), t.outputs(arm) - t.violations(arm), t.done - t.outputs(arm)] for t in trials]
            )
            if (table := table[:, table.any(axis=0)]).shape[1] > 1:
                undecided.add(arm)
                assert chi2_contingency(table).pvalue > LEVEL, (arm, n, table)
    assert undecided >= {"oracle_a", "plug_in", "floor_free"}


@pytest.mark.parametrize("name", SAMPLERS)
def test_draws_do_not_depend_on_batches_or_on_what_was_read(name, world):
    whole, parts = sampler(name, world).take(30), sampler(name, world)
    assert (parts.take(7).risk.losses == whole.risk.losses[:7]).all()
    parts.take(20)
    last = parts.take(3)
    for block in reversed(BLOCKS):
        assert all(
            np.array_equal(a, b[27:]) for a, b in zip(getattr(last, block)[1:], getattr(whole, block)[1:], strict=True)
        )


def test_bins_are_merged_only_where_no_arm_can_tell(config):
    assert len(layout(build(config["worlds"]["continuum2"]), 50).merged.p) <= 54
    varying = layout(build(config["worlds"]["breakage"], strength=1.0), 50)
    assert set(range(128)) <= set(varying.starts)


def test_only_the_oracle_is_handed_the_weights(world, monkeypatch):
    informed = {}

    def decide(arm, counts, setting, *_):
        informed[arm.entry] = setting.weights is not None
        return np.zeros(1, int)

    monkeypatch.setattr(Arm, "decide", decide)
    trial("pooled", world, 100, ARMS, 1).run()
    assert informed == {arm: arm == "oracle_a" for arm in ARMS}
