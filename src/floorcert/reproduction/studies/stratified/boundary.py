"""Violations of `floorcert.certify` itself, from rows, on the boundary worlds."""

from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.intervals import upper_bound
from floorcert.certificate.decision import certify
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.reproduction.studies.stratified.boundary_worlds import RowWorld


def tally(world: RowWorld, assume: bool, rng: np.random.Generator, replications: int, **promise: Any) -> dict[str, int]:
    """A run violates if any threshold that it lists breaks the promise, chosen or not."""
    outputs = violations = 0
    for _ in range(replications):
        if result := certify(**world.sample(rng, assume), **promise):
            coverage, risk = world.truth(np.array([policy.threshold for policy in result.range]))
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
