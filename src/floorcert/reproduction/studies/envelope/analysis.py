"""The envelope of B′: its onsets in each sweep, and their power laws."""

import pandas as pd

from floorcert.reproduction.shared.fits import log_log
from floorcert.reproduction.shared.rows import Shards, onsets


def analyse(shards: Shards) -> dict[str, pd.DataFrame]:
    rows = onsets(shards, "onset")
    partitions = rows[rows["sweep"] == "K"]
    bprime, oracle = (partitions[partitions["arm"] == arm].reset_index(drop=True) for arm in ("bprime", "oracle_a"))
    shared = bprime.dropna(subset="loose_bound")
    parts = [
        bprime.assign(sweep="K_bprime", premium=bprime["onset"] / oracle["onset"]),
        oracle.assign(sweep="K_oracle_a"),
        shared.assign(sweep="loose_B", value=shared["loose_bound"]),
        rows[rows["sweep"] != "K"],
    ]
    table = pd.concat(parts)[["sweep", "value", "onset", "premium"]]
    fits = []
    for name, sweep, column in [("K_premium", "K_bprime", "premium")] + [
        (sweep, sweep, "onset") for sweep in ("loose_B", "tight_B", "bprime_bite")
    ]:
        points = table[table["sweep"] == sweep]
        fit = log_log(points["value"], points[column])
        spread = points[column].astype(float).max() / points[column].astype(float).min()
        fits.append({"fit": name, **fit, "spread": spread, "contains_one": fit["slope_low"] <= 1 <= fit["slope_high"]})
    return {"table": table.assign(value=table["value"].map("{:g}".format)), "fits": pd.DataFrame(fits)}
