"""`certify` and `plan`: time beside loading the files and beside MAPIE, and the labels needed beside MAPIE's."""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
from statsmodels.discrete.discrete_model import Probit
from statsmodels.tools import add_constant

import floorcert
from benchmarks.harness import Bench
from floorcert._core.arrays import Floats

ALPHA, BETA, DELTA, FLAT_RISK = 0.1, 0.6, 0.05, 0.06
PROMISE = ("--alpha", str(ALPHA), "--beta", str(BETA))
ASSUME = ("--assume", "covariate-shift")
LOAD = "import sys, pandas; [getattr(pandas, sys.argv[1])(path) for path in sys.argv[2:]]"
STAGES, TARGET_ROWS = ((8, 500), (1.5, 4_000)), 20_000
# Mean loss by uniform score. A flat risk suits a union over thresholds best, since accepting every row is then safe.
LOSS_RATES: dict[str, Callable[[Floats], Floats]] = {
    "flat risk": lambda scores: np.full_like(scores, FLAT_RISK),
    "a step at 70% coverage": lambda scores: np.where(scores > 0.3, FLAT_RISK, 0.5),
    "rising risk": lambda scores: 0.02 + 0.4 * (1 - scores) ** 2,
}


def _rows(rng: np.random.Generator, size: int, shape: float = 1.0) -> tuple[Floats, Floats]:
    scores = rng.random(size) ** (1 / shape)
    return scores, (rng.random(size) < LOSS_RATES["rising risk"](scores)).astype(float)


def _write(path: Path, size: int, labelled: bool) -> Path:
    """A block at a time, to keep this process small."""
    rng = np.random.default_rng([size, labelled])
    schema = pa.schema(dict.fromkeys(["score", "loss"][: 1 + labelled], pa.float64()))
    with (pyarrow.csv.CSVWriter if path.suffix == ".csv" else pyarrow.parquet.ParquetWriter)(path, schema) as writer:
        for left in range(size, 0, -500_000):
            writer.write_table(
                pa.table(_rows(rng, min(left, 500_000), 1.5 if labelled else 1)[: len(schema)], schema=schema)
            )
    return path


def _files(bench: Bench) -> None:
    for n, m, suffix, target in (
        (2_000, 10_000, "csv", "under 1.5 s"),
        (1_000_000, 10_000_000, "csv", "≤ 1.5, within 1.5 GB"),
        (1_000_000, 10_000_000, "parquet", ""),
    ):
        source, unlabelled = (
            _write(bench.folder / f"s.{suffix}", n, True),
            _write(bench.folder / f"t.{suffix}", m, False),
        )
        size, baseline = f"{n:,} + {m:,} rows, {suffix}", f"pandas.read_{suffix}"
        loading = [sys.executable, "-c", LOAD, f"read_{suffix}", str(source), str(unlabelled)]
        files = ("--source", source, "--target", unlabelled, *PROMISE, *ASSUME)
        # The two take turns, and each is given its best of three.
        turns = [(bench.floorcert("certify", *files), bench.command(loading)) for _ in range(3)]
        cost, load = (min(costs) for costs in zip(*turns, strict=True))
        bench.report("certify, source labels", "command", size, cost, baseline, cost.cpu / load.cpu, target)
        if suffix == "csv":
            bench.report("plan from a pilot", "command", size, bench.floorcert("plan", *files))
            load = bench.command([sys.executable, "-c", LOAD, "read_csv", source])
            cost = bench.floorcert("certify", "--target", source, *PROMISE)
            bench.report("certify, target labels", "command", f"{n:,} rows, csv", cost, baseline, cost.cpu / load.cpu)


def _ours(scores: Floats, losses: Floats) -> bool:
    return floorcert.certify(target_scores=scores, target_losses=losses, alpha=ALPHA, beta=BETA, delta=DELTA).certified


def _mapie(scores: Floats, losses: Floats) -> bool:
    """MAPIE's controller of two risks, with its default grid of thresholds. It can use only labelled rows."""
    from mapie.risk_control import BinaryClassificationController, BinaryRisk

    coverage = BinaryRisk(
        risk_occurrence=lambda truth, accepted: accepted == 1,
        risk_condition=lambda truth, accepted: np.ones(np.shape(truth), dtype=bool),
        higher_is_better=True,
    )
    controller = BinaryClassificationController(
        predict_function=lambda x: np.column_stack([1 - x, x]),
        risk=["precision", coverage],
        target_level=[1 - ALPHA, BETA],
        confidence_level=1 - DELTA,
        best_predict_param_choice=coverage,
    )
    with warnings.catch_warnings(action="ignore"):  # it warns whenever it refuses
        controller.calibrate(scores, (1 - losses).astype(int))
    return controller.best_predict_param is not None


def _half_power(certifies: Callable[[Floats, Floats], bool], rate: Callable[[Floats], Floats], rows: int = 0) -> int:
    """The labels that certify half of the time, with unlabelled rows added to make up `rows`.

    An exact test's power is a sawtooth in n, which misleads a bisection. So each run has its own n, and a probit curve in
    √n is fitted: first over a wide range, and then around the first answer.
    """
    rng, half = np.random.default_rng(0), 800.0

    def certified(n: int) -> bool:
        scores = rng.random(max(n, rows))
        losses = np.where(np.arange(len(scores)) < n, rng.random(len(scores)) < rate(scores), np.nan)
        return certifies(scores, losses)

    for factor, runs in STAGES:
        sizes = np.geomspace(half / factor, half * factor, runs).round().astype(int)
        hits = np.array([certified(n) for n in sizes], dtype=float)
        intercept, slope = Probit(hits, add_constant(np.sqrt(sizes))).fit(disp=False).params
        half = (intercept / slope) ** 2
    return round(half)


def _labels(bench: Bench) -> None:
    for name, rate in LOSS_RATES.items():
        peer = _half_power(_mapie, rate)
        for rows, given in ((0, "no other rows"), (TARGET_ROWS, f"{TARGET_ROWS:,} rows in all")):
            ours, feature = _half_power(_ours, rate, rows), f"labels for half power, {name}"
            bench.report(
                feature, "Python", f"{ours:,} labels, {given}", None, f"MAPIE, {peer:,} labels", ours / peer, "≤ 0.4"
            )


def _calls(bench: Bench) -> None:
    rng = np.random.default_rng(0)
    for n in (2_000, 1_000_000):
        rows, size = _rows(rng, n), f"{n:,} rows"
        ours, peer = (
            bench.call(partial(_ours, *rows)),
            bench.call(partial(_mapie, *rows), repeats=1 if n > 10**5 else 3),
        )
        bench.report(
            "certify, target labels", "Python", size, ours, "MAPIE", ours.cpu / peer.cpu, "≤ 0.1" * (n > 10**5)
        )
        shifted: dict[str, Any] = {
            "source_scores": rows[0],
            "source_losses": rows[1],
            "target_scores": rng.random(10 * n),
        }
        call = partial(floorcert.certify, **shifted, alpha=ALPHA, beta=BETA, assume="covariate-shift")
        bench.report("certify, source labels", "Python", f"{n:,} + {10 * n:,} rows", bench.call(call))
    guess = partial(floorcert.plan, alpha=ALPHA, beta=BETA, risk=FLAT_RISK)
    bench.report("plan from a guess", "Python", "", bench.call(guess, repeats=1))


def run(bench: Bench) -> None:
    _files(bench)
    _calls(bench)
    _labels(bench)
