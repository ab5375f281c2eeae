"""The study's records, gathered into tables."""

from typing import Any

import pandas as pd


def _samples(searches: pd.DataFrame) -> pd.DataFrame:
    """Samples to the first certificate, over seeds. Where no seed certified, they are those at which the search stopped."""
    table = searches.groupby(["game", "sets", "sampling"], sort=False).agg(
        seeds=("seed", "size"),
        certified=("feasible", "sum"),
        median_samples=("samples", "median"),
        least_samples=("samples", "min"),
        most_samples=("samples", "max"),
        median_looks=("looks", "median"),
    )
    baseline = searches.query("sets == 'weissman' and sampling == 'uniform'")
    saving = (baseline["samples"].median() / table["median_samples"]).where(
        baseline["feasible"].all() & (table["certified"] == table["seeds"])
    )
    return table.assign(times_fewer_than_uniform=saving).reset_index()


def gather(parts: list[dict[str, list[dict[str, Any]]]]) -> dict[str, pd.DataFrame]:
    """A table for each name under which some parts hold records."""
    names = {name for part in parts for name in part}
    tables = {name: pd.DataFrame([record for part in parts for record in part.get(name, ())]) for name in names}
    return tables | ({"samples": _samples(tables["searches"])} if "searches" in tables else {})
