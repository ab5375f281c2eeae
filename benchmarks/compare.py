"""floorcert compare: a first arm at both sizes, and what a second arm and an edit add."""

import shutil

from benchmarks.harness import Bench


def run(bench: Bench) -> None:
    bench.floorcert("example", "--arms")
    small = bench.floorcert("compare", "my_arm.py", "--preset", "small", "--directory", "small")
    bench.report("compare", "command", "one arm, small preset", small, target="< 30 s")
    first = bench.floorcert("compare", "my_arm.py")
    bench.report_floors("compare", "one arm", first, "≤ 0.3")

    second = bench.folder / "second.py"
    shutil.copy(bench.folder / "my_arm.py", second)
    for change in ("a second arm", "an edit to it"):
        cost = bench.floorcert("compare", "my_arm.py", "second.py")
        bench.report("compare", "command", change, cost, "the first run", cost.cpu / first.cpu)
        second.write_text(second.read_text(encoding="utf-8").replace("margin / 2", "margin"), encoding="utf-8")
