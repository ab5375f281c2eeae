"""The audit grid: every arm on every pair of sample sizes, at each level of shift."""

import math
from collections.abc import Iterator
from typing import Any

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.study import Study, Task, ladder, sizes


def _axis(study: Study, corner: float) -> list[int]:
    """The shared ladder, and a few rungs around the corner that the theory predicts."""
    near = study["corner"]
    around = (
        ladder(max(near["least"], corner / near["span"]), corner * near["span"], near["rungs"]) if near["rungs"] else []
    )
    return sorted({*sizes(study["sizes"]), *around})


def cells(study: Study, **fields: Any) -> Iterator[tuple[dict[str, int], Probe]]:
    slack, promise = study["slack"], study.promise
    for level, world in enumerate(study["worlds"], start=1):
        beta, kappa = study.floor(world, slack), study.worlds[world].margin(promise["alpha"])
        if kappa <= 0:
            raise InputError(f"all of the world {world!r} keeps to alpha, so the grid has no frontier to aim at")
        cost = beta * math.log(promise["lattice_size"] / promise["delta"])
        for n in _axis(study, cost / (slack * kappa) ** 2):
            for m in _axis(study, cost / slack**2):
                yield (
                    {"level": level, "n": n, "m": m},
                    study.probe(world, beta, n, m, (study["stream"], level, n, m), **fields),
                )


def tasks(study: Study) -> Iterator[Task]:
    return (study.tally(probe, **labels) for labels, probe in cells(study))
