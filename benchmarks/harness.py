"""Measuring commands, workflow targets and calls, and reporting each beside its baseline."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import draw_floor

ROOT = Path(__file__).resolve().parents[1]
COLUMNS = ("feature", "interface", "input", "CPU s", "wall s", "peak MB", "baseline", "ratio", "target")

# A process starts with its parent's peak memory on its record, so commands are started and measured by a small one.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    """`peak_mb` is the resident size of a command's largest process, or what a call allocates."""

    cpu: float
    wall: float
    peak_mb: float


@dataclass
class Bench:
    """One run of the benchmark. `folder` is scratch space, which is deleted afterwards."""

    folder: Path

    def command(self, arguments: Sequence[str | Path], statuses: Sequence[int] = (0,), cwd: Path | None = None) -> Cost:
        """The cost of a whole command, with the processes that it starts."""
        launcher = [sys.executable, "-S", "-c", LAUNCHER, *arguments]
        done = subprocess.run(launcher, cwd=cwd or self.folder, capture_output=True, check=True)
        status, cpu, wall, kilobytes = map(float, done.stdout.split())
        if status not in statuses:
            raise RuntimeError(f"{arguments} exited with {status:g}:\n{done.stderr.decode()}")
        return Cost(cpu, wall, kilobytes / 1024)

    def floorcert(self, *arguments: str | Path) -> Cost:
        """The cost of a `floorcert` command that certifies or refuses."""
        return self.command([sys.executable, "-m", "floorcert", *arguments], statuses=(0, 3))

    def workflow(self, *arguments: str, config: dict[str, Any] | None = None, folder: Path | None = None) -> Cost:
        """The cost of a Snakemake command, from nothing unless `folder` holds an earlier run."""
        folder = folder or Path(tempfile.mkdtemp(dir=self.folder))
        folder.mkdir(exist_ok=True)
        (folder / "changes.json").write_text(json.dumps(config or {}))
        options = ["--snakefile", str(ROOT / "Snakefile"), "--configfile", "changes.json"]
        return self.command([sys.executable, "-m", "snakemake", *arguments, *options], cwd=folder)

    def call(self, function: Callable[[], object], repeats: int = 3) -> Cost:
        """The least time of some calls, and the memory of one more."""
        times = []
        for _ in range(repeats):
            cpu, wall = time.process_time(), time.perf_counter()
            function()
            times.append((time.process_time() - cpu, time.perf_counter() - wall))
        tracemalloc.start()
        function()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return Cost(*min(times), peak / 2**20)

    def report(
        self,
        feature: str,
        interface: str,
        size: str,
        cost: Cost | None,
        baseline: str = "",
        ratio: float | None = None,
        target: str = "",
    ) -> None:
        """Print a row. `ratio` is ours over the baseline's, so less is better. A row about labels, not time, has no cost."""
        figures = (f"{cost.cpu:.3g}", f"{cost.wall:.3g}", f"{cost.peak_mb:.0f}") if cost else ("", "", "")
        cells = (feature, interface, size, *figures, baseline, "" if ratio is None else f"{ratio:.3g}", target)
        print("| " + " | ".join(cells) + " |", flush=True)

    def report_floors(self, feature: str, size: str, cost: Cost, target: str = "") -> None:
        """Print the row of a workflow target beside the draw baseline. That is measured anew, as a machine's speed drifts."""
        seconds = statistics.median(draw_floor.measure() for _ in range(3))
        self.report(feature, "workflow", size, cost, f"draw baseline, {seconds:.0f} s", cost.cpu / seconds, target)
