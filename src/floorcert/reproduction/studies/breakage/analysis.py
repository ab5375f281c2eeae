"""Breakage: where the truth crosses the point that B′ keeps certifying."""

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from floorcert._core.intervals import upper_bound
from floorcert.reproduction.shared.rows import Block, Shards, by_arm, quantities, tallies
from floorcert.worlds.world import World


def _truth(world: World, locked: float, alpha: float) -> dict[str, float]:
    leaning = world.cells < world.cell_count // 2
    return {
        "frontier": world.frontier(alpha),
        "locked_risk": world.risk[int(locked)] if np.isfinite(locked) else np.nan,
        "max_weight": world.weights.max(),
        "rank_correlation": spearmanr(world.weights[leaning], world.eta[leaning]).statistic,
    }


def analyse(shards: Shards, worlds: Block, promise: Block, audit: Block) -> dict[str, pd.DataFrame]:
    rows = tallies(shards)
    locked = rows.loc[(rows["part"] == "lock") & (rows["arm"] == "bprime"), "usual_policy"].astype(float).item()
    rows = rows[rows["part"] != "lock"].assign(
        violation_rate=lambda own: own["violations"] / own["replications"],
        cp_ucb=lambda own: upper_bound(own["violations"], own["replications"]),
    )
    truths = [
        {"strength": float(name), **_truth(World.from_dict(world), locked, promise["alpha"])}
        for name, world in worlds.items()
    ]
    table = by_arm(rows, ["part", "strength", "n"], ["frequency", "violations", "violation_rate", "cp_ucb"])
    table = table.merge(pd.DataFrame(truths), on="strength", how="left")
    sweep = table[table["part"] == "strength"].sort_values("strength")
    broken = sweep[sweep["bprime_cp_ucb"] > audit["tolerance"]].reset_index(drop=True).reindex([0]).iloc[0]
    summary = {
        "locked_policy": locked,
        "onset": broken["strength"],
        "onset_risk": broken["locked_risk"],
        "onset_frontier": broken["frontier"],
        "bprime_least_frequency": sweep["bprime_frequency"].min(),
        "bprime_frequency_spread": np.ptp(sweep["bprime_frequency"]),
        "oracle_a_violations": sweep["oracle_a_violations"].sum(),
        "max_weight": table["max_weight"].max(),
    }
    return {"table": table, "summary": quantities(summary)}
