"""The draw baseline: the CPU seconds that plain NumPy calls need for the audit grid's draws alone, on the paper's streams."""

import time
from pathlib import Path

import numpy as np
import yaml

from floorcert.reproduction.engine.design import make_worlds, spawn_seeds
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.workflow.config import block

CONFIG = Path(__file__).parents[1] / "config" / "config.yaml"
REPLICATIONS_TIMED = 5
# The replications that escalation adds to the paper's grid.
ESCALATED = 25_000


def measure() -> float:
    """Time a few replications of every cell, and scale up."""
    config = yaml.safe_load(CONFIG.read_bytes())
    design = block(config, "grid")
    shared = {"specs": {name: config["worlds"][name] for name in design["worlds"]}, "promise": config["promise"]}
    worlds = make_worlds(design, run=Run("replay", 0), **shared)
    tasks = spawn_seeds(design, worlds=worlds, run=Run("replay", 0), **shared)
    arrays = {name: [np.array(world[part]) for part in ("p", "q", "eta")] for name, world in worlds.items()}
    started = time.process_time()
    for probe in (task["arguments"]["probe"] for task in tasks):
        (p, q, eta), n, m = arrays[probe["world"]], probe["n"], probe["m"]
        for index in range(REPLICATIONS_TIMED):
            rng = np.random.default_rng(np.random.SeedSequence(0, spawn_key=[*probe["key"], index]))
            rng.multinomial(n // 2, p)
            rng.binomial(rng.multinomial(n - n // 2, p), eta)
            rng.multinomial(m // 2, q)
            rng.multinomial(m - m // 2, q)
            rng.binomial(rng.multinomial(n, p), eta)
            rng.multinomial(m, q)
    each = (time.process_time() - started) / (len(tasks) * REPLICATIONS_TIMED)
    return each * (len(tasks) * design["replications"] + ESCALATED)
