"""The smallest certifiable slack s*(n, m), along each axis and over a plane."""

from collections.abc import Iterator
from itertools import product

from floorcert.reproduction.engine.study import Study, Task, sizes


def tasks(study: Study) -> Iterator[Task]:
    """In tables, a part goes by the tag of its stream."""
    [world] = study["worlds"]
    for part in ("n_axis", "m_axis", "plane"):
        tag = study["streams"][part]
        for n, m in product(sizes(study[part]["n"]), sizes(study[part]["m"])):
            probes = (
                study.probe(world, study.floor(world, slack), n, m, (tag, slack, n, m), value=slack)
                for slack in sorted(study["slacks"])
            )
            yield study.onset(probes, study["frequency"], interpolate=True, part=tag, n=n, m=m)
