"""Conformal risk control as an arm, on the audit worlds and on the same target with no shift."""

from collections.abc import Iterator
from dataclasses import replace

from floorcert.reproduction.engine.study import Study, Task, sizes
from floorcert.worlds.families import build
from floorcert.worlds.world import World


def worlds(study: Study) -> dict[str, World]:
    first = build(study.spec)
    return {"unshifted": replace(first, p=first.q)} | {name: build(spec) for name, spec in study.specs.items()}


def tasks(study: Study) -> Iterator[Task]:
    for world in study.worlds:
        beta = study.floor(world, study["slack"])
        for n in sizes(study["sizes"]):
            yield study.tally(study.probe(world, beta, n, n, ("crc", world, n)), world=world, beta=beta, n=n)
