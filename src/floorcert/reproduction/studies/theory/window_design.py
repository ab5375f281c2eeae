"""Theorem 5's worlds: each arm inside the window where valid procedures must refuse, and the size at which it starts not to."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.study import Study, Task, ladder, sizes
from floorcert.theory.blocks import full_lattice_size
from floorcert.theory.le_cam import TwoAxes, largest_slack
from floorcert.worlds.world import World

# A split arm needs two rows in each half.
LEAST_SIZE = 4


def _families(study: Study) -> Iterator[tuple[TwoAxes, str]]:
    alpha, beta, kappa = study.promise["alpha"], study["beta"], study["kappa"]
    limit = largest_slack(alpha, beta, kappa)
    if max(study["slacks"]) > limit or study.promise["delta"] > 1 / 8:
        raise InputError(
            "Theorem 5 needs alpha in [0.2, 0.9], delta up to 1/8, beta up to 0.6, kappa below min(alpha, 1 − alpha)/2, and "
            f"slacks up to its s₀, which is {limit:.4g} at alpha = {alpha}, window.beta = {beta} and window.kappa = {kappa}"
        )
    return ((TwoAxes(alpha, beta, kappa, slack), axis) for axis, slack in product("nm", study["slacks"]))


def _name(family: TwoAxes, axis: str, member: str) -> str:
    return f"{axis}/{family.slack}/{member}"


def worlds(study: Study) -> dict[str, World]:
    """The lattice has mesh s/8 within a slack of [β, β*], and the blocks' ends elsewhere.

    No threshold at all is valid in a twin, so the bound holds on this lattice, which costs the arms less than a full one.
    """
    return {
        _name(family, axis, member): world
        for family, axis in _families(study)
        for member, world in family.pair(axis).cut(family.beta + family.slack * np.arange(-8, 17) / 8)._asdict().items()
    }


def _probe(study: Study, family: TwoAxes, axis: str, member: str, size: int) -> Probe:
    """`size` rows on one axis, and ample rows on the other."""
    world, rows = _name(family, axis, member), study["ample"] | {axis: size}
    lattice_size = full_lattice_size(study.worlds[world])
    return study.probe(world, family.beta, **rows, key=("window", world, size), lattice_size=lattice_size, value=size)


def tasks(study: Study) -> Iterator[Task]:
    for family, axis in _families(study):
        stated, exact = family.window(axis), family.exact_window(axis)
        labels: dict[str, Any] = {"axis": axis, "slack": family.slack, "window": stated, "exact_window": exact}
        probes = (_probe(study, family, axis, "feasible", size) for size in sizes(study["sizes"]))
        yield study.onset(probes, 0.5, member="feasible", size=None, **labels)
        inside = {int(stated), *ladder(LEAST_SIZE, max(int(exact), 1), study["inside_rungs"])}
        for size, member in product(sorted(inside), ("feasible", "infeasible")):
            if LEAST_SIZE <= size <= exact:
                yield study.tally(_probe(study, family, axis, member, size), member=member, size=size, **labels)
