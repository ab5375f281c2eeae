"""A few replications of a user's arm, which find most mistakes before any long job starts."""

import sys

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.arm import load
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.worlds.families import continuum, table

# From samples that leave bins empty to samples on which the most careful arm certifies.
SIZES = {"counts": [(64, 200), (5_000, 300), (4_000_000, 4_000_000)], "rows": [(64, 200), (20_000, 5_000)]}


def try_arm(entry: str) -> dict[str, object]:
    """What kind of arm it is. A mistake raises an InputError that names its file and line."""
    arm = load(entry)
    worlds = {
        "of 400 scores": continuum(bins=400, cells=4, step=0.55, safe=0.05, unsafe=0.55, tilt=1.2, bound=3),
        "of two scores": table(p=[0.5, 0.5], q=[0.7, 0.3], eta=[0, 1], cells=[0, 1], bound=2),
        "of one score": table(p=[1], q=[1], eta=[0.3], cells=[0], bound=1),
    }
    lab = Lab(Run("pooled", 0), worlds, alpha=0.2, delta=0.05)
    for world in worlds:
        for n, m in SIZES[arm.reads]:
            Trial(lab, Probe(world, 0.6, n, m, [0], 4, 50), [entry]).run(3).run()
    return arm.kind


if __name__ == "__main__":
    try:
        try_arm(sys.argv[1])
    except InputError as error:
        sys.exit(f"error: {error}")
