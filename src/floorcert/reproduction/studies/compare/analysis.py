"""The scoreboard: whether each arm is valid, how many labels it needs, and where it breaks."""

import numpy as np
import pandas as pd

from floorcert._core.intervals import lower_bound, tail, upper_bound
from floorcert.reproduction.engine.arm import load
from floorcert.reproduction.shared.holm import holm
from floorcert.reproduction.shared.rows import COUNTS, Block, Shards, gather

PARTS = ("grid", "boundary", "breakage", "flights")
# The parts in which the paper's assumptions hold, so that a valid arm must keep its promise.
BINDING = {"grid": "the grid", "boundary": "the boundary worlds"}
ENDS = ("", "_low", "_high")


def _violations(rows: pd.DataFrame, delta: float, audit: Block) -> pd.DataFrame:
    """Each place's rate of violations, and whether Holm's test over the arm's places in that part rejects it.

    The grid has the paper's test, of violations among outputs. The other parts test the promise itself: a rate of at most δ.
    """
    table = rows[["arm", "part", "place", "n", "m", *COUNTS]].astype(dict.fromkeys(["n", "m", *COUNTS], int))
    hits, trials, on_grid = table["violations"], table["replications"], table["part"] == "grid"
    table["rate"] = hits / trials
    table["rate_low"], table["rate_high"] = lower_bound(hits, trials, 0.975), upper_bound(hits, trials, 0.975)
    p_values = np.where(on_grid, tail(hits, table["outputs"], audit["tolerance"]), tail(hits, trials, delta))
    tested = table.assign(p=p_values)[~on_grid | (table["outputs"] > 0)]
    rejected = tested.groupby(["arm", "part"])["p"].transform(lambda p: holm(p.to_numpy(), audit["holm_level"]))
    return table.assign(rejected=rejected.reindex(table.index, fill_value=False).astype(bool))


def _labels(rows: pd.DataFrame) -> pd.DataFrame:
    sizes = {f"labels{end}": rows[f"onset{end}"].astype(float).round().astype("Int64") for end in ENDS}
    return (
        rows[["arm", "cells", "slack", "least", "most"]]
        .astype({"cells": int, "least": int, "most": int})
        .assign(**sizes)
    )


def _part(part: str, places: pd.DataFrame) -> dict[str, object]:
    """The worst place is the one whose rate is most surely high."""
    worst = places.sort_values(["rate_low", "rate", "rate_high"]).iloc[-1]
    totals = {f"{part}_{name}": places[name].sum() for name in COUNTS}
    rejections = {"holm_rejections" if part == "grid" else f"{part}_rejections": places["rejected"].sum()}
    return totals | rejections | {f"{part}_worst_rate{end}": worst[f"rate{end}"] for end in ENDS}


def _score(places: pd.DataFrame, labels: pd.DataFrame) -> dict[str, object]:
    parts = {part: places[places["part"] == part] for part in PARTS if (places["part"] == part).any()}
    failed = [words for part, words in BINDING.items() if part in parts and parts[part]["rejected"].any()]
    row: dict[str, object] = {"valid": not failed, "verdict": f"fails {' and '.join(failed)}" if failed else "passes"}
    headline = labels.iloc[0]
    for _, point in labels.iterrows():
        moved = f"_K{point['cells']}" if point["cells"] != headline["cells"] else ""
        moved += f"_slack{point['slack']}" if point["slack"] != headline["slack"] else ""
        row |= {f"labels{moved}{end}": point[f"labels{end}"] for end in ENDS}

    grid = places[places["part"] == "grid"]
    rates = grid["outputs"] / grid["replications"]
    row["certify_rate"] = rates.mean()
    row["certify_rate_error"] = 1.96 * np.sqrt((rates * (1 - rates) / (grid["replications"] - 1)).sum()) / len(grid)
    for part, own in parts.items():
        row |= _part(part, own)
    broken = places[(places["part"] == "breakage") & places["rejected"]]
    return row | {"breakage_onset": broken["place"].astype(float).min()}


def analyse(shards: Shards, trials: list[Block], names: Block, promise: Block, audit: Block) -> dict[str, pd.DataFrame]:
    """Arms are ranked by validity, then by the labels that they need, then by how often they certify on the grid."""
    rows = gather(shards)
    places = _violations(rows[rows["part"] != "labels"], promise["delta"], audit)
    labels = _labels(rows[rows["part"] == "labels"])
    kinds = {trial["arm"]: trial for trial in trials}
    board = pd.DataFrame(
        {"arm": arm, "name": name}
        | _score(places[places["arm"] == arm], labels[labels["arm"] == arm])
        | (kinds.get(arm) or load(arm).kind)
        for arm, name in names.items()
    )
    board = board.astype(
        dict.fromkeys(board.filter(regex="^labels|_(replications|outputs|violations|rejections)$"), "Int64")
    )
    board = board.sort_values(["valid", "labels", "certify_rate"], ascending=[False, True, False], ignore_index=True)
    board.insert(2, "rank", board.index + 1)
    return {"scoreboard": board, "labels": labels, "violations": places}
