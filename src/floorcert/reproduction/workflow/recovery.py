"""Clearing what a fault left behind, so that the same command can finish the run."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import IO

from floorcert._core.errors import InputError
from floorcert._core.files import SCRATCH_PREFIX, atomic, unpack

RESULTS, LOGS, STATE = Path("results"), Path("logs"), Path(".snakemake")
CHECKED = STATE / "floorcert.checked"


def enter() -> IO[str]:
    """Mark this folder as in use while the returned file is open. If no other run is alive, clear up after killed ones.

    Snakemake's locks are plain files, which outlive a killed run. The system releases a `flock` however its process ends.
    """
    STATE.mkdir(exist_ok=True)
    presence = (STATE / "floorcert.running").open("a+")
    # Another run is alive, or the file system has no `flock` and we cannot tell. Either way Snakemake's locks must stand.
    with suppress(OSError):
        fcntl.flock(presence, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(STATE / "locks", ignore_errors=True)
        for scratch in chain(RESULTS.rglob(f"{SCRATCH_PREFIX}*"), STATE.glob(f"{SCRATCH_PREFIX}*")):
            scratch.unlink()
    with suppress(OSError):
        fcntl.flock(presence, fcntl.LOCK_SH)
    return presence


def _last_check() -> float:
    """When the latest run started, by the file system's clock."""
    return CHECKED.stat().st_mtime if CHECKED.exists() else 0


def _work_files() -> Iterator[Path]:
    for folder in chain(*map(RESULTS.glob, ("work", "seeds/*/work", "shield/work", "scoring/*/work"))):
        yield from folder.rglob("[!.]*.json.gz")


def discard_damaged() -> list[str]:
    """Delete the work files that fail their checksum, so that they are made again, and say what was wrong with each.

    Only files changed since the last check are read, so that a run over hundreds of seeds still starts quickly.
    """
    since, problems = _last_check(), []
    with atomic(CHECKED) as stamp:
        stamp.touch()
        for path in _work_files():
            try:
                if path.stat().st_ctime >= since:
                    unpack(path)
            except FileNotFoundError:  # another run is making it again
                pass
            except InputError as error:
                path.unlink(missing_ok=True)
                problems.append(str(error))
    return problems


def failures() -> Iterator[str]:
    """Each log of this run that does not end as scripts/step.py does on success."""
    since = _last_check()
    for log in sorted(LOGS.rglob("*.log")):
        if log.stat().st_mtime >= since:
            text = log.read_text(errors="replace").strip()
            if not text.rpartition("\n")[-1].startswith("finished in"):
                yield f"{log}: {text or 'the job left no message; it may have been killed, or the disk may be full'}"


def check_all_next_time() -> None:
    """After a failed run: a disk can damage a file without changing its times."""
    CHECKED.unlink(missing_ok=True)
