"""Theorem 5 by simulation: refusals inside its window, and each arm's onset against its bound."""

import numpy as np
import pandas as pd

from floorcert._core.intervals import upper_bound
from floorcert.arms import name_of
from floorcert.reproduction.engine.arm import load
from floorcert.reproduction.shared.rows import Shards, gather


def _summarise(arm: str, oracle: bool, axis: str, inside: pd.DataFrame, onsets: pd.DataFrame) -> dict[str, object]:
    feasible, twins = (inside[inside["member"] == member] for member in ("feasible", "infeasible"))
    found = onsets.dropna(subset="onset")
    slacks, sizes = np.log(found[["slack", "onset"]].to_numpy(float).T)
    return {
        "arm": arm,
        "axis": axis,
        # The target pair's worlds have different weights, so an oracle can tell them apart with no target rows.
        "bound_applies": axis == "n" or not oracle,
        "sizes_inside": len(feasible),
        "most_frequency_inside": (feasible["outputs"] / feasible["replications"]).max(),
        "most_frequency_cp_ucb": pd.Series(upper_bound(feasible["outputs"], feasible["replications"])).max(),
        "most_violation_rate_in_twin": (twins["violations"] / twins["replications"]).max(),
        "censored_onsets": len(onsets) - len(found),
        "least_onset_over_window": (found["onset"] / found["window"]).min(),
        "least_onset_over_exact_window": (found["onset"] / found["exact_window"]).min(),
        "onset_exponent": np.polyfit(slacks, sizes, 1)[0] if len(found) > 1 else np.nan,
    }


def analyse(shards: Shards, arms: list[str]) -> dict[str, pd.DataFrame]:
    oracles = {name_of(entry) for entry in arms if load(entry).knows_weights}
    rows, labels = gather(shards), ["axis", "slack", "window", "exact_window", "arm"]
    searched, counts = rows["size"].isna(), ["size", "replications", "outputs", "violations"]
    onsets = rows.loc[searched, [*labels, "onset"]].astype({"onset": "Int64"})
    inside = rows[~searched].reindex(columns=[*labels, "member", *counts]).astype(dict.fromkeys(counts, int))
    summary = [
        _summarise(str(arm), arm in oracles, str(axis), inside[(inside["arm"] == arm) & (inside["axis"] == axis)], own)
        for (axis, arm), own in onsets.groupby(["axis", "arm"], sort=False)
    ]
    return {"inside": inside, "onsets": onsets, "summary": pd.DataFrame(summary)}
