"""The envelope of B′: its onset against the partition size, the bound on the weights, and the slack."""

from collections.abc import Iterator

from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Key
from floorcert.reproduction.engine.study import Study, Task, sizes
from floorcert.worlds.families import build, with_cells
from floorcert.worlds.world import World


def worlds(study: Study) -> dict[str, World]:
    own, tight = build(study.spec), study["tight"]
    made = {"own": own} | {f"K{cells}": with_cells(own, cells) for cells in study["partitions"]}
    made |= {f"loose{bound}": build(study.spec, bound=bound) for bound in study["loose_bounds"]}
    for bound in tight["bounds"]:
        weights = [tight["heavy"] * bound] * 2 + [tight["light"]] * 2
        made[f"tight{bound}"] = build(study.spec, bound=bound, weights=weights)
    return made


def _ladder(study: Study, world: str, slack: float, m: int | None = None, key: Key = ()) -> Iterator[Probe]:
    key = key or (study["streams"]["sweeps"], study.worlds[world].bound, study.worlds[world].cell_count, slack)
    beta = study.floor(world, slack)
    return (study.probe(world, beta, n, m or n, (*key, n), value=n) for n in sizes(study["sizes"]))


def tasks(study: Study) -> Iterator[Task]:
    """Oracle-A is the yardstick of the sweep over partitions, and takes no part in the others."""
    slack, frequency, bite, others = study["slack"], study["frequency"], study["bite"], {"without": ["oracle_a"]}
    own = study.worlds["own"]
    for cells in study["partitions"]:
        # The world's own bound and partition are a point of the loose sweep too, on the same streams.
        shared = own.bound if cells == own.cell_count and own.bound in study["loose_bounds"] else None
        yield study.onset(_ladder(study, f"K{cells}", slack), frequency, sweep="K", value=cells, loose_bound=shared)
    for bound in study["loose_bounds"]:
        if bound != own.bound or own.cell_count not in study["partitions"]:
            yield study.onset(_ladder(study, f"loose{bound}", slack), frequency, sweep="loose_B", value=bound) | others
    for bound in study["tight"]["bounds"]:
        probes = _ladder(study, f"tight{bound}", slack, key=(study["streams"]["tight"], float(bound)))
        yield study.onset(probes, frequency, sweep="tight_B", value=bound) | others
    for slack in bite["slacks"]:
        probes = _ladder(study, "own", slack, bite["m"])
        yield study.onset(probes, bite["frequency"], sweep="bite", value=slack) | others
