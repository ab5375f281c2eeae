import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress

from floorcert.reproduction.studies.bite.classical import intervals


def test_the_classical_interval_leaves_censored_points_out_and_needs_three():
    slacks, labels = [0.16, 0.08, 0.04, 0.02], {"a": [2000, 9000, 30000, None], "b": [2000, 9000, None, None]}
    table = pd.concat(
        pd.DataFrame({"arm": arm, "family": "f", "slack": slacks, "required_n": n}) for arm, n in labels.items()
    )
    line, found = linregress(np.log(slacks[:3]), np.log(labels["a"][:3])), intervals(table).set_index("arm")
    ends = [line.slope - 1.96 * line.stderr, line.slope + 1.96 * line.stderr]
    assert list(found.loc["a", ["slope_low", "slope_high"]]) == pytest.approx(ends)
    assert found.loc["b", ["slope_low", "slope_high"]].isna().all()
