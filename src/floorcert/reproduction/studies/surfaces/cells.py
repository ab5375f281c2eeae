"""The cells of the dense surfaces."""

import pandas as pd

from floorcert.reproduction.shared.rows import Shards, gather


def dense(shards: Shards) -> pd.DataFrame:
    """The cells of the dense surfaces that are not censored."""
    return gather(shards).drop(columns="arm").rename(columns={"onset": "slack"}).dropna()
