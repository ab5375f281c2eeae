"""The printed procedures on the audit grid: their onsets, phase diagram, reasons for refusal and frontier bound."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from floorcert.analyses.rows import Block, Shards, by_arm, gather, quantities
from floorcert.arms.bprime_printed import Outcome, attribute
from floorcert.arms.oracle_printed import frontier_lower_bound
from floorcert.simulation.layout import layout
from floorcert.simulation.probe import Probe
from floorcert.simulation.samplers import Pooled
from floorcert.streams import Run
from floorcert.theory.frontier import relaxed_frontier
from floorcert.theory.radii import Demand
from floorcert.worlds.world import World


def onsets(shards: Shards) -> pd.DataFrame:
    """Each level's onsets, and how many times the released variant's each printed procedure needs."""
    table = by_arm(gather(shards).astype({"onset": float}), ["level"], ["onset"])
    for name, released in (("oracle", "oracle_a"), ("bprime", "bprime")):
        table[f"{name}_ratio"] = table[f"{name}_printed_onset"] / table[f"{released}_onset"]
    return table


def _readouts(seed: int, probe: Probe, world: World, demand: Demand, alpha: float) -> dict[str, Any]:
    """What the two procedures report besides a decision, on the probe's first replications."""
    bins = layout(world, probe.lattice_size)
    setting = bins.setting(alpha, probe.beta, demand.delta)
    batch = Pooled(seed, probe, bins, setting).take(probe.replications)
    row: dict[str, Any] = {"replications": probe.replications}
    for prefix, budget in (("observed", np.inf), ("planned", demand.kappa * demand.slack)):
        outcomes = np.bincount(attribute(batch, setting, budget), minlength=len(Outcome))
        row |= {f"{prefix}_{outcome.name.lower()}": outcomes[outcome] for outcome in Outcome}
    bounds = frontier_lower_bound(batch, replace(setting, weights=world.weights[bins.starts]))
    return row | {
        "mean_frontier_bound": bounds.mean(),
        "frontier_bounds_too_high": (bounds > relaxed_frontier(world, alpha)).sum(),
        "frontier_bounds_at_floor": (bounds >= probe.beta).sum(),
    }


def _half_strip(cells: pd.DataFrame) -> pd.Series:
    """The cells where only the printed oracle certifies half the time. Its other tests are stricter, so labels clear the floor."""
    return (cells["oracle_printed_frequency"] >= 0.5) & (cells["oracle_a_frequency"] < 0.5)


def phases(
    grid: pd.DataFrame, seeds: list[Block], worlds: Block, run: Run, promise: Block, replications: int
) -> dict[str, pd.DataFrame]:
    alpha, built = promise["alpha"], {name: World.from_dict(stored) for name, stored in worlds.items()}
    demands: dict[int, Demand] = {}
    rows = []
    for task in seeds:
        probe, level = Probe(**task["arguments"]["probe"] | {"replications": replications}), task["labels"]["level"]
        world = built[probe.world]
        if level not in demands:
            demands[level] = Demand.of(world, alpha, probe.beta, promise["delta"], world.lattice(probe.lattice_size))
        radii = demands[level].radii(probe.n, probe.m)
        theory = {"risk_radius": radii.risk_n, "floor_radius": radii.floor_m, "binding_axis": radii.binding_axis}
        rows.append(task["labels"] | theory | _readouts(run.seed, probe, world, demands[level], alpha))
    frequencies = {
        f"{arm}_frequency": grid[f"{arm}_outputs"] / grid["replications"] for arm in ("oracle_a", "oracle_printed")
    }
    cells = pd.DataFrame(rows).merge(grid[["level", "n", "m"]].assign(**frequencies))
    cells["half_strip"] = _half_strip(cells)
    levels = pd.DataFrame(
        {"level": level, "variance": demand.variance}
        | demand.thresholds()._asdict()
        | {f"sufficient_{name}": size for name, size in demand.sufficient()._asdict().items()}
        for level, demand in demands.items()
    )
    levels = levels.join(
        cells[cells["half_strip"]].groupby("level")["n"].agg(half_strip_cells="size", half_strip_least_n="min"),
        on="level",
    )
    totals = cells.filter(regex="^(replications|observed_|planned_|frontier_bounds_)").sum()
    totals = totals.drop(["observed_nuisance_limited", "planned_certified", *totals.filter(like="infeasible").index])
    return {"cells": cells, "levels": levels, "readouts": quantities(totals.to_dict())}
