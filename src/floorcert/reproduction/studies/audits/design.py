"""A user's own audit: some arms on some worlds, over a grid of sample sizes."""

from collections.abc import Iterator
from itertools import product

from floorcert.reproduction.engine.study import Study, Task, sizes


def tasks(study: Study) -> Iterator[Task]:
    for world in study["worlds"]:
        beta = study.design.get("beta") or study.floor(world, study["slack"])
        for n, m in product(sizes(study["n"]), sizes(study["m"])):
            yield study.tally(study.probe(world, beta, n, m, ("audit", world, n, m)), world=world, beta=beta, n=n, m=m)
