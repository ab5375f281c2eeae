"""The stratified certificate beside the paper's arms."""

import pandas as pd

from floorcert.reproduction.shared.rows import Block, Shards, by_arm, tallies
from floorcert.reproduction.studies.grid.analysis import table


def grid_audit(grid: pd.DataFrame, audit: Block) -> pd.DataFrame:
    """Table 4's columns, and each arm's worst rate of violations per replication, which is what δ bounds."""
    arms = table(grid, audit)
    return arms.assign(
        worst_violation_rate=[(grid[f"{arm}_violations"] / grid["replications"]).max() for arm in arms["arm"]]
    )


def labels(shards: Shards) -> dict[str, pd.DataFrame]:
    rows = tallies(shards)
    searches = rows[rows["part"] == "onset"].assign(onset=lambda own: own["onset"].astype(float).round())
    onsets = by_arm(
        searches.astype({"ratio": int, "cells": int, "onset": "Int64"}), ["ratio", "cells"], ["onset"], "{arm}"
    )
    if "stratified" in onsets:
        for arm in onsets.columns.intersection(["oracle_a", "bprime"]):
            onsets[f"{arm}_over_stratified"] = onsets[arm] / onsets["stratified"]
    surplus = rows[rows["part"] == "surplus"].astype({"m": int, "n": int})
    return {"onsets": onsets, "surplus": by_arm(surplus, ["m", "n"], ["frequency"], "{arm}")}


def breakage(shards: Shards) -> pd.DataFrame:
    rows = tallies(shards).assign(violation_rate=lambda own: own["violations"] / own["replications"])
    return by_arm(rows[rows["part"] != "lock"], ["part", "strength", "n"], ["frequency", "violation_rate"])
