"""Gathering a study's shards."""

from typing import Any

import pandas as pd

Shards = list[list[dict[str, Any]]]
Block = dict[str, Any]


def gather(shards: Shards) -> pd.DataFrame:
    """All rows in the order of the study's tasks, however they were sharded."""
    rows = sorted((row for shard in shards for row in shard), key=lambda row: row["task"])
    return pd.DataFrame(rows).drop(columns="task")


def by_arm(rows: pd.DataFrame, keys: list[str], values: list[str], name: str = "{arm}_{value}") -> pd.DataFrame:
    """One row for each combination of `keys`, in order of appearance, with a column for each arm and value."""
    table = rows[keys].drop_duplicates()
    for arm, own in rows.groupby("arm", sort=False):
        columns = {value: name.format(arm=arm, value=value) for value in values}
        table = table.merge(own[keys + values].rename(columns=columns), on=keys, how="left")
    return table


def quantities(values: dict[str, Any]) -> pd.DataFrame:
    """Single figures of mixed types as a table of `quantity` and `value`."""
    return pd.DataFrame({"quantity": list(values), "value": pd.Series(list(values.values()), dtype=object)})
