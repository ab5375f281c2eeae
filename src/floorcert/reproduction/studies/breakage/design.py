"""Breakage: weights that vary inside the declared cells, which B′ cannot see."""

from collections.abc import Iterator

from floorcert.reproduction.engine.study import Study, Task, sizes
from floorcert.worlds.families import build
from floorcert.worlds.world import World


def worlds(study: Study) -> dict[str, World]:
    """Each world is named by its strength."""
    strengths = sorted({0.0, *map(float, study["strengths"]), float(study["growth"]["strength"])})
    return {str(strength): build(study.spec, strength=strength) for strength in strengths}


def tasks(study: Study) -> Iterator[Task]:
    beta, size, growth = study["beta"], study["size"], float(study["growth"]["strength"])
    tags = study["streams"]
    for strength in map(float, study["strengths"]):
        probe = study.probe(str(strength), beta, size, size, (tags["strength"], strength, size))
        yield study.tally(probe, part="strength", strength=strength, n=size)
    for n in sizes(study["growth"]["sizes"]):
        yield study.tally(
            study.probe(str(growth), beta, n, n, (tags["growth"], n)), part="growth", strength=growth, n=n
        )
    probe = study.probe("0.0", beta, size, size, (tags["lock"], size), replications=study["lock_replications"])
    yield study.tally(probe, part="lock", strength=0.0, n=size)
