"""The labels that the stratified certificate needs for each partition, and its power as labels outgrow target rows."""

from collections.abc import Iterator
from itertools import product

from floorcert.reproduction.engine.study import Study, Task, sizes
from floorcert.reproduction.studies.budget.design import worlds

__all__ = ["tasks", "worlds"]


def tasks(study: Study) -> Iterator[Task]:
    beta, surplus = study.floor("own", study["slack"]), study["surplus"]
    for ratio, cells in product(study["ratios"], study["partitions"]):
        probes = (
            study.probe(f"K{cells}", beta, n, ratio * n, ("stratified", ratio, cells, n), value=n)
            for n in sizes(study["sizes"])
        )
        yield study.onset(probes, study["frequency"], interpolate=True, part="onset", ratio=ratio, cells=cells)
    for n in sizes(surplus["n"]):
        yield study.tally(
            study.probe("own", beta, n, surplus["m"], ("surplus", n)), part="surplus", m=surplus["m"], n=n
        )
