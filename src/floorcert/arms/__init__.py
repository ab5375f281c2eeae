"""The methods under audit, one file each. A config's `arms` lists names of modules here, and paths of users' own files.

A file defines `decide(counts, setting)`, which returns for each replication an index into the lattice, or REFUSED. One that
works on rows defines `choose_threshold` instead (docs/compare.md). `NAME` is what readers see. Only a file that sets
`KNOWS_WEIGHTS = True` finds the true weights in its setting.
"""

import ast
from collections.abc import Iterable
from pathlib import Path

_FOLDER = Path(__file__).parent


def built_in() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("[!_]*.py"))


def is_file(entry: str) -> bool:
    return entry.endswith(".py")


def name_of(entry: str) -> str:
    """What stands for an arm in tables: a built-in name, or the stem of a file."""
    return Path(entry).stem if is_file(entry) else entry


def display_name(entry: str) -> str:
    """The text that an arm's file assigns to NAME, or else its name in tables. The file is read, and not run."""
    path = Path(entry) if is_file(entry) else _FOLDER / f"{entry}.py"
    for statement in ast.parse(path.read_bytes(), path).body:
        match statement:
            case ast.Assign([ast.Name("NAME")], ast.Constant(str(name))):
                return name
            case ast.AnnAssign(ast.Name("NAME"), _, ast.Constant(str(name))):
                return name
    return name_of(entry)


def display_names(entries: Iterable[str]) -> dict[str, str]:
    return {name_of(entry): display_name(entry) for entry in entries}
