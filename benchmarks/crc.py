"""Conformal risk control through each interface, beside a NumPy sum, pandas' reader and MAPIE."""

import sys
from functools import partial
from importlib.util import find_spec

import numpy as np
import pandas as pd

from benchmarks.harness import Bench
from floorcert._core.arrays import Floats
from floorcert.crc import conformal_risk_control
from floorcert.reproduction.studies.crc.proof import labelled_examples, missed_shares

ALPHA = 0.1


def _losses(rows: int, columns: int) -> Floats:
    losses = np.random.default_rng(0).random((rows, 1)) - np.linspace(0, 1, columns)
    return np.maximum(losses, 0, out=losses)


def _function(bench: Bench, rows: int, columns: int, target: str = "") -> None:
    losses = _losses(rows, columns)
    cost, baseline = bench.call(partial(conformal_risk_control, losses, alpha=ALPHA)), bench.call(losses.sum)
    bench.report("crc", "Python", f"{rows:,} × {columns:,}", cost, "one NumPy sum", cost.cpu / baseline.cpu, target)


def _command(bench: Bench, rows: int, columns: int) -> None:
    path = bench.folder / "losses.csv"
    pd.DataFrame(_losses(rows, columns).round(4)).add_prefix("t").to_csv(path, index=False)
    cost = bench.floorcert("crc", path, "--alpha", str(ALPHA))
    baseline = bench.command([sys.executable, "-c", "import sys, pandas; pandas.read_csv(sys.argv[1])", path])
    bench.report("crc", "command", f"{rows:,} × {columns:,}", cost, "pandas.read_csv", cost.cpu / baseline.cpu)


def _beside_mapie(bench: Bench, rows: int) -> None:
    """Both start from scores and labels, so ours includes building the losses."""
    from mapie.risk_control import MultiLabelClassificationController

    rng, thresholds = np.random.default_rng(0), np.arange(100) / 100
    effects = rng.standard_normal((8, 6))
    features, labels = labelled_examples(rng, effects, rows)
    scores = 1 / (1 + np.exp(-features @ effects))
    peer = partial(MultiLabelClassificationController, lambda given: given, method="crc", target_level=1 - ALPHA)
    baseline = bench.call(lambda: peer(predict_params=thresholds).calibrate(scores, labels.astype(int)), repeats=1)
    cost = bench.call(lambda: conformal_risk_control(missed_shares(scores, labels, thresholds[::-1]), alpha=ALPHA))
    bench.report("crc, multi-label", "Python", f"{rows:,} × 100", cost, "MAPIE", cost.cpu / baseline.cpu)


def run(bench: Bench) -> None:
    bench.report_floors("crc", "default config", bench.workflow("crc", "--cores", "1"), "≤ 0.3")
    _command(bench, 1_000, 100)
    _command(bench, 10_000, 1_000)
    if find_spec("mapie"):
        _beside_mapie(bench, 20_000)
    _function(bench, 10_000, 100)
    _function(bench, 100_000, 1_000, "≤ 5")
