"""The smallest certifiable slack s*(n, m), along each axis and over a plane."""

from collections.abc import Iterator
from itertools import product

from floorcert.reproduction.engine.study import Study, Task, sizes

TAGS = {"n_axis": "R021", "m_axis": "R022", "plane": "R023"}


def tasks(study: Study) -> Iterator[Task]:
    [world] = study["worlds"]
    for part, tag in TAGS.items():
        for n, m in product(sizes(study[part]["n"]), sizes(study[part]["m"])):
            probes = (
                study.probe(world, study.floor(world, slack), n, m, (tag, slack, n, m), value=slack)
                for slack in sorted(study["slacks"])
            )
            yield study.onset(probes, study["frequency"], interpolate=True, part=tag, n=n, m=m)
