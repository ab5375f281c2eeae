"""The SCoRE-inspired arm, or any others, beside B′ on every cell of the grid."""

import pandas as pd

from floorcert.reproduction.shared.cells import aggregate, arms_of
from floorcert.reproduction.shared.rows import Block, Shards, principal, quantities


def analyse(shards: Shards, audit: Block) -> dict[str, pd.DataFrame]:
    grid, figures = aggregate(shards), {}
    arms = arms_of(grid)
    for arm in arms:
        outputs = grid[f"{arm}_outputs"]
        figures[f"{arm}_cells_with_output"] = (outputs > 0).sum()
        figures[f"{arm}_cells_at_half"] = (2 * outputs >= grid["replications"]).sum()
        figures[f"{arm}_powered_cells"] = (outputs >= audit["powered_outputs"]).sum()
        figures[f"{arm}_violations"] = grid[f"{arm}_violations"].sum()
    arms.remove(base := principal(arms))
    for arm in arms:
        lead = grid[f"{arm}_outputs"] - grid[f"{base}_outputs"]
        figures[f"cells_{arm}_at_least_{base}"], figures[f"cells_{arm}_above_{base}"] = (
            (lead >= 0).sum(),
            (lead > 0).sum(),
        )
        prefix = "" if arm == "score" else f"{arm}_"
        figures[f"{prefix}extra_powered_cells"] = figures[f"{arm}_powered_cells"] - figures[f"{base}_powered_cells"]
    return {"table": grid, "summary": quantities(figures)}
