"""An audit's counts, one row for each cell."""

import pandas as pd

from floorcert.reproduction.shared.rows import COUNTS, Shards, by_arm, gather


def aggregate(shards: Shards, escalated: Shards | None = None) -> pd.DataFrame:
    rows = gather(shards + (escalated or []))
    labels = list(rows.columns[: list(rows.columns).index("arm")])
    totals = rows.groupby([*labels, "arm"], sort=False, as_index=False)[COUNTS].sum()
    return by_arm(totals, [*labels, "replications"], ["outputs", "violations"])


def arms_of(grid: pd.DataFrame) -> list[str]:
    return [column.removesuffix("_outputs") for column in grid.columns if column.endswith("_outputs")]
