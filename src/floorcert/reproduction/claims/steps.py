"""The workflow's steps that read claims' values from result files."""

from pathlib import Path

import pandas as pd

from floorcert.reproduction.claims.assessment import Assessor
from floorcert.reproduction.claims.claim import Claim, read_map, read_rows
from floorcert.reproduction.claims.verdicts import judge
from floorcert.reproduction.workflow.origins import RESULTS
from floorcert.reproduction.workflow.reference import Changes


def _assessed(claims: list[Claim], result_paths: list[Path], changes: Changes) -> list[dict[str, str]]:
    """A file that an earlier run left, and that this run has not the data to build, counts as absent."""
    assessor, built = Assessor(Path(RESULTS), claims), {"", *(path.as_posix() for path in result_paths)}
    return [assessor.assess(one, changes) if one.target in built else judge(one, {}) | {"why": ""} for one in claims]


def one(map_paths: list[Path], result_paths: list[Path], changes: Changes, claim: str) -> dict[str, str]:
    return _assessed([own for own in read_map(map_paths) if own.id == claim], result_paths, changes)[0]


def table(map_paths: list[Path], result_paths: list[Path], changes: Changes) -> pd.DataFrame:
    return pd.DataFrame(_assessed(read_map(map_paths), result_paths, changes))


def seed_values(map_paths: list[Path], result_paths: list[Path], seed: str) -> dict[str, str]:
    """Each claim's value under another seed. That seed's tables may lack a claim's row, and the claim is then left out."""
    tables = {path.as_posix().replace(f"seeds/{seed}/", "", 1): read_rows(path) for path in result_paths}
    judged = (judge(claim, tables) for claim in read_map(map_paths))
    return {claim["id"]: claim["computed"] for claim in judged if claim["computed"]}
