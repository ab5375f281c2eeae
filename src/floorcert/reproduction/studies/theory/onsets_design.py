"""The size n = m at which the printed and released procedures start to certify, which may lie past the audit grid."""

from collections.abc import Iterator

from floorcert.reproduction.engine.study import Study, Task, sizes


def tasks(study: Study) -> Iterator[Task]:
    for level, world in enumerate(study["worlds"], start=1):
        beta = study.floor(world, study["slack"])
        probes = (study.probe(world, beta, n, n, ("printed", level, n), value=n) for n in sizes(study["sizes"]))
        yield study.onset(probes, 0.5, interpolate=True, level=level)
