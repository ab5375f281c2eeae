"""The cells of the dense surfaces."""

import pandas as pd

from floorcert.reproduction.shared.rows import Shards, gather, naming_arms


def dense(shards: Shards) -> pd.DataFrame:
    """The cells of the dense surfaces that are not censored."""
    rows = gather(shards).rename(columns={"onset": "slack"})
    return naming_arms(rows.dropna(), rows["arm"].nunique() > 1)
