"""The workflow's steps that read claims' values from result files."""

from pathlib import Path

import pandas as pd

from floorcert.reproduction.claims.claim import read_map, read_rows
from floorcert.reproduction.claims.verdicts import judge


def _judged(map_paths: list[Path], result_paths: list[Path], run: str = "") -> list[dict[str, str]]:
    tables = {path.as_posix().replace(run, "", 1): read_rows(path) for path in result_paths}
    return [judge(claim, tables) for claim in read_map(map_paths)]


def one(map_paths: list[Path], result_paths: list[Path], claim: str) -> dict[str, str]:
    return next(judged for judged in _judged(map_paths, result_paths) if judged["id"] == claim)


def table(map_paths: list[Path], result_paths: list[Path]) -> pd.DataFrame:
    return pd.DataFrame(_judged(map_paths, result_paths))


def seed_values(map_paths: list[Path], result_paths: list[Path], seed: str) -> dict[str, str]:
    """Each claim's value under another seed. That seed's tables may lack a claim's row, and the claim is then left out."""
    judged = _judged(map_paths, result_paths, f"seeds/{seed}/")
    return {claim["id"]: claim["computed"] for claim in judged if claim["computed"]}
