"""A claim, and the files that list them."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

Rows = list[dict[str, str]]
PAPER = "paper"
FINDING = "finding."  # starts the id of each of the paper's main findings
# Each kind of claim, and what several of them are called.
KINDS = {"number": "numbers", "finding": "findings", "bound": "bounds", "setting": "settings"}


class Claim(NamedTuple):
    """One row of the map (see resources/claims/README.md). `group` is the name of its file: `paper`, or a named target."""

    id: str
    kind: str
    location: str
    description: str
    printed: str
    group: str
    study: str
    target: str = ""
    row: str = ""
    column: str = ""
    setting: str = ""
    right: str = ""
    reason: str = ""
    needs: str = ""


def read_rows(path: Path) -> Rows:
    """A CSV file that this project wrote, as text. A damaged file gives rows that no claim agrees with."""
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return list(csv.DictReader(file, restval=""))


def map_files(root: Path) -> list[Path]:
    """The files of the map in the workflow's folder, the paper's first."""
    return sorted((root / "resources" / "claims").glob("*.csv"), key=lambda path: (path.stem != PAPER, path.stem))


def read_map(paths: Iterable[Path]) -> list[Claim]:
    return [Claim(**{"group": path.stem, "study": path.stem} | row) for path in paths for row in read_rows(path)]
