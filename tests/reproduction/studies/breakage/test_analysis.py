import numpy as np
import pytest
from scipy.stats import beta

from floorcert.reproduction.studies.breakage.analysis import analyse
from floorcert.worlds.families import table

COLUMNS = "part strength n arm replications outputs violations usual_policy"
TARGETS = {"0.0": [0.3, 0.2, 0.1, 0.2, 0.2], "0.5": [0.1, 0.3, 0.2, 0.2, 0.2], "1.0": [0.05, 0.15, 0.4, 0.2, 0.2]}
WORLDS = {
    name: table(p=[0.2] * 5, q=q, eta=[0, 0.2, 0.4, 0.5, 1], cells=[0, 0, 0, 1, 2], bound=2).to_dict()
    for name, q in TARGETS.items()
}


def analysed(shards, violations, locked=2, tolerance=0.0625):
    rows = [("strength", 1.0, 9, "bprime", 200, 200, 200, 2), ("strength", 0.5, 9, "bprime", 200, 180, violations, 2)]
    rows += [("strength", 0.0, 9, "bprime", 200, 190, 0, 2), ("growth", 0.0, 5, "bprime", 200, 100, 100, 2)]
    rows += [(*row[:3], "oracle_a", 200, 200, 1, 1) for row in rows]
    rows += [(*row[:3], "mine", 200, 200, 200, 1) for row in rows[:4]]
    rows += [("lock", 0.0, 9, "oracle_a", 9, 9, 0, 1), ("lock", 0.0, 9, "bprime", 9, 9, 0, locked)]
    return analyse(shards(COLUMNS, *rows), WORLDS, {"alpha": 0.2}, {"tolerance": tolerance})


@pytest.mark.parametrize(
    ("violations", "onset", "risk", "frontier"), [(6, 1, 0.19 / 0.6, 0.2), (7, 0.5, 0.14 / 0.6, 0.4)]
)
def test_the_onset_is_where_the_upper_bound_first_passes_the_tolerance(
    shards, figures, violations, onset, risk, frontier
):
    assert beta.ppf(0.95, 7, 194) < 0.0625 < beta.ppf(0.95, 8, 193)
    found = analysed(shards, violations)
    assert figures(found["summary"]) == pytest.approx(
        {"locked_policy": 2, "onset": onset, "onset_risk": risk, "onset_frontier": frontier, "max_weight": 2}
        | {"bprime_least_frequency": 0.9, "bprime_frequency_spread": 0.1, "oracle_a_violations": 3}
        | {"mine_violations": 600, "mine_onset": 0}
    )
    assert found["table"]["rank_correlation"].tolist() == pytest.approx([1, 0.5, -1, -1])
    assert found["table"]["bprime_violation_rate"].tolist() == [1, violations / 200, 0, 0.5]


def test_an_arm_that_locks_no_point(shards, figures):
    assert np.isnan(figures(analysed(shards, 0, locked=None)["summary"])["onset_risk"])


def test_a_bound_that_equals_the_tolerance_is_within_it(shards, figures):
    bound = analysed(shards, 7)["table"]["bprime_cp_ucb"][1]
    assert figures(analysed(shards, 7, tolerance=bound)["summary"])["onset"] == 1
