"""The post-hoc frontier of the authors' frozen evaluation arrays (Figure 6a), and their locked thresholds."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.arrays import Floats
from floorcert._core.files import load
from floorcert._core.streams import Stream
from floorcert.reproduction.shared.rows import quantities
from floorcert.reproduction.studies.real.fetch import verify
from floorcert.reproduction.studies.real.population import Population


def read_frozen(path: Path, sha256: str) -> tuple[Floats, Floats]:
    """A leg's scores and losses."""
    verify(path, sha256)
    with np.load(path, allow_pickle=False) as arrays:
        return arrays["s"], arrays["L"].astype(float)


def frontier(ranked_losses: Floats, alpha: float) -> float:
    """The largest share of items, taken in order, whose mean loss is at most α.

    The paper counts items, so a bootstrap resample may accept some copies of an item and not the others.
    """
    taken = np.arange(1, len(ranked_losses) + 1)
    safe = np.cumsum(ranked_losses) / taken <= alpha
    return float(taken[safe].max(initial=0) / len(taken))


def interval(scores: Floats, losses: Floats, alpha: float, resamples: int, seed: int) -> Floats:
    """The paper's 95% percentile interval, which has a stream for each α."""
    order, size = np.argsort(-scores, kind="stable"), len(scores)
    rng, ranked = Stream(seed + int(1000 * alpha)), losses[order]
    copies = (np.bincount(rng.integers(0, size, size), minlength=size)[order] for _ in range(resamples))
    return np.percentile([frontier(ranked.repeat(counts), alpha) for counts in copies], [2.5, 97.5])


def _summary(table: pd.DataFrame, items: int, resamples: int, promise: dict[str, float]) -> pd.DataFrame:
    by_leg = table[table["alpha"] >= promise["alpha"]].pivot_table("frontier", "alpha", "leg", sort=False)
    highest = table.nlargest(1, "high").iloc[0]
    values = {
        "items": items,
        "legs": table["leg"].nunique(),
        "resamples": resamples,
        "risk_levels": " ".join(f"{alpha:.2f}" for alpha in table["alpha"].unique()),
        "highest_frontier": table["frontier"].max(),
        "highest_interval_end": highest["high"],
        "highest_interval_alpha": highest["alpha"],
        "floor_above_every_interval": str(highest["high"] < promise["beta"]).lower(),
        "later_leg_higher": str((np.diff(by_leg.to_numpy()) > 0).all()).lower(),
    }
    return quantities(values)


def analyse(
    array_paths: list[Path], legs: dict[str, Any], analysis: dict[str, Any], promise: dict[str, float]
) -> dict[str, pd.DataFrame]:
    rows, curve = [], []
    for (leg, about), path in zip(legs.items(), array_paths, strict=True):
        scores, losses = read_frozen(path, about["arrays"])
        ranked = losses[np.argsort(-scores, kind="stable")]
        curve += [(leg, alpha, frontier(ranked, alpha)) for alpha in analysis["curve"]]
        for alpha in analysis["alphas"]:
            ends = interval(scores, losses, alpha, analysis["resamples"], analysis["seed"])
            rows.append((leg, alpha, frontier(ranked, alpha), *ends))
    table = pd.DataFrame(rows, columns=["leg", "alpha", "frontier", "low", "high"])
    return {
        "table": table,
        "curve": pd.DataFrame(curve, columns=["leg", "alpha", "frontier"]),
        "summary": _summary(table, len(scores), analysis["resamples"], promise),
    }


def locks(array_paths: list[Path], lock_paths: list[Path], legs: dict[str, Any]) -> dict[str, pd.DataFrame]:
    """What the authors registered for each leg, and what each of their thresholds does on the evaluation set."""
    records, thresholds = [], []
    for (leg, about), array_path, lock_path in zip(legs.items(), array_paths, lock_paths, strict=True):
        verify(lock_path, about["locks"])
        lock = load(lock_path)
        lattice = np.array(lock["lattice_thresholds"])
        sizes = {"thresholds": len(lattice), "cells": len(lock["cell_edges"]) + 1, "bound": lock["B"]}
        records.append({"leg": leg} | {name: lock[name] for name in ("alpha", "beta", "delta")} | sizes)
        outcome = Population(*read_frozen(array_path, about["arrays"])).outcome(lattice)
        thresholds.append(pd.DataFrame({"leg": leg, "threshold": lattice, **outcome._asdict()}))
    return {"records": pd.DataFrame(records), "thresholds": pd.concat(thresholds)}
