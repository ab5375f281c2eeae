"""Gathering a study's shards."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from floorcert._core.intervals import upper_bound

COUNTS = ["replications", "outputs", "violations"]
Shards = list[list[dict[str, Any]]]
Block = dict[str, Any]


def gather(shards: Shards) -> pd.DataFrame:
    """All rows in the order of the study's tasks, however they were sharded."""
    rows = sorted((row for shard in shards for row in shard), key=lambda row: row["task"])
    return pd.DataFrame(rows).drop(columns="task")


def tallies(shards: Shards) -> pd.DataFrame:
    rows = gather(shards)
    return rows.assign(frequency=rows["outputs"] / rows["replications"])


def onsets(shards: Shards, name: str) -> pd.DataFrame:
    """The rows of searches over sample sizes, with the size that each found in the column `name`."""
    return gather(shards).astype({"onset": "Int64"}).rename(columns={"onset": name})


def pooled_by_arm(rows: pd.DataFrame) -> pd.DataFrame:
    """Each arm's totals, and the upper bound on its violation rate under both denominators."""
    totals = rows.groupby("arm", sort=False)[COUNTS].sum().astype(int).assign(cells=rows.groupby("arm").size())
    totals["cp_ucb_per_output"] = upper_bound(totals["violations"], totals["outputs"])
    totals["cp_ucb_per_replication"] = upper_bound(totals["violations"], totals["replications"])
    return totals.reset_index()


def by_arm(rows: pd.DataFrame, keys: list[str], values: list[str], name: str = "{arm}_{value}") -> pd.DataFrame:
    """One row for each combination of `keys`, in order of appearance, with a column for each arm and value."""
    table = rows[keys].drop_duplicates()
    for arm, own in rows.groupby("arm", sort=False):
        columns = {value: name.format(arm=arm, value=value) for value in values}
        table = table.merge(own[keys + values].rename(columns=columns), on=keys, how="left")
    return table


def naming_arms(table: pd.DataFrame, several: bool) -> pd.DataFrame:
    """A table about `several` arms has `arm` as its first column, and one about a single arm has no such column."""
    rest = table.drop(columns="arm")
    return table[["arm", *rest]] if several else rest


def principal(arms: Iterable[str]) -> str:
    """The arm that a figure about one arm is about: B′ as in the paper, or else the first."""
    arms = list(arms)
    return "bprime" if "bprime" in arms else arms[0]


def quantities(values: dict[str, Any]) -> pd.DataFrame:
    """Single figures of mixed types as a table of `quantity` and `value`."""
    return pd.DataFrame({"quantity": list(values), "value": pd.Series(list(values.values()), dtype=object)})
