"""What conformal risk control does and does not promise, from the exact law of its choice under 0/1 losses."""

from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.arrays import Floats
from floorcert._core.intervals import lower_tail
from floorcert.crc import passes
from floorcert.reproduction.engine.study import sizes
from floorcert.reproduction.shared.rows import Block, Shards, quantities, tallies
from floorcert.worlds.world import World


def choice_law(risks: Floats, rows: int, alpha: float) -> Floats:
    """The chance of choosing each column, for 0/1 losses with falling means `risks`. What is left is the fallback's.

    The choice is column j or an earlier one exactly when column j passes, and that column's sum is binomial.
    """
    most = np.count_nonzero(passes(np.arange(rows + 1), rows, alpha)) - 1
    return np.diff(lower_tail(most, rows, risks), prepend=0)


def _expectations(world: World, beta: float, rows: int, promise: Block) -> dict[str, float]:
    alpha, policies = promise["alpha"], world.lattice(promise["lattice_size"])[::-1]
    source, target = (np.cumsum(mass * world.eta)[policies] for mass in (world.p, world.q))
    law = choice_law(source, rows, alpha)
    return {
        "source_marginal_risk": law @ source,
        "target_marginal_risk": law @ target,
        "selective_risk": law @ world.risk[policies] / law.sum() if law.any() else np.nan,
        "above_alpha": law @ (world.risk[policies] > alpha),
        "below_floor": law @ (world.coverage[policies] < beta),
        "violation_rate": law @ world.violates(alpha, beta)[policies],
    }


def analyse(shards: Shards, worlds: dict[str, Any], promise: Block) -> dict[str, pd.DataFrame]:
    """Exact expectations for each world and size, beside the simulated violation rate, and each world's worst."""
    rows, built = tallies(shards), {name: World.from_dict(stored) for name, stored in worlds.items()}
    exact = [_expectations(built[row["world"]], row["beta"], row["n"], promise) for row in rows.to_dict("records")]
    table = rows[["world", "n", "beta", "replications"]].join(pd.DataFrame(exact))
    table["simulated_violation_rate"] = rows["violations"] / rows["replications"]
    worst = table.drop(columns=["n", "beta", "replications"]).groupby("world", sort=False).max()
    return {"table": table, "summary": worst.add_prefix("max_").reset_index()}


def gap(alpha: float, design: Block) -> dict[str, pd.DataFrame]:
    """How far the expected miscoverage of a continuous score falls short of α. The `limit` is 1/(n + 1) and a grid step."""
    risks, rows = np.linspace(1, 0, design["thresholds"]), np.array(sizes(design["sizes"]))
    expected = np.array([choice_law(risks, n, alpha) @ risks for n in rows.tolist()])
    table = pd.DataFrame(
        {"n": rows, "expected_loss": expected, "gap": alpha - expected, "limit": 1 / (rows + 1) + risks[-2]}
    )
    shares = table["gap"] / table["limit"]
    summary = {"sizes": len(table), "least_share_of_limit": shares.min(), "most_share_of_limit": shares.max()}
    return {"table": table, "summary": quantities(summary)}
