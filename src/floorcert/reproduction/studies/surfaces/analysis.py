"""The cross-validated comparison of surface forms, on the registered surface and on the dense ones."""

import numpy as np
import pandas as pd

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block, principal
from floorcert.reproduction.studies.surfaces.forms import LEAST_CELLS, RIVALS, Cells, Score, compare, separates
from floorcert.reproduction.studies.thresholds.analysis import arms_of
from floorcert.worlds.families import build


def _cells(table: pd.DataFrame, name: str, spec: Block, promise: Block) -> Cells:
    if len(table) < LEAST_CELLS:
        raise InputError(f"surface {name} has {len(table)} cells that are not censored, and needs {LEAST_CELLS}")
    return Cells.of(table, kappa=spec["unsafe"] - promise["alpha"])


def _comparison(name: str, cells: Cells, surfaces: Block, run: Run) -> list[dict[str, object]]:
    """A row for each form. The additive form's row also holds the verdicts."""
    scores = compare(cells, run.analysis_stream(surfaces["seed"]), surfaces["train_share"], surfaces["resamples"])
    rows = [{"surface": name, "cells": len(cells.slack), "form": form, **own._asdict()} for form, own in scores.items()]
    for fit, rivals in RIVALS.items():
        nearest = min(scores[rival].rmse for rival in rivals)
        rows[0] |= {
            f"separates_{fit}": separates(scores, fit),
            f"nearest_ratio_{fit}": nearest / scores["additive"].rmse,
        }
    rows[0]["lead_over_floor_free"] = 1 - scores["additive"].rmse / scores["floor_free"].rmse
    return rows


def registered(
    table: pd.DataFrame, parts: list[str], surfaces: Block, spec: Block, promise: Block, run: Run
) -> pd.DataFrame:
    """The comparison on the principal arm's slacks in some `parts` of the table, in their order."""
    arm = principal(arms_of(table))
    rows = pd.concat([table[table["part"] == part] for part in parts]).rename(columns={arm: "slack"})
    rows = rows.fillna({"beta": build(spec).frontier(promise["alpha"]) - surfaces["entered_slack"]}).dropna(
        subset="slack"
    )
    return pd.DataFrame(_comparison("registered", _cells(rows, "registered", spec, promise), surfaces, run))


def _splits(cells: Cells, size: int, surfaces: Block, run: Run) -> list[dict[str, Score]]:
    plan, splits = surfaces["trajectory"], []
    for split in range(plan["splits"]):
        subset = run.analysis_stream(plan["subset_seed"] + split).permutation(len(cells.slack))[:size]
        rng = run.analysis_stream(plan["split_seed"] + split)
        splits.append(compare(cells.take(subset), rng, surfaces["train_share"], surfaces["resamples"]))
    return splits


def dense(table: pd.DataFrame, surfaces: Block, spec: Block, promise: Block, run: Run) -> dict[str, pd.DataFrame]:
    """Each dense surface's comparison, and the trajectory: how often the additive form separates on subsets of it."""
    comparisons, trajectory = [], []
    if "arm" in table:
        table = table[table["arm"] == principal(table["arm"])]
    for points, rows in table.groupby("points", sort=False):
        name = f"dense{points}"
        cells = _cells(rows, name, spec, promise)
        comparisons += _comparison(name, cells, surfaces, run)
        for size in sorted(
            {size for size in surfaces["trajectory"]["sizes"] if LEAST_CELLS <= size < len(rows)} | {len(rows)}
        ):
            splits = _splits(cells, size, surfaces, run)
            row = {"surface": name, "cells": size, "whole": size == len(rows), "splits": len(splits)}
            row |= {f"share_{fit}": np.mean([separates(scores, fit) for scores in splits]) for fit in RIVALS}
            trajectory.append(row | {"gap": np.mean([own["floor_free"].low - own["additive"].high for own in splits])})
    return {"comparison": pd.DataFrame(comparisons), "trajectory": pd.DataFrame(trajectory)}
