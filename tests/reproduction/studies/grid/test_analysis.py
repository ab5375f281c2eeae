import pandas as pd
import pytest
from scipy.stats import beta, binom

from floorcert.reproduction.shared.cells import aggregate
from floorcert.reproduction.studies.grid.analysis import summary, table

AUDIT = {"tolerance": 0.0625, "powered_outputs": 47, "holm_level": 0.05}


def audited(outputs, violations):
    return table(pd.DataFrame({"replications": 100, "a_outputs": outputs, "a_violations": violations}), AUDIT).iloc[0]


def test_the_audit_of_an_arm_and_both_denominators():
    assert audited([0, 1, 46, 47, 49, 50], [0, 1, 40, 2, 0, 1]).to_dict() == pytest.approx(
        {"arm": "a", "certifying_cells": 5, "violations": 44, "holm_rejections": 1, "powered_cells": 3}
        | {"max_powered_cp_ucb": beta.ppf(0.95, 3, 45), "pooled_cp_ucb": beta.ppf(0.95, 45, 149)}
        | {"pooled_cp_ucb_per_replication": beta.ppf(0.95, 45, 556), "cells": 6, "outputs": 193, "cells_at_half": 1}
    )
    assert audited([49, 50, 51], [0, 0, 0])["cells_at_half"] == 2
    assert audited([0], [0])[["max_powered_cp_ucb", "pooled_cp_ucb"]].isna().all()


@pytest.mark.parametrize(("violations", "rejections"), [(12, 0), (13, 3)])
def test_holm_runs_over_the_certifying_cells_alone(violations, rejections):
    """12 violations would be rejected by Benjamini and Hochberg, and 13 kept if the empty cells counted."""
    assert 0.05 / 7 < binom.sf(12, 100, 0.0625) < 0.05 / 3 < binom.sf(11, 100, 0.0625) < 0.05
    assert audited([100] * 3 + [0] * 4, [violations] * 3 + [0] * 4)["holm_rejections"] == rejections


def test_escalated_rows_add_to_their_cells_and_the_summary_counts_them(shards, figures):
    counts = {"oracle_a": (60, 1), "bprime": (50, 20), "plug_in": (100, 90)}
    columns, places = "level n arm replications outputs violations", [(1, 9), (1, 5), (1, 7), (2, 9)]
    first = shards(columns, *((*place, arm, 100, *own) for place in places for arm, own in counts.items()))
    more = [(1, 5, 100), (2, 9, 100), (2, 9, 200)]
    extra = shards(columns, *((level, n, arm, size, 1, 0) for level, n, size in more for arm in counts))
    grid = aggregate(first, [[row | {"task": 99} for row in shard] for shard in extra])
    assert grid.iloc[[0, 1, 3], :5].to_numpy().tolist() == [[1, 9, 100, 60, 1], [1, 5, 200, 61, 1], [2, 9, 400, 62, 1]]
    assert figures(summary(grid, table(grid, AUDIT))) == pytest.approx(
        {"levels": 2, "cells_per_level": 3, "cells": 4, "least_replications": 100, "escalated_cells": 2}
        | {
            "least_escalated_replications": 200,
            "most_replications": 400,
            "formal_max_powered_cp_ucb": beta.ppf(0.95, 21, 30),
        }
        | {"formal_certifying_cells": 8, "formal_violations": 84, "formal_holm_rejections": 4}
    )
