"""The records of many jobs, gathered into tables."""

from itertools import chain
from typing import Any

import pandas as pd

Records = list[dict[str, Any]]


def gather(parts: list[dict[str, Records]]) -> dict[str, pd.DataFrame]:
    """A table for each name under which the parts hold records."""
    return {name: pd.DataFrame(chain.from_iterable(part[name] for part in parts)) for name in parts[0]}


def samples(parts: list[Records]) -> dict[str, pd.DataFrame]:
    """Every search, and their samples over seeds. The saving is against uniform sampling with the first sets."""
    searches = pd.DataFrame(chain.from_iterable(parts))
    searches = searches.sort_values("sets", key=lambda sets: pd.Series(sets.factorize()[0]), kind="stable")
    table = searches.groupby(["game", "sets", "sampling"], sort=False, as_index=False).agg(
        seeds=("seed", "size"),
        certified=("feasible", "sum"),
        median_samples=("samples", "median"),
        least_samples=("samples", "min"),
        most_samples=("samples", "max"),
        median_batches=("batches", "median"),
    )
    needed = table["median_samples"].where(table["certified"] == table["seeds"])
    baseline = next(iter(needed[table["sampling"] == "uniform"]), float("nan"))
    return {"searches": searches, "samples": table.assign(times_fewer=baseline / needed)}
