"""The formal arms where every output is a violation by a hair, and a baseline that the same worlds catch."""

import pytest

from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.worlds.families import table

FORMAL, REPLICATIONS = ["oracle_a", "bprime", "score", "dro_box"], 20_000


def run(eta, beta, n):
    world = table(p=[0.3, 0.3, 0.4], q=[0.2, 0.4, 0.4], eta=[eta, eta, 1], cells=[0, 1, 2], bound=1.5)
    lab = Lab(Run("pooled", 11), {"world": world}, 0.2, 0.05)
    return Trial(lab, Probe("world", beta, n, n, [n], REPLICATIONS, 3), [*FORMAL, "plug_in"]).run()


@pytest.mark.parametrize("n", [2000, 10**8])
@pytest.mark.parametrize(("eta", "beta"), [(0.2 + 1e-9, 0.5), (0.01, 0.6 + 1e-9)], ids=["risk", "floor"])
def test_violations_keep_to_delta_at_the_boundary(eta, beta, n):
    trial = run(eta, beta, n)
    assert max(trial.violations(arm) for arm in FORMAL) <= 0.05 * REPLICATIONS
    assert trial.violations("plug_in") > 0.4 * REPLICATIONS


def test_the_same_arms_certify_inside_the_boundary():
    trial = run(0.01, 0.59, 10**8)
    assert [trial.outputs(arm) - trial.violations(arm) for arm in FORMAL] == [REPLICATIONS] * 4
