"""The lattice diagnostic: the labels that B′ needs on coarse and fine lattices."""

from collections.abc import Iterator

from floorcert.reproduction.engine.study import Study, Task, sizes


def tasks(study: Study) -> Iterator[Task]:
    """The zero-margin floor lies in the gap between the frontier and the coarsest lattice's last point below it."""
    [name] = study["worlds"]
    world, frontier = study.worlds[name], study.frontier(name)
    coverage = world.coverage[world.lattice(min(study["lattice_sizes"]))]
    below = float(coverage[coverage < frontier].max(initial=0.0))
    floors = {
        "regular": study.floor(name, study["slack"]),
        "zero_margin": below + (frontier - below) * study["gap_share"],
    }
    for size in study["lattice_sizes"]:
        for kind, beta in floors.items():
            probes = (
                study.probe(name, beta, n, study["m"], (study["stream"], size, kind, n), lattice_size=size, value=n)
                for n in sizes(study["sizes"])
            )
            yield study.onset(probes, study["frequency"], size=size, kind=kind)
