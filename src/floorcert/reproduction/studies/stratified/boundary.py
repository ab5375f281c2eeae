"""Violations of `floorcert.certify` itself, from rows, on the boundary worlds."""

from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.arrays import Floats
from floorcert._core.intervals import upper_bound
from floorcert.certificate.answer import certified_thresholds
from floorcert.certificate.cells import falling
from floorcert.certificate.inputs import checked
from floorcert.certificate.options import Options
from floorcert.certificate.promise import Promise
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.reproduction.studies.stratified.boundary_worlds import RowWorld


def certified(rows: Block, alpha: float, beta: float, delta: float) -> Floats:
    """The thresholds that `certify` lists for these arguments."""
    promise = Promise(alpha, beta, delta, rows.get("assume"), rows.get("drift", 0))
    method, prefer = ("stratified", "safety") if promise.assume else ("target-labels", "coverage")
    options = Options(method, prefer, 1, rows["thresholds"] and falling(rows["thresholds"]))
    source, target = (
        {name: rows.get(f"{side}_{name}") for name in ("scores", "losses", "groups")} for side in ("source", "target")
    )
    return certified_thresholds(promise, options, *checked(promise, source, target, False))


def tally(world: RowWorld, assume: bool, rng: np.random.Generator, replications: int, **promise: Any) -> dict[str, int]:
    """A run violates if any threshold that it lists breaks the promise, chosen or not."""
    outputs = violations = 0
    for _ in range(replications):
        if len(thresholds := certified(world.sample(rng, assume), **promise)):
            coverage, risk = world.truth(thresholds)
            outputs += 1
            violations += bool(((coverage < promise["beta"]) | (risk > promise["alpha"])).any())
    return {"replications": replications, "outputs": outputs, "violations": violations}


def table(worlds: Block, alpha: float, beta: float, delta: float, replications: int, run: Run) -> pd.DataFrame:
    asked = {"alpha": alpha, "beta": beta, "delta": delta}
    rows = pd.DataFrame(
        {"world": name, "labels": labels}
        | tally(RowWorld.of(spec), labels == "source", run.stream(("boundary", name, labels)), replications, **asked)
        for name, spec in worlds.items()
        for labels in ("source", "target")
    )
    rows = pd.concat([rows, rows.groupby("labels", as_index=False).sum().assign(world="all")], ignore_index=True)
    return rows.assign(
        violation_rate=rows["violations"] / rows["replications"],
        cp_ucb=upper_bound(rows["violations"], rows["replications"]),
    )
