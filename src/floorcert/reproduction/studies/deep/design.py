"""The deep audit: fresh replications of some grid cells where B′ had an output."""

from collections.abc import Iterator

from floorcert.reproduction.engine.study import Study, Task
from floorcert.reproduction.studies.grid.design import cells


def tasks(study: Study) -> Iterator[Task]:
    """All such cells of one level, and the first of each other level."""
    firing = {row["task"] for shard in study.earlier for row in shard if row["arm"] == "bprime" and row["outputs"]}
    levels = set()
    for place, (labels, probe) in enumerate(cells(study, start=study["start"])):
        if place in firing and (labels["level"] == study["whole_level"] or labels["level"] not in levels):
            levels.add(labels["level"])
            yield study.tally(probe, **labels)
