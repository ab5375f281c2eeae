"""The deep audit: fresh replications of some grid cells where B′ had an output."""

from collections.abc import Iterator

from floorcert.reproduction.engine.study import Study, Task
from floorcert.reproduction.studies.grid.design import cells


def tasks(study: Study) -> Iterator[Task]:
    """All such cells of one level, and the first of each other level."""
    firing = study.earlier[study.earlier["bprime_outputs"] > 0].sort_values(["level", "n", "m"])
    kept = firing[(firing["level"] == study["whole_level"]) | ~firing["level"].duplicated()]
    chosen = set(zip(kept["level"], kept["n"], kept["m"], strict=True))
    for labels, probe in cells(study, start=study["start"]):
        if (labels["level"], probe.n, probe.m) in chosen:
            yield study.tally(probe, **labels)
