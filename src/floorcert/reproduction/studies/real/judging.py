"""Judging thresholds against the truth. In the pool audit, this alone reads the evaluation labels."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.arrays import Floats
from floorcert.reproduction.studies.real.pools import read_pool
from floorcert.reproduction.studies.real.population import Population


def tally(truth: Population, thresholds: Floats, runs: int, promise: dict[str, float]) -> dict[str, float]:
    """How often an arm's outputs came and broke the promise, as shares of all runs, and their mean risk and coverage."""
    outcome = truth.outcome(thresholds)
    violations = int(outcome.violates(promise["alpha"], promise["beta"]).sum())
    return {
        "outputs": len(thresholds),
        "violations": violations,
        "certify_rate": len(thresholds) / runs,
        "violation_rate": violations / runs,
        "risk": outcome.risk.mean() if len(thresholds) else np.nan,
        "coverage": outcome.coverage.mean() if len(thresholds) else np.nan,
    }


def judge(decisions: dict[str, dict[str, Any]], evaluation_path: Path, promise: dict[str, float]) -> pd.DataFrame:
    truth, rows = read_pool(evaluation_path), []
    for arm, decided in decisions.items():
        causes = {cause: decided[cause] for cause in ("risk_starved", "floor_starved")}
        refusals = sum(causes.values())
        resamples = refusals + len(decided["thresholds"])
        judged = tally(truth, np.array(decided["thresholds"]), resamples, promise)
        rows.append({"arm": arm, "resamples": resamples, "refusals": refusals} | causes | judged)
    table = pd.DataFrame(rows)
    return table.assign(risk_over_alpha=table["risk"] / promise["alpha"], frontier=truth.frontier(promise["alpha"]))


def refusals(audits: list[pd.DataFrame]) -> pd.DataFrame:
    """B′ over all legs. The paper gives no other arm's total, since plug-in fails in a different way on each leg."""
    rows = pd.concat(audits).query("arm == 'bprime'")
    return rows.groupby("arm", as_index=False)[["resamples", "refusals", "violations"]].sum()
