"""The `theory` target, and the library's readouts on a world with many bins."""

from functools import partial

from benchmarks.harness import Bench
from floorcert.theory.radii import Demand
from floorcert.worlds.families import continuum


def run(bench: Bench) -> None:
    bench.report_floors("theory", "default config", bench.workflow("theory", "--cores", "1"), "≤ 0.3")
    for bins in (400, 100_000):
        world = continuum(bins=bins, cells=4, step=0.55, safe=0.05, unsafe=0.55, tilt=1.2, bound=3)
        cost = bench.call(partial(Demand.of, world, 0.2, 0.665, 0.05, world.lattice(50)))
        bench.report("frontier, margin and witness", "Python", f"{bins:,} bins", cost)
