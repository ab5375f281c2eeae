"""`certify` and `plan`: time beside loading the files and beside MAPIE, and the labels needed beside MAPIE's."""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
from scipy.special import ndtri
from statsmodels.discrete.discrete_model import Probit
from statsmodels.tools import add_constant

import floorcert
from benchmarks.harness import Bench
from floorcert._core.arrays import Floats
from floorcert.certificate.promise import RESERVE
from floorcert.counts import Labelled, Setting, Unlabelled, labelled, sequence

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
# Mean loss by the share of rows that score higher, with floors around the one that certifies the most.
CURVES: list[tuple[Callable[[Floats], Floats], Floats]] = [
    (LOSS_RATES["flat risk"], np.array([0.7, 0.8, 0.9, 0.95, 0.97])),
    (lambda above: 0.02 + 0.4 * above**2, np.array([0.2, 0.3, 0.35, 0.4, 0.5])),
    (lambda above: 0.02 + 0.42 * above, np.array([0.09, 0.12, 0.15, 0.18, 0.21])),
]


def _rows(rng: np.random.Generator, size: int, shape: float = 1.0) -> tuple[Floats, Floats]:
    scores = rng.random(size) ** (1 / shape)
    return scores, (rng.random(size) < LOSS_RATES["rising risk"](scores)).astype(float)


def _write(path: Path, size: int, has_losses: bool) -> Path:
    """A block at a time, to keep this process small."""
    rng = np.random.default_rng([size, has_losses])
    schema = pa.schema(dict.fromkeys(["score", "loss"][: 1 + has_losses], pa.float64()))
    with (pyarrow.csv.CSVWriter if path.suffix == ".csv" else pyarrow.parquet.ParquetWriter)(path, schema) as writer:
        for left in range(size, 0, -500_000):
            writer.write_table(
                pa.table(_rows(rng, min(left, 500_000), 1.5 if has_losses else 1)[: len(schema)], schema=schema)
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


def _chance(rate: Callable[[Floats], Floats], labels: int, rows: int, delta: float) -> float:
    """The power of the target-label certificate on 200 scores, from the counts of 2,000 samples."""
    rng, scores = np.random.default_rng(labels), np.linspace(0.9975, 0.0025, 200)
    counts, others = (rng.multinomial(size, np.full(200, 1 / 200), 2_000) for size in (labels, max(rows - labels, 0)))
    losses, bins = rng.binomial(counts, rate(scores)).astype(float), np.arange(200)
    blocks = (
        Labelled(labels, counts.astype(float), losses, losses),
        Unlabelled(max(rows, labels), 1.0 * (counts + others)),
    )
    return float(labelled.certified(*blocks, Setting(ALPHA, BETA, delta, np.inf, bins, bins)).any(axis=1).mean())


def _kept_back(bench: Bench) -> None:
    """What the shares of δ for later runs and for a spot check cost. Both sides see the same samples."""
    for (name, rate), rows in product(list(LOSS_RATES.items())[1:], (0, TARGET_ROWS)):
        sizes = np.geomspace(150, 1_200, 40).round().astype(int).tolist()
        ours = [_chance(rate, size, rows, (1 - RESERVE) * DELTA) for size in sizes]
        with mock.patch.object(sequence, "LATER_FLOORS", ()):
            whole = [_chance(rate, size, rows, DELTA) for size in sizes]
        half, least = (
            (-line[1] / line[0]) ** 2
            for line in (
                np.polyfit(np.sqrt(sizes), ndtri(own), 1, w=np.multiply(own, np.subtract(1, own)))
                for own in np.clip([ours, whole], 1e-3, 1 - 1e-3)
            )
        )
        given = f"{half:.0f} labels, {f'{rows:,} rows in all' if rows else 'no other rows'}"
        bench.report(f"labels for half power, {name}", "Python", given, None, "no δ kept back", half / least, "≤ 1.12")


def _no_floor(bench: Bench) -> None:
    """The mean coverage that 1,000 labels certify with no floor, beside that of the best floor. A refusal counts as 0."""
    for rows in (1_000, TARGET_ROWS):
        ratios = []
        for rate, floors in CURVES:
            found = np.zeros(1 + len(floors))
            for seed in range(200):
                rng = np.random.default_rng(seed)
                scores = rng.random(rows)
                losses = np.where(np.arange(rows) < 1_000, rng.random(rows) < rate(1 - scores), np.nan)
                results = (
                    floorcert.certify(target_scores=scores, target_losses=losses, alpha=ALPHA, beta=beta)
                    for beta in (None, *floors)
                )
                found += [1 - max(result.threshold, 0) if result.threshold is not None else 0 for result in results]
            ratios.append(found[0] / found[1:].max())
        size = f"{rows:,} rows; by curve {', '.join(f'{ratio:.2f}' for ratio in ratios)}"
        bench.report("coverage with no floor", "Python", size, None, "the best floor", float(np.mean(ratios)), "≥ 0.85")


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
    _kept_back(bench)
    _no_floor(bench)
