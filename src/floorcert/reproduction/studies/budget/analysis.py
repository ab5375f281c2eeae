"""The budget excerpt: the bottom of Table 4."""

import pandas as pd

from floorcert.reproduction.shared.rows import Block, Shards, by_arm, quantities, tallies
from floorcert.worlds.families import build


def analyse(shards: Shards, design: Block, spec: Block, promise: Block) -> dict[str, pd.DataFrame]:
    """A ratio is an arm's size over oracle-A's. The ratios with no arm in their names are those of B′."""
    rows = tallies(shards)
    figures: dict[str, object] = {}
    edges = {}
    for arm, ladder in rows[rows["part"] == "onset"].groupby("arm", sort=False):
        first, full = ladder[ladder["frequency"] > 0], ladder[ladder["frequency"] == 1]
        edges[arm] = first["n"].min(), full["n"].min()
        figures |= {f"{arm}_first_n": edges[arm][0], f"{arm}_full_n": edges[arm][1]}
        figures[f"{arm}_first_frequency"] = first["frequency"].iloc[0] if len(first) else None
    if oracle := edges.pop("oracle_a", None):
        for arm, (first_n, full_n) in edges.items():
            prefix = "" if arm == "bprime" else f"{arm}_"
            figures |= {f"{prefix}first_ratio": first_n / oracle[0], f"{prefix}full_ratio": full_n / oracle[1]}
    figures["kappa_s"] = build(spec).margin(promise["alpha"]) * design["slack"]
    return {"table": by_arm(rows, ["part", "cells", "n"], ["frequency"]), "summary": quantities(figures)}
