"""The budget excerpt of Table 4: where each formal arm starts to certify, and what a finer partition costs."""

from collections.abc import Iterator

from floorcert.reproduction.engine.study import Study, Task, sizes
from floorcert.worlds.families import build, with_cells
from floorcert.worlds.world import World


def worlds(study: Study) -> dict[str, World]:
    world = build(study.spec)
    return {"own": world} | {f"K{cells}": with_cells(world, cells) for cells in study["partitions"]}


def tasks(study: Study) -> Iterator[Task]:
    beta, own_cells = study.floor("own", study["slack"]), study.worlds["own"].cell_count
    tags = study["streams"]
    for n in sizes(study["sizes"]):
        yield study.tally(study.probe("own", beta, n, n, (*tags["onset"], n)), part="onset", cells=own_cells, n=n)
    for cells in study["partitions"]:
        for n in sizes(study["price_sizes"]):
            yield study.tally(
                study.probe(f"K{cells}", beta, n, n, (tags["k_price"], cells, n)), part="k_price", cells=cells, n=n
            )
