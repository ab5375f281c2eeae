"""Positive certification: what the arms output where they do certify."""

import pandas as pd

from floorcert.reproduction.shared.rows import Shards, pooled_by_arm, tallies


def analyse(shards: Shards) -> dict[str, pd.DataFrame]:
    table = tallies(shards).drop(columns="usual_policy")
    first_full = table[table["frequency"] == 1].groupby(["slack", "arm"]).head(1).index
    return {"table": table.assign(first_full=table.index.isin(first_full)), "summary": pooled_by_arm(table)}
