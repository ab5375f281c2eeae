"""Reading files: `certify` on each format beside pandas' load of it, and the memory of a long log."""

import sys

from benchmarks.harness import Bench
from benchmarks.shield import write_files
from floorcert.reproduction.studies.shield.games import GAMES

FORMATS = {
    "csv": ("to_csv('rows.csv', index=False)", "read_csv('rows.csv')"),
    "jsonl": ("to_json('rows.jsonl', orient='records', lines=True)", "read_json('rows.jsonl', lines=True)"),
    "parquet": ("to_parquet('rows.parquet')", "read_parquet('rows.parquet')"),
}
TABLES = {
    "5,000,000 rows of two numbers": (5_000_000, ""),
    "1,000,000 rows with ids": (1_000_000, "id=[f'row-{row}' for row in range(n)]"),
    "200,000 rows with long answers": (200_000, "answer=[f'It is\\n{row}' + ', and so on' * 100 for row in range(n)]"),
}
# Another process writes each file, so that this one stays small.
WRITE = """
import numpy as np, pandas as pd
n, rng = {}, np.random.default_rng(0)
pd.DataFrame(dict(score=rng.random(n), loss=rng.binomial(1, 0.05, n), {})).{}
"""
LOG_LINES, PARTS = 10_000_000, 40


def _long_log(bench: Bench) -> None:
    game = GAMES["gathering"]()
    options = write_files(game, None, LOG_LINES // PARTS, bench.folder)
    header, lines = (bench.folder / "log.csv").read_bytes().split(b"\n", 1)
    with (bench.folder / "log.csv").open("wb") as log:
        log.writelines([header + b"\n", *[lines] * PARTS])
    bench.report(
        "shield: a long log",
        "command",
        f"{LOG_LINES:,} lines",
        bench.floorcert("shield", *options),
        target="under 500 MB",
    )


def run(bench: Bench) -> None:
    for size, (rows, more) in TABLES.items():
        for suffix, (writing, reading) in FORMATS.items():
            bench.command([sys.executable, "-c", WRITE.format(rows, more, writing)])
            certify = ("certify", "--target", f"rows.{suffix}", "--alpha", "0.1", "--beta", "0.6")
            pandas = [sys.executable, "-c", f"import pandas; pandas.{reading}"]
            turns = [(bench.floorcert(*certify), bench.command(pandas)) for _ in range(3 if suffix == "csv" else 1)]
            ours, load = map(min, zip(*turns, strict=True))
            target = "≤ 1.5" * (suffix == "csv")
            bench.report("certify", "command", f"{size}, {suffix}", ours, "pandas' load", ours.cpu / load.cpu, target)
    _long_log(bench)
