"""The envelope of B′, or of any arm: its onsets in each sweep, and their power laws."""

from collections.abc import Iterator

import pandas as pd

from floorcert.reproduction.shared.fits import log_log
from floorcert.reproduction.shared.rows import Shards, naming_arms, onsets

YARDSTICK = "oracle_a"


def _fits(table: pd.DataFrame, arm: str) -> Iterator[dict[str, object]]:
    laws = {"K_premium": (f"K_{arm}", "premium")} | {
        name: (name, "onset") for name in ("loose_B", "tight_B", f"{arm}_bite")
    }
    for name, (sweep, column) in laws.items():
        points = table[(table["arm"] == arm) & (table["sweep"] == sweep)]
        fit, values = log_log(points["value"], points[column]), points[column].astype(float)
        contains_one = fit["slope_low"] <= 1 <= fit["slope_high"]
        yield {"arm": arm, "fit": name, **fit, "spread": values.max() / values.min(), "contains_one": contains_one}


def analyse(shards: Shards) -> dict[str, pd.DataFrame]:
    """An arm's `premium` is its onset over oracle-A's, on the same partition."""
    rows = onsets(shards, "onset")
    partitions = rows[rows["sweep"] == "K"].assign(sweep=lambda own: "K_" + own["arm"])
    yardstick, others = (partitions[(partitions["arm"] == YARDSTICK) == wanted] for wanted in (True, False))
    shared = others.dropna(subset="loose_bound")
    parts = [
        others.assign(premium=others["onset"] / others["value"].map(yardstick.set_index("value")["onset"])),
        yardstick,
        shared.assign(sweep="loose_B", value=shared["loose_bound"]),
        rows[rows["sweep"].isin(["loose_B", "tight_B"])],
        rows[rows["sweep"] == "bite"].assign(sweep=lambda bite: bite["arm"] + "_bite"),
    ]
    table, arms = pd.concat(parts)[["arm", "sweep", "value", "onset", "premium"]], list(others["arm"].unique())
    fits = pd.DataFrame([fit for arm in arms or [YARDSTICK] for fit in _fits(table, arm)])
    table["value"] = table["value"].map("{:g}".format)
    return {"table": naming_arms(table, len(arms) > 1), "fits": naming_arms(fits, len(arms) > 1)}
