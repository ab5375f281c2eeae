"""Dense surfaces of the smallest certifiable slack over n, m and the floor."""

from collections.abc import Iterator
from itertools import product

from floorcert.reproduction.engine.study import Study, Task, ladder
from floorcert.reproduction.studies.thresholds.floors_design import aimed_probes, aimed_worlds
from floorcert.worlds.world import World


def worlds(study: Study) -> dict[str, World]:
    return aimed_worlds(study, study["floors"])


def tasks(study: Study) -> Iterator[Task]:
    low, high = study["range"]
    for surface in study["surfaces"]:
        axis = ladder(low, high, surface["points"])
        for n, m, beta in product(axis, axis, study["floors"]):
            probes = aimed_probes(study, beta, n, m, surface["replications"], (study["stream"], n, m, beta))
            yield study.onset(
                (probe for _, probe in probes), study["frequency"], points=surface["points"], n=n, m=m, beta=beta
            )
