"""The paper's workflow: Table 4 and the whole paper under both samplers, and how the workflow scales."""

import sys

from benchmarks.harness import Bench, Cost


def _busy(cost: Cost) -> str:
    return f"{cost.cpu / cost.wall:.2f} cores busy"


def run(bench: Bench) -> None:
    for name, size, target, floors in (
        ("Table 4", "pooled", "results/seeds/1/table4.csv", "0.06"),
        ("whole paper", "pooled", "results/seeds/1/claims.json", "0.17"),
        ("Table 4", "replay", "results/table4.csv", "1.2"),
        ("whole paper", "replay, with report", "paper", "1.5"),
    ):
        folder = bench.folder / f"{name} {size}"
        cost = bench.workflow(target, folder=folder)
        bench.report_floors(name, f"{size}; {_busy(cost)}", cost, f"≤ {floors}")
        if not size.startswith("pooled"):
            bench.report(name, "workflow", "nothing to do", bench.workflow(target, folder=folder), target="< 3 s")

    for query, target in ((".936", "< 0.5 s"), ("--check", "")):
        cost = bench.command([sys.executable, "-m", "floorcert", "claims", query], cwd=folder)
        bench.report("claims", "command", query, cost, target=target)

    cost = bench.workflow("replicate", "--dry-run", "--quiet", "all", config={"replication": {"seeds": 200}})
    bench.report("replicate", "workflow", "the DAG of 200 seeds", cost, target="< 60 s")

    # One level of the grid, so that the larger run stays short.
    grid = {"worlds": ["continuum2"], "shards": {"pooled": 2}}
    usual, tenfold = (
        bench.workflow("results/seeds/1/grid.csv", config={"grid": grid | {"replications": count}})
        for count in (1000, 10_000)
    )
    bench.report("one level of the grid", "workflow", "1,000 replications", usual)
    bench.report(
        "one level of the grid", "workflow", "10,000 replications", tenfold, "1,000", tenfold.cpu / usual.cpu, "≤ 11"
    )
