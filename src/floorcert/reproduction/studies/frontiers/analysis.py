"""One world's budget function and frontiers, for Figure 2."""

import numpy as np
import pandas as pd

from floorcert.reproduction.shared.rows import Block, quantities
from floorcert.theory.frontier import budget, lattice_frontier, relaxed_frontier, slack_and_kappa
from floorcert.worlds.families import build


def analyse(frontiers: Block, spec: Block, promise: Block) -> dict[str, pd.DataFrame]:
    world, alpha = build(spec), promise["alpha"]
    lattice, frontier = world.lattice(frontiers["lattice_size"]), relaxed_frontier(world, alpha)
    slack, kappa = slack_and_kappa(world, alpha, frontier - frontiers["slack"])
    curve = {
        "coverage": world.coverage,
        "risk": world.risk,
        "budget": budget(world, alpha, world.coverage),
        "on_lattice": np.isin(np.arange(len(world.p)), lattice),
    }
    figures = {"alpha": alpha, "slack": slack, "kappa": kappa, "relaxed": frontier}
    return {
        "curve": pd.DataFrame(curve),
        "summary": quantities(figures | {"lattice": lattice_frontier(world, alpha, lattice)}),
    }
