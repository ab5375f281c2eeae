"""Every claim across independent seeds."""

from pathlib import Path

import pandas as pd

from floorcert.reproduction.claims.claim import FINDING, Claim, read_map
from floorcert.reproduction.claims.printed import CENSORED, agrees, span


def _across(claim: Claim, values: list[str]) -> dict[str, object]:
    """A printed number lies within the range if the values that round to it meet the range."""
    numbers, ends = pd.to_numeric(pd.Series(values), errors="coerce"), span(claim.printed)
    agreeing = sum(agrees(claim.printed, value) for value in values)
    return {
        "id": claim.id,
        "kind": claim.kind,
        "description": claim.description,
        "printed": claim.printed,
        "right": claim.right,
        "seeds": len(values),
        "censored": values.count(CENSORED),
        "median": numbers.median() if numbers.notna().any() else None,
        "low": numbers.min(),
        "high": numbers.max(),
        "within": numbers.min() <= ends[1] and ends[0] <= numbers.max() if ends else agreeing > 0,
        "agreeing": agreeing,
        "share": agreeing / len(values),
    }


def analyse(map_paths: list[Path], seeds: list[dict[str, str]]) -> dict[str, pd.DataFrame]:
    """A row for each claim that some seed has a value for. The median and range leave censored values out."""
    values = {claim: [seed[claim.id] for seed in seeds if claim.id in seed] for claim in read_map(map_paths)}
    table = pd.DataFrame([_across(claim, own) for claim, own in values.items() if own])
    findings = table.loc[table["id"].str.startswith(FINDING), ["id", "description", "seeds", "agreeing", "share"]]
    return {"table": table, "findings": findings}
