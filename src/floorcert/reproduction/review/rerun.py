"""Computing some of a folder's shards again, from their records, without writing anything."""

import json
import os
import random
import sys
import sysconfig
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert._core.files import load
from floorcert.reproduction.engine.stream_check import check_streams
from floorcert.reproduction.review import values
from floorcert.reproduction.review.verification import DIFFERS, Verification
from floorcert.reproduction.workflow.location import PACKAGE
from floorcert.reproduction.workflow.origins import CURRENT, SHIPPED, Folder
from floorcert.reproduction.workflow.step import compute

SHARD = "engine.tasks:run_shard"


def _installed_code_only() -> None:
    """A stranger's files could name an arm that came with them. Verifying a folder must not run that."""
    libraries = [entry for entry in sys.path if entry.endswith("-packages")]
    allowed = tuple(
        os.path.realpath(path) + os.sep for path in (str(PACKAGE), sysconfig.get_path("stdlib"), *libraries)
    )

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        opens_code = event == "open" and isinstance(arguments[0], str) and arguments[0].endswith((".py", ".pyc"))
        if opens_code and not os.path.realpath(arguments[0]).startswith(allowed):
            raise InputError(f"it asks for {arguments[0]}, which its record does not list")

    sys.addaudithook(check)


def _fault(results: Path, target: str) -> str:
    folder = Folder(results)
    origin = folder.origin(target) or {}
    files = {
        name: str(folder.locate(paths)) if isinstance(paths, str) else [str(folder.locate(path)) for path in paths]
        for name, paths in origin["arguments"].items()
    }
    try:
        again = compute(SHARD, origin["wildcards"], origin["settings"], files)
        agrees = values.same(json.dumps(again), json.dumps(load(folder.locate(target))))
    except Exception as error:  # whatever is wrong with a stranger's files, the shard is not confirmed
        return f"{target} cannot be computed again: {error}"
    return "" if agrees else f"{target} has other values when it is computed again"


def rerun(folder: Folder, count: int, found: Verification) -> None:
    """The shards are chosen by the system's randomness, so that whoever made the folder cannot know which."""
    shards = [
        target
        for target in folder.targets()
        if (origin := folder.origin(target))
        and origin["function"] == SHARD
        and all(name.startswith(SHIPPED) for name in origin["code"])
        and all(folder.ownership(name).name == CURRENT for name in (target, *origin["inputs"]))
    ]
    if not shards:
        if found.problems:
            return
        raise InputError(f"{folder.results} has no shards of floorcert's own arms to compute again")
    check_streams()
    found.rerun = sorted(random.SystemRandom().sample(shards, min(count, len(shards))))
    with ProcessPoolExecutor(min(len(found.rerun), os.cpu_count() or 1), initializer=_installed_code_only) as pool:
        for target, fault in zip(found.rerun, pool.map(_fault, repeat(folder.results), found.rerun), strict=True):
            if fault:
                found.fail(target, DIFFERS, fault)
