"""Look up the numbers of the paper, and the files that back them.

A query is a number as it is printed, a place, some words, an id or a result
file. Without one, every claim is listed. Verdicts are worked out afresh, and
only from files that this code built under the paper's config.

examples:
  floorcert claims .936
  floorcert claims '[-2.142,-1.862]'
  floorcert claims table 4
  floorcert claims bite slope --json
  floorcert claims --check

exit status: 0 found, 1 nothing found or --check failed, 2 bad input or nothing to check
"""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert.reproduction.claims.assessment import Assessor
from floorcert.reproduction.claims.claim import KINDS, PAPER, Claim, map_files, read_map
from floorcert.reproduction.claims.printed import shorten
from floorcert.reproduction.claims.search import look_up
from floorcert.reproduction.claims.verdicts import (
    FAILING,
    MISMATCH,
    NEEDS_DATA,
    NOT_BUILT,
    VERDICTS,
    count,
    tally,
)
from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.location import root

FAILED = 1
MOST_IN_FULL = 8


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", nargs="*", metavar="QUERY", help="a number, place, words, id or result file")
    parser.add_argument(
        "--folder", type=Path, default=Path(), help="the folder that holds results/ (default: this one)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON with `claims`, `suggestions` and the counts")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--verdict", choices=VERDICTS, metavar="NAME", help=f"keep only one of: {', '.join(VERDICTS)}")
    choice.add_argument(
        "--check",
        action="store_true",
        help="list mismatches and files that cannot be trusted, and fail if there is one",
    )
    # Before Python 3.14, argparse takes -1.8e-4 or -0.87→0.47 for an option, and has no public way to say otherwise.
    parser._negative_number_matcher = re.compile(r"-\.?\d")


def _assess(wanted: list[Claim], claims: list[Claim], folder: Path) -> list[dict[str, Any]]:
    assessor = Assessor(folder / "results", claims)
    across_seeds = assessor.across_seeds()
    builder = "snakemake" if (folder / "Snakefile").is_file() else "floorcert reproduce"
    return [
        assessor.assess(claim)
        | {
            "command": claim.target and f"{builder} {claim.target}",
            "replication": across_seeds.get(claim.id),
            "origin": assessor.origin(claim.target),
            "reference": reference.values().get(claim.id),
        }
        for claim in wanted
    ]


def _replication(row: dict[str, str]) -> str:
    agreeing = f"as printed in {row['agreeing']} of {row['seeds']} seeds"
    if not row["median"]:
        return agreeing
    return f"median {shorten(row['median'])}, from {shorten(row['low'])} to {shorten(row['high'])}; {agreeing}"


def _origin(origin: dict[str, Any]) -> str:
    said = {name: origin[name] for name in ("rule", "function", "seed")} | {
        "commit": origin["commit"],
        "built": origin["made"],
    }
    return ", ".join(f"{name} {value}" for name, value in said.items() if value not in (None, ""))


def _reference(claim: dict[str, Any]) -> str:
    """The reference run's value, if this folder has none that agrees with the paper."""
    wanted = claim["reference"] and claim["verdict"] in (NOT_BUILT, NEEDS_DATA, *FAILING)
    return f"{shorten(claim['reference'])}, from the project's reference run and not from this folder" if wanted else ""


def _in_full(claim: dict[str, Any]) -> Iterator[str]:
    yield f"{claim['id']}: {claim['description']}"
    absent = claim["verdict"] == MISMATCH and "there is no such value"
    lines = {
        "place": claim["location"],
        "kind": claim["kind"],
        "printed": claim["printed"],
        "computed": shorten(claim["computed"], claim["printed"]) or absent,
        "reference": _reference(claim),
        "verdict": f"none ({claim['verdict']}): {claim['why']}" if claim["why"] else claim["verdict"],
        "right": claim["right"],
        "reason": claim["reason"],
        "needs": claim["verdict"] == NEEDS_DATA and claim["needs"],
        "seeds": claim["replication"] and _replication(claim["replication"]),
        "config": claim["setting"],
        "file": claim["target"] and f"{claim['target']}, row {claim['row'] or 1}, column {claim['column']}",
        "origin": claim["origin"] and _origin(claim["origin"]),
        "build": claim["command"],
    }
    yield from (f"  {name:<10}{text}" for name, text in lines.items() if text)
    yield ""


def _in_brief(claims: list[dict[str, Any]]) -> Iterator[str]:
    width = max(len(claim["id"]) for claim in claims)
    for command in dict.fromkeys(claim["command"] for claim in claims):
        own = [claim for claim in claims if claim["command"] == command]
        source = (
            "reference"
            if any(claim["reference"] for claim in own) and not any(claim["computed"] for claim in own)
            else "computed"
        )
        yield f"{command or 'in the config':<{width + 2}} {'printed':>12} {source:>12}  verdict"
        for claim in own:
            value = shorten(claim[source] or "", claim["printed"])
            yield f"  {claim['id']:<{width}} {claim['printed']:>12} {value:>12}  {claim['verdict']}"
        yield from (f"  No verdict: {why}." for why in dict.fromkeys(claim["why"] for claim in own) if why)
        yield ""


def _counts(found: list[dict[str, Any]]) -> Iterator[str]:
    for owner, kinds in tally(found).items():
        for kind, counts in kinds.items():
            whose = "The paper's" if owner == PAPER else "Our own"
            yield f"{whose} {KINDS[kind]}: " + ", ".join(f"{number} {verdict}" for verdict, number in counts.items())


def run(arguments: Namespace) -> int:
    if not arguments.folder.is_dir():
        raise InputError(f"--folder {arguments.folder} is not a folder")
    claims = read_map(map_files(root()))
    wanted, message, near = look_up(claims, " ".join(arguments.query))
    found = _assess(wanted, claims, arguments.folder)
    if arguments.verdict:
        found = [claim for claim in found if claim["verdict"] == arguments.verdict]
        message = message or f"None of them has the verdict {arguments.verdict}."
    if (
        arguments.check
        and found
        and all(claim["verdict"] in (NOT_BUILT, NEEDS_DATA) for claim in found if claim["target"])
    ):
        advice = "".join([f"; run {claim['command']}" for claim in found if claim["target"]][:1])
        raise InputError(f"there is nothing to check in {arguments.folder / 'results'}{advice}")
    listed = [claim for claim in found if claim["verdict"] in FAILING or not arguments.check]
    if arguments.json:
        answer = {"claims": listed, "suggestions": [claim.id for claim in near], "verdicts": count(found)}
        print(json.dumps(answer | {"counts": tally(found)}, indent=2))
    elif found:
        lines = _in_brief(listed) if len(listed) > MOST_IN_FULL else (line for own in listed for line in _in_full(own))
        print(*lines, *_counts(found), sep="\n")
    else:
        closest = [f"  {claim.id} ({claim.printed}): {claim.description}" for claim in near]
        print(message + " The nearest:" * bool(closest), *closest, sep="\n", file=sys.stderr)
    return FAILED if not found or (arguments.check and listed) else 0
