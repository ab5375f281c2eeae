"""The users' own files that a config names: arms, worlds and studies."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert.arms import built_in, is_file, name_of
from floorcert.reproduction.engine import own_files
from floorcert.worlds import families

Config = dict[str, Any]
ARM_LISTS = ("arms", "own_arms")


def locate(given: str, folders: Sequence[Path] = ()) -> str:
    """A file in the first of some folders that has it, or else in the working folder.

    Its path is given from the working folder, so that the two can move together.
    """
    tried = list(dict.fromkeys(folder / Path(given).expanduser() for folder in [*folders, Path.cwd()]))
    if not (path := next(filter(Path.is_file, tried), None)):
        raise InputError(f"there is no file {' or '.join(map(str, tried))}")
    with own_files.blamed(str(path)):
        ast.parse(path.read_bytes(), path.resolve())
    return os.path.relpath(path.resolve())


def add_arm(files: dict[str, str], path: str) -> str:
    """Enter a file under its name in tables, which no other arm may have."""
    name = name_of(path)
    if not re.fullmatch(r"[^\W\d][\w-]*", name):
        raise InputError(f"{path}: an arm's file has a name of letters, digits, _ and -, which begins with a letter")
    if name in built_in() or files.setdefault(name, path) != path:
        raise InputError(f"{path}: the name {name!r} is that of {files.get(name, 'a built-in arm')}. Rename the file.")
    return path


def _blocks(block: Config) -> Iterator[Config]:
    yield block
    for value in block.values():
        if isinstance(value, dict):
            yield from _blocks(value)


def _world(spec: Config, folders: Sequence[Path]) -> Config:
    """The world that a file's function returns, as the family `table`."""
    parameters = dict(spec)
    path = locate(parameters.pop("family"), folders)
    module = own_files.load(path)
    with own_files.blamed(path):
        made = {"family": "table"} | {
            key: np.asarray(value).tolist() for key, value in module.world(**parameters).items()
        }
        families.check(made)
    return made


def resolve(config: Config, folders: Sequence[Path]) -> dict[str, str]:
    """Rewrite the config's paths, and replace each world's file by its world. Returns the arms' files by name."""
    files: dict[str, str] = {}
    for block in _blocks(config):
        for key in ARM_LISTS:
            if isinstance(block.get(key), list):
                entries = (add_arm(files, locate(entry, folders)) if is_file(entry) else entry for entry in block[key])
                block[key] = list(dict.fromkeys(entries))
    for study in config["studies"].values():
        study["design"] = locate(study["design"], folders)
    for name, spec in config["worlds"].items():
        if spec["family"].endswith(".py"):
            config["worlds"][name] = _world(spec, folders)
    return files
