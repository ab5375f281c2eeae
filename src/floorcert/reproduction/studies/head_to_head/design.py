"""B′ beside the SCoRE-inspired arm on every grid cell, at equal replications."""

from collections.abc import Iterator

from floorcert.reproduction.engine.reach import within_reach
from floorcert.reproduction.engine.study import Study, Task
from floorcert.reproduction.studies.grid.design import cells


def tasks(study: Study) -> Iterator[Task]:
    for labels, probe in cells(study):
        if within_reach(study, probe):
            yield study.tally(probe, **labels)
        else:
            yield study.task(
                "known", labels, result={"replications": probe.replications, "outputs": 0, "violations": 0}
            )
