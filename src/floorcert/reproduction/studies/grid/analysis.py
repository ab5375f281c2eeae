"""The validity audit of each arm over a grid: the top of Table 4."""

import numpy as np
import pandas as pd

from floorcert._core.intervals import tail, upper_bound
from floorcert.reproduction.shared.cells import arms_of
from floorcert.reproduction.shared.holm import holm
from floorcert.reproduction.shared.rows import Block, quantities


def _audit_arm(grid: pd.DataFrame, arm: str, audit: Block) -> dict[str, object]:
    outputs, violations = grid[f"{arm}_outputs"].to_numpy(), grid[f"{arm}_violations"].to_numpy()
    certifying, powered = outputs > 0, outputs >= audit["powered_outputs"]
    p_values = tail(violations[certifying], outputs[certifying], audit["tolerance"])
    return {
        "arm": arm,
        "certifying_cells": certifying.sum(),
        "violations": violations.sum(),
        "holm_rejections": holm(p_values, audit["holm_level"]).sum(),
        "powered_cells": powered.sum(),
        "max_powered_cp_ucb": upper_bound(violations[powered], outputs[powered]).max() if powered.any() else np.nan,
        "pooled_cp_ucb": float(upper_bound(violations.sum(), outputs.sum())) if certifying.any() else np.nan,
        "pooled_cp_ucb_per_replication": float(upper_bound(violations.sum(), grid["replications"].sum())),
        "cells": len(grid),
        "outputs": outputs.sum(),
        "cells_at_half": (2 * outputs >= grid["replications"]).sum(),
    }


def table(grid: pd.DataFrame, audit: Block) -> pd.DataFrame:
    """A row for each arm. The first two bounds divide by outputs, as the paper's figures do; the third by replications."""
    return pd.DataFrame([_audit_arm(grid, arm, audit) for arm in arms_of(grid)])


def summary(grid: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """The grid's shape and escalation, and the two formal arms together."""
    formal, escalated = (
        table[table["arm"].isin(["oracle_a", "bprime"])],
        grid["replications"] > grid["replications"].min(),
    )
    figures = {
        "levels": grid["level"].nunique(),
        "cells_per_level": grid.groupby("level").size().max(),
        "cells": len(grid),
        "least_replications": grid["replications"].min(),
        "escalated_cells": escalated.sum(),
        "least_escalated_replications": grid.loc[escalated, "replications"].min(),
        "most_replications": grid["replications"].max(),
        "formal_max_powered_cp_ucb": formal["max_powered_cp_ucb"].max(),
    }
    totals = formal[["certifying_cells", "violations", "holm_rejections"]].sum()
    return quantities(figures | {f"formal_{name}": total for name, total in totals.items()})
