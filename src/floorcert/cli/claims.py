"""Look up the numbers of the paper, and the files that back them.

A query is an id, a place, some words, a number as it is printed, or a result
file. Without one, every claim is listed. Verdicts are worked out afresh from
the result files that exist.

examples:
  floorcert claims .936
  floorcert claims table 4
  floorcert claims bite slope --json
  floorcert claims results/bite_fits.csv
  floorcert claims --check

exit status: 0 found, 1 nothing found or a mismatch under --check, 2 bad input
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert.reproduction.claims.claim import Claim, map_files, read_map, read_rows
from floorcert.reproduction.claims.printed import shorten
from floorcert.reproduction.claims.search import look_up
from floorcert.reproduction.claims.verdicts import MISMATCH, NEEDS_DATA, count, judge
from floorcert.reproduction.workflow.location import root

FAILED = 1
MOST_IN_FULL = 8
REPLICATION = "results/replication.csv"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", nargs="*", metavar="QUERY", help="an id, place, words, number or result file")
    parser.add_argument(
        "--folder", type=Path, default=Path(), help="the folder that holds results/ (default: this one)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON with `claims`, `suggestions` and `verdicts`")
    parser.add_argument("--check", action="store_true", help="list only mismatches, and fail if there is one")


def _look_up(claims: list[Claim], folder: Path) -> list[dict[str, Any]]:
    wanted = {claim.target for claim in claims} | {REPLICATION}
    tables = {target: read_rows(folder / target) for target in wanted if (folder / target).is_file()}
    across_seeds = {row.get("id"): row for row in tables.get(REPLICATION, [])}
    builder = "snakemake" if (folder / "Snakefile").is_file() else "floorcert reproduce"
    return [
        judge(claim, tables) | {"command": f"{builder} {claim.target}", "replication": across_seeds.get(claim.id)}
        for claim in claims
    ]


def _replication(row: dict[str, str]) -> str:
    agreeing = f"as printed in {row['agreeing']} of {row['seeds']} seeds"
    if not row["median"]:
        return agreeing
    return f"median {shorten(row['median'])}, from {shorten(row['low'])} to {shorten(row['high'])}; {agreeing}"


def _in_full(claim: dict[str, Any]) -> Iterator[str]:
    yield f"{claim['id']}: {claim['description']}"
    lines = {
        "place": claim["location"],
        "printed": claim["printed"],
        "computed": shorten(claim["computed"]) or (claim["verdict"] == MISMATCH and "the file has no such cell"),
        "verdict": claim["verdict"],
        "right": claim["right"] and f"{claim['right']}. {claim['reason']}",
        "needs": claim["verdict"] == NEEDS_DATA and claim["needs"],
        "seeds": claim["replication"] and _replication(claim["replication"]),
        "file": f"{claim['target']}, row {claim['row'] or 1}, column {claim['column']}",
        "build": claim["command"],
    }
    yield from (f"  {name:<9}{text}" for name, text in lines.items() if text)
    yield ""


def _in_brief(claims: list[dict[str, Any]]) -> Iterator[str]:
    width = max(len(claim["id"]) for claim in claims)
    for command in dict.fromkeys(claim["command"] for claim in claims):
        yield f"{command:<{width + 2}} {'printed':>11} {'computed':>12}  verdict"
        for claim in (claim for claim in claims if claim["command"] == command):
            yield f"  {claim['id']:<{width}} {claim['printed']:>11} {shorten(claim['computed']):>12}  {claim['verdict']}"
        yield ""


def run(arguments: Namespace) -> int:
    if not arguments.folder.is_dir():
        raise InputError(f"--folder {arguments.folder} is not a folder")
    claims, query = read_map(map_files(root())), " ".join(arguments.query)
    wanted, message, suggestions = look_up(claims, query)
    found = _look_up(wanted, arguments.folder)
    verdicts = count(found)
    if arguments.check and found and not any((arguments.folder / claim["target"]).is_file() for claim in found):
        raise InputError(f"there is nothing to check in {arguments.folder / 'results'}; run {found[0]['command']}")
    listed = [claim for claim in found if claim["verdict"] == MISMATCH or not arguments.check]
    if arguments.json:
        answer = {"claims": listed, "suggestions": [claim.id for claim in suggestions], "verdicts": verdicts}
        print(json.dumps(answer, indent=2))
    elif found:
        lines = _in_brief(listed) if len(listed) > MOST_IN_FULL else (line for own in listed for line in _in_full(own))
        print(*lines, ", ".join(f"{number} {verdict}" for verdict, number in verdicts.items()), sep="\n")
    else:
        closest = [f"  {claim.id} ({claim.printed}): {claim.description}" for claim in suggestions]
        print(message + " The nearest:" * bool(closest), *closest, sep="\n", file=sys.stderr)
    return FAILED if not found or (arguments.check and MISMATCH in verdicts) else 0
