"""The budget excerpt: the bottom of Table 4."""

import pandas as pd

from floorcert.reproduction.shared.rows import Block, Shards, by_arm, quantities, tallies
from floorcert.worlds.families import build


def analyse(shards: Shards, design: Block, spec: Block, promise: Block) -> dict[str, pd.DataFrame]:
    rows = tallies(shards)
    figures: dict[str, object] = {}
    edges = {}
    for arm, ladder in rows[rows["part"] == "onset"].groupby("arm", sort=False):
        first, full = ladder[ladder["frequency"] > 0], ladder[ladder["frequency"] == 1]
        edges[arm] = first["n"].min(), full["n"].min()
        figures |= {f"{arm}_first_n": edges[arm][0], f"{arm}_full_n": edges[arm][1]}
        figures[f"{arm}_first_frequency"] = first["frequency"].iloc[0] if len(first) else None
    figures["first_ratio"], figures["full_ratio"] = (
        b / a for b, a in zip(edges["bprime"], edges["oracle_a"], strict=True)
    )
    world, alpha = build(spec), promise["alpha"]
    # κ is the excess of the loss rate over α at the frontier.
    figures["kappa_s"] = (world.eta[world.first_covering(world.frontier(alpha))] - alpha) * design["slack"]
    return {"table": by_arm(rows, ["part", "cells", "n"], ["frequency"]), "summary": quantities(figures)}
