"""Spot checks on the flights' shifts, with the source's labels as hints, which the shifts make wrong."""

from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.intervals import lower_bound
from floorcert.certificate.spot.check import spot_check
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.reproduction.studies.flights.data import population, read_flights
from floorcert.reproduction.studies.spotcheck.boundary import seed_from, violates


def table(flights: Block, budget: int, replications: int, run: Run) -> pd.DataFrame:
    """A run draws its rows with replacement, so the target population's risk is the exact truth.

    `lower_bound` holds for the violation rates of all the rows together, with 95% confidence.
    """
    rows, design, found = read_flights(flights["late_minutes"]), flights["design"], []
    for name, shift in flights["shifts"].items():
        source, target = (population(rows, shift["column"], shift[side]) for side in ("source", "target"))
        rng = run.stream(("spot shifts", name))
        for _ in range(replications):
            old, new = (
                rng.integers(len(source.scores), size=design["n"]),
                rng.integers(len(target.scores), size=design["m"]),
            )
            hinted: dict[str, Any] = {"source_scores": source.scores[old], "source_losses": source.losses[old]}
            asked = {"scores": target.scores[new], "label": target.losses[new].__getitem__, "seed": seed_from(rng)}
            for method, options in {"plain": {}, "hinted": hinted, "budgeted": hinted | {"budget": budget}}.items():
                result = spot_check(**asked, **options, **flights["promise"])
                found.append(
                    {
                        "shift": name,
                        "method": method,
                        "certify_rate": result.certified,
                        "violation_rate": violates(result, target),
                        "mean_labels": result.target_labels,
                        "coverage": result.range[-1].coverage if result else np.nan,
                    }
                )
    means = pd.DataFrame(found).groupby(["shift", "method"], sort=False, as_index=False).mean()
    means["lower_bound"] = lower_bound(
        (means["violation_rate"] * replications).round(), replications, 1 - 0.05 / len(means)
    )
    pooled = means.groupby("method", sort=False, as_index=False).agg({"violation_rate": "mean", "lower_bound": "max"})
    return pd.concat([means, pooled.assign(shift="all")], ignore_index=True)
