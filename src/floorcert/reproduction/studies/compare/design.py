"""What the scoreboard asks of every arm. Rows cost far more than counts, so most tasks come in a form for each."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.study import Study, Task, sizes
from floorcert.reproduction.studies.compare.worlds import boundary_worlds, worlds
from floorcert.reproduction.studies.grid.design import cells

__all__ = ["tasks", "worlds"]


def _tallies(study: Study, block: dict[str, Any], probe: Probe, part: str, place: Any) -> Iterator[Task]:
    labels, rows, full = (
        {"part": part, "place": place, "n": probe.n, "m": probe.m},
        study["rows"],
        block["replications"],
    )
    yield study.tally(replace(probe, replications=full), **labels) | {"reads": "counts"}
    if max(probe.n, probe.m) <= rows["most"]:
        fewer = min(max(block["row_budget"] // (probe.n + probe.m), rows["least_replications"]), full)
        yield study.tally(replace(probe, replications=fewer), **labels) | {"reads": "rows"}


def _audits(study: Study) -> Iterator[Task]:
    for _, probe in cells(study):
        yield from _tallies(study, study.design, probe, "grid", probe.world)

    def at(block: dict[str, Any], part: str, place: Any, beta: float, n: int, m: int, **fields: Any) -> Iterator[Task]:
        probe = study.probe(f"{part}/{place}", beta, n, m, ("compare", part, place, n), **fields)
        return _tallies(study, block, probe, part, place)

    block, promise = study["boundary"], study["stratified"]["boundary"]
    for (name, world), scale in product(boundary_worlds(study).items(), block["scales"]):
        yield from at(
            block, "boundary", name, promise["beta"], scale * world.n, scale * world.m, alpha=promise["alpha"]
        )

    block = study["breakage"]
    for strength, n in product(block["strengths"], sizes(block["sizes"])):
        yield from at(block, "breakage", float(strength), block["beta"], n, n)

    promise, design = study["flights"]["promise"], study["flights"]["design"]
    fields = {"alpha": promise["alpha"], "lattice_size": design["thresholds"]}
    for name in study["flights"]["shifts"] if study["has_flights"] else ():
        yield from at(study["real_shifts"], "flights", name, promise["beta"], design["n"], design["m"], **fields)


def _searches(study: Study) -> Iterator[Task]:
    """The first point is the headline. The others move the number of cells, or the slack, away from it."""
    block = study["labels"]
    points = [(count, block["slack"]) for count in block["partitions"]]
    points += [(block["partitions"][0], slack) for slack in block["slacks"] if slack != block["slack"]]
    forms = {
        "counts": (block["replications"], sorted(sizes(block["sizes"]))),
        "rows": (block["row_replications"], sorted(sizes(block["row_sizes"]))),
    }
    for (count, slack), (reads, (replications, rungs)) in product(points, forms.items()):
        world = f"labels/{count}"
        beta, key = study.floor(world, slack), ("compare", "labels", count, slack)
        probes = (study.probe(world, beta, n, n, (*key, n), replications=replications, value=n) for n in rungs)
        labels = {"part": "labels", "cells": count, "slack": slack, "least": rungs[0], "most": rungs[-1]}
        yield study.onset(probes, block["frequency"], interpolate=True, interval=True, **labels) | {"reads": reads}


def tasks(study: Study) -> list[Task]:
    """Those for counts come first, so that each kind is spread evenly over the shards."""
    return sorted([*_audits(study), *_searches(study)], key=lambda task: task["reads"])
