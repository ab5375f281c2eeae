"""B′ beside the SCoRE-inspired arm."""

import pandas as pd

from floorcert.reproduction.shared.cells import aggregate
from floorcert.reproduction.shared.rows import Block, Shards, quantities


def analyse(shards: Shards, audit: Block) -> dict[str, pd.DataFrame]:
    grid, figures = aggregate(shards), {}
    for arm in ("bprime", "score"):
        outputs = grid[f"{arm}_outputs"]
        figures[f"{arm}_cells_with_output"] = (outputs > 0).sum()
        figures[f"{arm}_cells_at_half"] = (2 * outputs >= grid["replications"]).sum()
        figures[f"{arm}_powered_cells"] = (outputs >= audit["powered_outputs"]).sum()
        figures[f"{arm}_violations"] = grid[f"{arm}_violations"].sum()
    figures["cells_score_at_least_bprime"] = (grid["score_outputs"] >= grid["bprime_outputs"]).sum()
    figures["cells_score_above_bprime"] = (grid["score_outputs"] > grid["bprime_outputs"]).sum()
    figures["extra_powered_cells"] = figures["score_powered_cells"] - figures["bprime_powered_cells"]
    return {"table": grid, "summary": quantities(figures)}
