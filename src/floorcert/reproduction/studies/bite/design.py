"""The bite: how the labels that an arm needs grow as the floor nears the frontier."""

from collections.abc import Iterator

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.study import Study, Task, sizes


def tasks(study: Study) -> Iterator[Task]:
    """The headline sweep is on the first world, with streams of its own."""
    if len(study["families"]) != len(study["worlds"]):
        raise InputError(f"bite.families = {study['families']!r}: it needs one name for each of bite.worlds")
    sweeps = [("headline", study["worlds"][0], [study["streams"]["headline"]])]
    sweeps += [
        (name, world, [study["streams"]["families"], name])
        for name, world in zip(study["families"], study["worlds"], strict=True)
    ]
    for family, world, tag in sweeps:
        bins = len(study.worlds[world].p)
        for slack in study["slacks"]:
            beta = study.floor(world, slack)
            probes = (
                study.probe(world, beta, n, study["m"], (*tag, slack, n), lattice_size=bins, value=n)
                for n in sizes(study["sizes"])
            )
            margin = study.promise["alpha"] - study.worlds[world].risk[study.worlds[world].first_covering(beta)]
            yield study.onset(probes, study["frequency"], family=family, slack=slack, margin=float(margin))
