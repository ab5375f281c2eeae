"""Clearing the way for a job, and clearing up after a killed run, without losing a file that is not the workflow's."""

import fcntl
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from floorcert._core.files import SCRATCH_PREFIX
from floorcert.reproduction.workflow.origins import EDITED, NOT_OURS, RESULTS, SET_ASIDE, Folder

SHELVES, LOCKS = Path(RESULTS, SET_ASIDE), Path(".snakemake", "locks")
# How each of our logs and locks begins.
MARK = b"# floorcert"


@cache
def _shelf() -> Path:
    return SHELVES / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"


def _set_aside(path: Path, why: str) -> str:
    kept = _shelf() / path.relative_to(path.anchor)
    while os.path.lexists(kept):
        kept = kept.with_name(f"{kept.name}~")
    kept.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, kept)
    return f"{why}. It is kept as {kept}"


def _marked(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MARK)) == MARK


def clear(target: str) -> str:
    """Delete a result and its record. A file that is not as the workflow wrote it is moved instead, and this says where."""
    folder = Folder()
    state = folder.ownership(target)
    notice = _set_aside(Path(target), state.why) if state.name in (EDITED, NOT_OURS) else ""
    Path(target).unlink(missing_ok=True)
    folder.record(target).unlink(missing_ok=True)
    return notice


def clear_log(name: str) -> str:
    path = Path(name)
    if path.exists() and not (path.is_file() and (_marked(path) or not path.stat().st_size)):
        return _set_aside(path, f"{name} is not a log of this workflow")
    path.unlink(missing_ok=True)
    return ""


def clear_killed_runs() -> None:
    """Delete the locks of our runs that have died, and if no other run is alive, the files that they half wrote."""
    locks, dead = list(LOCKS.glob("*.lock")), 0
    for path in locks:
        # The run is alive, or the file system has no `flock` and we cannot tell. Either way its lock must stand.
        with suppress(OSError), path.open("rb+") as lock:
            if lock.read(len(MARK)) == MARK:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink()
                dead += 1
    if dead == len(locks) > 0:
        for scratch in Path(RESULTS).rglob(f"{SCRATCH_PREFIX}*"):
            scratch.unlink(missing_ok=True)


@contextmanager
def locking(kind: str, files: Iterable[str]) -> Iterator[None]:
    """Lock a run's `input` or `output` files, in the form that Snakemake reads.

    Snakemake's own locks outlive a killed run, and a run that ends deletes those of all others. Ours are held by `flock`,
    which the system releases however a process ends, and each run deletes only its own.
    """
    path = LOCKS / f"{int.from_bytes(os.urandom(8))}.{kind}.lock"
    LOCKS.mkdir(parents=True, exist_ok=True)
    with path.open("xb", buffering=0) as lock:
        try:
            with suppress(OSError):
                fcntl.flock(lock, fcntl.LOCK_EX)
            lock.write(b"\n".join([MARK + f" {path.name}".encode(), *map(os.fsencode, files), b""]))
            yield
        finally:
            path.unlink(missing_ok=True)
