"""The worlds of the scoreboard, each named `part/place`, beside the grid's own."""

from typing import Any

import numpy as np

from floorcert.reproduction.engine.study import Study
from floorcert.reproduction.studies.stratified.boundary_worlds import RowWorld
from floorcert.worlds.families import build, with_cells
from floorcert.worlds.world import World


def boundary_worlds(study: Study) -> dict[str, RowWorld]:
    """Those that keep to the paper's model: losses of 0 or 1, bounded weights, and one loss rate at each score."""
    listed = {name: RowWorld.of(spec) for name, spec in study["stratified"]["boundary"]["worlds"].items()}
    return {
        name: world
        for name, world in listed.items()
        if world == RowWorld(world.strata, world.n, world.m) and all(s.p and not s.group for s in world.strata)
    }


def binned(world: RowWorld, bins: int) -> World:
    """Each stratum is a cell, of one bin if its scores are tied."""
    low, high, p, q, eta, _ = np.array(sorted(world.strata, reverse=True), float).T
    cells = np.repeat(np.arange(len(p)), parts := np.where(high > low, bins, 1))
    return World((p / parts)[cells], (q / parts)[cells], eta[cells], cells, float((q / p).max()))


def _real_shifts(flights: dict[str, Any]) -> dict[str, World]:
    """The flights in the bins and cells of their own study. The target has loss rates of its own."""
    from floorcert.reproduction.studies.flights.analysis import lock_of
    from floorcert.reproduction.studies.flights.data import population, read_flights

    rows, made = read_flights(flights["late_minutes"]), {}
    for name, shift in flights["shifts"].items():
        sides = [population(rows, shift["column"], shift[side]) for side in ("source", "target")]
        lock = lock_of(sides[0], flights["design"])
        source, target = (side.bins(lock.levels) for side in sides)
        p, q = (side.counts / side.counts.sum() for side in (source, target))
        made[name] = World(
            p, q, source.loss_rates, lock.cells(lock.levels), flights["design"]["bound"], target.loss_rates
        )
    return made


def worlds(study: Study) -> dict[str, World]:
    labels, breakage = study["labels"], study["breakage"]
    priced, broken = (study.specs[part["worlds"][0]] for part in (labels, breakage))
    parts: dict[str, dict[Any, World]] = {
        "boundary": {name: binned(world, study["boundary"]["bins"]) for name, world in boundary_worlds(study).items()},
        "labels": {cells: with_cells(build(priced), cells) for cells in labels["partitions"]},
        "breakage": {float(strength): build(broken, strength=strength) for strength in breakage["strengths"]},
        "flights": _real_shifts(study["flights"]) if study["has_flights"] else {},
    }
    made = {f"{part}/{place}": world for part, own in parts.items() for place, world in own.items()}
    return made | {name: build(study.specs[name]) for name in study["worlds"]}
