"""`watch`: how soon it raises an alarm beside MAPIE's `RiskMonitoring`, and how its time grows with the batches."""

import sys
from functools import partial

import numpy as np
import pandas as pd

import floorcert
from benchmarks.harness import Bench
from floorcert._core.arrays import Floats
from floorcert.reproduction.studies.watching.analysis import at_zero

ALPHA, DELTA, LABELS, HEALTHY, RUNS = 0.1, 0.05, 200, 26, 30
RISKS = np.repeat([0.06, 0.15], [HEALTHY, 60])
CERTIFICATE = at_zero(ALPHA, 0.6, DELTA)


def _ours(losses: Floats) -> int:
    batches = np.repeat(np.arange(len(losses)) + 1, LABELS)
    return int(
        floorcert.watch(CERTIFICATE, scores=np.zeros(losses.size), losses=losses.ravel(), batches=batches).raised or 0
    )


def _mapie(losses: Floats) -> int:
    """It halves its level for a reference set, which a given threshold does not need, and again for two sides. So it gets 4δ."""
    from mapie.exchangeability_testing import RiskMonitoring

    monitor = RiskMonitoring("accuracy", test_level=4 * DELTA, threshold=ALPHA, warn=False)
    # Its bound after each label does not depend on later ones, so one update gives that after every batch.
    monitor.update(np.ones(losses.size, int), 1 - losses.ravel().astype(int))
    alarms = monitor.online_risk_lower_bound_sequence_history[LABELS - 1 :: LABELS] > ALPHA
    return int(alarms.argmax()) + 1 if alarms.any() else len(losses)


def _delay(bench: Bench) -> None:
    samples = (np.random.default_rng(0).random((RUNS, len(RISKS), LABELS)) < RISKS[:, None]).astype(float)
    ours, theirs = (sum(alarm(sample) - HEALTHY for sample in samples) / RUNS for alarm in (_ours, _mapie))
    size = f"risk from 0.06 to 0.15, {ours:.1f} batches"
    bench.report(
        "delay of an alarm", "Python", size, None, f"MAPIE, {theirs:.1f}", ours / theirs, "≤ 0.2, within 7 batches"
    )


def _growth(bench: Bench) -> None:
    rng, previous = np.random.default_rng(0), dict[str, float]()
    CERTIFICATE.save(bench.folder / "certificate.json")
    for count in (50, 500, 5_000):
        batch = np.repeat(np.arange(count), LABELS)
        rows = pd.DataFrame(
            {"score": rng.random(len(batch)) - 0.3, "loss": (rng.random(len(batch)) < 0.06) * 1, "day": batch}
        )
        rows.to_csv(bench.folder / "all.csv", index=False)
        command = [sys.executable, "-m", "floorcert", "watch", "certificate.json"]
        call = partial(floorcert.watch, CERTIFICATE, scores=rows["score"], losses=rows["loss"], batches=batch)
        costs = {
            "Python": bench.call(call),
            "command, one file": bench.command([*command, "all.csv", "--date-column", "day"]),
        }
        for day, own in rows.groupby("day"):
            own.to_csv(bench.folder / f"{day}.csv", index=False)
        costs["command, a file each"] = bench.command([*command, *(f"{day}.csv" for day in range(count))])
        for interface, cost in costs.items():
            beside = (
                ("a tenth of the batches", cost.cpu / previous[interface], "≤ about 10")
                if interface in previous
                else ()
            )
            bench.report("watch", interface, f"{count:,} batches of {LABELS} rows", cost, *beside)
            previous[interface] = cost.cpu


def run(bench: Bench) -> None:
    _delay(bench)
    _growth(bench)
