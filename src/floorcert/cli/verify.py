"""Check a folder of results against its own records, and against the reference run.

It computes nothing again unless you ask, and it never writes. FOLDER is a
results/ folder under any name, or the folder that holds one.

examples:
  floorcert verify
  floorcert verify their-results --rerun 3

exit status: 0 verified, 1 a file is missing, edited, stale, foreign or different, 2 bad input
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from floorcert._core.errors import InputError
from floorcert.reproduction.review.verification import Verification, against_records, against_reference, open_folder
from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.origins import STALE

FAILED, MOST_CAUSES = 1, 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="FOLDER", help="default: this one")
    parser.add_argument("--rerun", type=int, default=0, metavar="N", help="also compute N random shards again")
    parser.add_argument("--json", action="store_true", help="print JSON, with every problem")


def causes(problems: list[dict[str, str]]) -> Iterator[str]:
    """A line for each cause, with the number of results that it makes stale."""
    stale: dict[str, list[str]] = {}
    for problem in sorted(problems, key=lambda problem: problem["state"] == STALE):
        stale.setdefault(problem["why"], []).extend([problem["file"]] * (problem["state"] == STALE))
    for why, files in list(stale.items())[:MOST_CAUSES]:
        more = f" and {len(files) - 1} more" * (len(files) > 1)
        yield f"  {why}" + (f"; stale: {files[0]}{more}" if files else "")
    if len(stale) > MOST_CAUSES:
        yield f"  and {len(stale) - MOST_CAUSES} more, which --json lists"


def _lines(found: Verification) -> Iterator[str]:
    yield f"records    {found.files} files checked"
    if found.same_bytes or found.same_values or found.claims:
        yield (
            f"reference  {found.same_bytes} tables have the same bytes and {found.same_values} more the same values; "
            f"{found.claims} claims compared"
        )
    else:
        yield "reference  nothing here can be compared with it"
    if found.other_config:
        yield f"config     {found.other_config} files are not the paper's: {reference.describe(found.changed)}"
    if found.rerun:
        yield f"rerun      {', '.join(found.rerun)}"
    if found.unrecorded:
        yield f"ignored    {len(found.unrecorded)} files that the workflow did not write, such as {found.unrecorded[0]}"
    if found.problems:
        yield from ["NOT VERIFIED", *causes(found.problems)]
    else:
        yield "Verified" + ", as results under another config than the paper's" * bool(found.other_config) + "."


def run(arguments: Namespace) -> int:
    if arguments.rerun < 0:
        raise InputError(f"--rerun is {arguments.rerun}, which is not a number of shards")
    folder = open_folder(arguments.folder)
    found = against_records(folder)
    against_reference(folder, found)
    if arguments.rerun:
        from floorcert.reproduction.review.rerun import rerun

        rerun(folder, arguments.rerun, found)
    answer = {"verified": not found.problems} | asdict(found)
    print(json.dumps(answer, indent=2) if arguments.json else "\n".join(_lines(found)))
    return FAILED if found.problems else 0
