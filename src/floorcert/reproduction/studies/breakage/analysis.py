"""Breakage: where the truth crosses the point that B′ keeps certifying."""

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from floorcert._core.intervals import upper_bound
from floorcert.reproduction.shared.rows import Block, Shards, by_arm, principal, quantities, tallies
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
    """The figures with no arm in their names are those of the principal arm."""
    rows = tallies(shards)
    arm = principal(arms := rows["arm"].unique())
    locked = rows.loc[(rows["part"] == "lock") & (rows["arm"] == arm), "usual_policy"].astype(float).item()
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
    broken = {
        name: sweep[sweep[f"{name}_cp_ucb"] > audit["tolerance"]].reset_index(drop=True).reindex([0]).iloc[0]
        for name in arms
    }
    summary = {
        "locked_policy": locked,
        "onset": broken[arm]["strength"],
        "onset_risk": broken[arm]["locked_risk"],
        "onset_frontier": broken[arm]["frontier"],
        f"{arm}_least_frequency": sweep[f"{arm}_frequency"].min(),
        f"{arm}_frequency_spread": np.ptp(sweep[f"{arm}_frequency"]),
        **{f"{name}_violations": sweep[f"{name}_violations"].sum() for name in arms if name != arm},
        **{f"{name}_onset": broken[name]["strength"] for name in arms if name not in (arm, "oracle_a")},
        "max_weight": table["max_weight"].max(),
    }
    return {"table": table, "summary": quantities(summary)}
