"""Say which settings differ between two folders of results, which numbers moved, and which of the paper's findings survive.

Each is a results/ folder under any name, or the folder that holds one. They
may have been built by other versions of floorcert.

example:
  floorcert diff paper-seed other-seed

exit status: 0 compared, whether or not they differ, 2 bad input
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabulate import tabulate

from floorcert.cli.verify import causes
from floorcert.reproduction.claims.printed import shorten
from floorcert.reproduction.review.comparison import compare
from floorcert.reproduction.review.verification import open_folder

WIDEST = 44
_FATES = {(True, False): "Lost in B", (False, True): "Only in B", (False, False): "In neither"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="A", help="the folder to compare from")
    parser.add_argument("b", type=Path, metavar="B", help="the folder to compare with it")
    parser.add_argument("--json", action="store_true", help="print JSON, with nothing shortened")


def _either(found: list[Any]) -> str:
    text = " or ".join(map(str, found)) or "not set"
    return text if len(text) <= WIDEST else f"{text[: WIDEST - 3]}..."


def _table(title: str, rows: list[list[str]], *headings: str) -> str:
    return f"\n{title}\n{tabulate(rows, headings, disable_numparse=True)}" if rows else f"\n{title}: none"


def _lines(found: dict[str, Any]) -> Iterator[str]:
    yield "Both folders have {both} files; {a} are only in A, and {b} only in B.".format(**found["files"])
    for side, problems in found["left_out"].items():
        if problems:
            yield from [f"\nLeft out of {side.upper()}", *causes(problems)]
    for key in ("settings", "software"):
        rows = [[entry["name"], _either(entry["a"]), _either(entry["b"])] for entry in found[key]]
        yield _table(f"Differences in {key}", rows, "", "A", "B")
    for title, names in (("Code and data that differ", found["code"]), ("Tables that differ", found["tables"])):
        if names:
            yield f"\n{title}: {', '.join(names[:8])}" + f", and {len(names) - 8} more" * (len(names) > 8)
    rows = [
        [claim["id"], claim["printed"], *(shorten(claim[side]) or "absent" for side in "ab")]
        for claim in found["moved"]
    ]
    yield _table(f"Numbers that moved, of {found['compared']} in both", rows, "", "printed", "A", "B")
    held = [finding["b"] for finding in found["findings"] if finding["a"]]
    if found["findings"]:
        yield f"\nOf the {len(held)} findings of the paper that hold in A and that B has too, {sum(held)} survive in B."
    else:
        yield "\nNo finding of the paper is in both folders. The target `paper` builds them all."
    for finding in found["findings"]:
        if fate := _FATES.get((finding["a"], finding["b"])):
            yield f"  {fate}: {finding['id']} ({finding['description']})"


def run(arguments: Namespace) -> int:
    found = compare(open_folder(arguments.a, any_code=True), open_folder(arguments.b, any_code=True))
    print(json.dumps(found, indent=2) if arguments.json else "\n".join(_lines(found)))
    return 0
