"""Time floorcert's features beside their baselines, and print a Markdown table."""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import COLUMNS, Bench

AREAS = sorted({path.stem for path in Path(__file__).parent.glob("[!_]*.py")} - {"harness", "draw_floor"})

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(AREAS)} (default: all)")
areas = parser.parse_args().areas or AREAS
if unknown := set(areas) - set(AREAS):
    parser.error(f"no area {min(unknown)!r}; choose from {', '.join(AREAS)}")

print("| " + " | ".join(COLUMNS) + " |\n" + "|---" * len(COLUMNS) + "|")
with tempfile.TemporaryDirectory() as folder:
    bench = Bench(Path(folder))
    for area in areas:
        import_module(f"benchmarks.{area}").run(bench)
