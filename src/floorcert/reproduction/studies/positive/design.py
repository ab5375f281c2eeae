"""Positive certification: sample sizes at which B′ does certify, and what it then outputs."""

from collections.abc import Iterator

from floorcert.reproduction.engine.study import Study, Task, sizes


def tasks(study: Study) -> Iterator[Task]:
    [world] = study["worlds"]
    for slack in study["slacks"]:
        beta = study.floor(world, slack)
        for n in sizes(study["sizes"]):
            yield study.tally(study.probe(world, beta, n, n, (study["stream"], slack, n)), slack=slack, beta=beta, n=n)
