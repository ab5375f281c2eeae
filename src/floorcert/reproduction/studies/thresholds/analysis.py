"""The tables of smallest certifiable slacks."""

import pandas as pd

from floorcert.reproduction.shared.rows import Shards, by_arm, gather

PLACE = ["part", "beta", "n", "m"]


def arms_of(table: pd.DataFrame) -> list[str]:
    return list(table.columns.drop(PLACE))


def thresholds(plane: Shards, floors: Shards) -> pd.DataFrame:
    """A column for each arm. The parts with no `beta` hold the world fixed and move the floor with the slack."""
    parts = [
        by_arm(gather(plane), ["part", "n", "m"], ["onset"], "{arm}"),
        by_arm(gather(floors), PLACE, ["onset"], "{arm}"),
    ]
    table = pd.concat(parts)
    return table[[*PLACE, *arms_of(table)]]


def vanishing(table: pd.DataFrame) -> pd.DataFrame:
    """Whether each arm's smallest slack falls with the floor."""
    ladder = table[table["part"] == "vanishing"].sort_values("beta")
    found = {arm: ladder[arm].dropna() for arm in arms_of(table)}
    rows = [
        (arm, len(ladder), len(ladder) - len(slacks), slacks.is_monotonic_increasing) for arm, slacks in found.items()
    ]
    return pd.DataFrame(rows, columns=["arm", "floors", "censored", "monotone"])
