"""The printed procedures on the audit grid: their onsets, phase diagram, reasons for refusal and frontier bound."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from floorcert.arms.bprime_printed import Outcome, attribute
from floorcert.arms.oracle_printed import frontier_lower_bound
from floorcert.reproduction.engine.layout import layout, settings
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.samplers import Pooled
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block, Shards, by_arm, gather, quantities
from floorcert.theory.frontier import relaxed_frontier
from floorcert.theory.radii import Demand
from floorcert.worlds.world import World

Probes = list[tuple[int, Probe]]


def onsets(shards: Shards) -> pd.DataFrame:
    """Each level's onsets, and how many times the released variant's each printed procedure needs."""
    table = by_arm(gather(shards).astype({"onset": float}), ["level"], ["onset"])
    for name, released in (("oracle", "oracle_a"), ("bprime", "bprime")):
        table[f"{name}_ratio"] = table[f"{name}_printed_onset"] / table[f"{released}_onset"]
    return table


def _readouts(seed: int, probe: Probe, world: World, demand: Demand, alpha: float) -> dict[str, Any]:
    """What the two procedures report besides a decision, on the probe's first replications."""
    bins = layout(world, probe.lattice_size)
    setting, informed, _ = settings(bins, alpha, probe.beta, demand.delta)
    batch = Pooled(seed, probe, bins, setting).take(probe.replications)
    row: dict[str, Any] = {"replications": probe.replications}
    observed, planned = attribute(batch, setting), attribute(batch, setting, demand.kappa * demand.slack)
    for outcome in (Outcome.CERTIFIED, Outcome.RISK_STARVED, Outcome.FLOOR_STARVED):
        row[f"observed_{outcome.name.lower()}"] = (observed == outcome).sum()
    row["planned_nuisance_limited"] = (planned == Outcome.NUISANCE_LIMITED).sum()
    bounds = frontier_lower_bound(batch, informed)
    return row | {
        "mean_frontier_bound": bounds.mean(),
        "frontier_bounds_too_high": (bounds > relaxed_frontier(world, alpha)).sum(),
        "frontier_bounds_at_floor": (bounds >= probe.beta).sum(),
    }


def _cells(
    probes: Probes, worlds: dict[str, World], demands: dict[int, Demand], seed: int, alpha: float
) -> Iterator[Block]:
    for level, probe in probes:
        radii = demands[level].radii(probe.n, probe.m)
        yield {
            "level": level,
            "n": probe.n,
            "m": probe.m,
            "risk_radius": radii.risk_n,
            "floor_radius": radii.floor_m,
            "binding_axis": radii.binding_axis,
            **_readouts(seed, probe, worlds[probe.world], demands[level], alpha),
        }


def _half_strip(grid: pd.DataFrame) -> pd.DataFrame:
    """The cells where only the printed oracle certifies half the time. Its other tests are stricter, so labels clear the floor."""
    printed, released = (2 * grid[f"{arm}_outputs"] >= grid["replications"] for arm in ("oracle_printed", "oracle_a"))
    return grid[["level", "n", "m"]].assign(half_strip=printed & ~released)


def _levels(demands: dict[int, Demand], cells: pd.DataFrame) -> pd.DataFrame:
    levels = pd.DataFrame(
        {"level": level, "variance": demand.variance}
        | demand.thresholds()._asdict()
        | {f"sufficient_{name}": size for name, size in demand.sufficient()._asdict().items()}
        for level, demand in demands.items()
    )
    strip = cells[cells["half_strip"]].groupby("level")["n"].agg(half_strip_cells="size", half_strip_least_n="min")
    return levels.join(strip, on="level").fillna({"half_strip_cells": 0})


def phases(
    grid: pd.DataFrame, seeds: list[Block], worlds: Block, run: Run, promise: Block, replications: int
) -> dict[str, pd.DataFrame]:
    """Corollary 4's radii and the readouts of each cell, Corollary 1's thresholds at each level, and the readouts' totals."""
    alpha, built = promise["alpha"], {name: World.from_dict(stored) for name, stored in worlds.items()}
    probes = [
        (task["labels"]["level"], replace(Probe(**task["arguments"]["probe"]), replications=replications))
        for task in seeds
    ]
    demands = {}
    for level, probe in dict(probes).items():
        world = built[probe.world]
        demands[level] = Demand.of(world, alpha, probe.beta, promise["delta"], world.lattice(probe.lattice_size))
    cells = pd.DataFrame(_cells(probes, built, demands, run.seed, alpha)).merge(_half_strip(grid))
    totals = {
        name: cells[name].sum()
        for name in cells.filter(regex="^(replications|observed_|planned_|frontier_bounds_)").columns
    }
    return {"cells": cells, "levels": _levels(demands, cells), "readouts": quantities(totals)}
