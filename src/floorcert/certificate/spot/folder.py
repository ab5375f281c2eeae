"""A spot check's state on disk. `check.json` is replaced in one step, after the pool that it names has been written."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from filelock import BaseFileLock, FileLock

from floorcert._core import files
from floorcert._core.errors import InputError
from floorcert.certificate.spot.ledger import Entry
from floorcert.certificate.spot.stages import Stage

if TYPE_CHECKING:
    from floorcert.certificate.spot.check import SpotCheck

FORMAT = "floorcert-spot-check/1"
STATE, LOCK = "check.json", ".lock"
# What only ever grows, so that a later state of a check starts with each of these lists.
HISTORY = ("sizes", "stages", "asked", "labels")
Check = TypeVar("Check", bound="SpotCheck")


def locked(folder: Path) -> BaseFileLock:
    """Whoever changes a check holds this, and others wait their turn. The system frees it if its holder is killed."""
    return FileLock(folder.resolve() / LOCK, is_singleton=True)


def _checksum(state: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


def _pool_digest(pool: np.ndarray) -> str:
    return hashlib.sha256(pool.data).hexdigest()


def _pool(check: "SpotCheck") -> np.ndarray:
    """The scores, the hints and the labels bought before, with NaN where there are none."""
    search = check.search
    pool = np.full((3, len(search.scores)), np.nan, "<f8")
    for row, column in zip(pool, (check.sign * search.scores, search.hints, check.bought), strict=True):
        if column is not None:
            row[: len(column)] = column
    return pool[: 3 if check.bought is not None else 1 if search.hints is None else 2]


def read(folder: Path) -> dict[str, Any]:
    path = folder / STATE
    if not path.is_file():
        raise InputError(f"{folder} holds no spot check, since it has no {STATE}")
    try:
        state = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from None
    if state.get("format") != FORMAT:
        raise InputError(f"{path} has the format {state.get('format')!r}, and this floorcert reads {FORMAT!r}")
    if state.pop("checksum", None) != _checksum(state):
        raise InputError(
            f"{path} was edited or damaged. Restore it, and hand in any change of a label as a correction."
        )
    return state


def check_free(folder: Path) -> None:
    if (folder / STATE).exists():
        raise InputError(
            f"{folder} holds a spot check already. Go on with that one: starting again would lose its labels, and add "
            "to the chance of a wrong certificate."
        )
    if folder.is_file() or any(not own.match("pool-*") for own in folder.glob("[!.]*")):
        raise InputError(f"{folder} exists and is not an empty folder. Give the check a folder of its own.")


def save(check: "SpotCheck", folder: Path) -> None:
    pool = _pool(check)
    options = {name: getattr(check.promise, name) for name in ("alpha", "beta", "delta")}
    options |= {name: getattr(check, name) for name in ("scope", "seed", "lower_is_better")}
    state = {
        "format": FORMAT,
        "options": options | {"budget": check.first_budget},
        "budget": check.budget,
        "pool": _pool_digest(pool),
        "command": check.command,
        "sizes": check.sizes,
        "stages": list(map(asdict, check.search.stream.stages)),
        "asked": list(check.asked),
        "labels": [entry._asdict() for entry in check.search.ledger.entries],
    }
    state = json.loads(json.dumps(state))
    if not (folder / STATE).exists():
        check_free(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        old = read(folder) if (folder / STATE).exists() else None
        if old and (
            old["options"] != state["options"] or any(state[key][: len(old[key])] != old[key] for key in HISTORY)
        ):
            raise InputError(
                f"{folder} holds another check, or labels that this one lacks. Load it, and add your labels to that."
            )
        if old and old["sizes"] == state["sizes"] and old["pool"] != state["pool"]:
            raise InputError(f"{folder} holds a check of another pool")
        if not old or old["pool"] != state["pool"]:
            with files.atomic(folder / f"pool-{pool.shape[1]}.npy") as scratch:
                np.save(scratch, pool)
        files.save(state | {"checksum": _checksum(state)}, folder / STATE)


def load(kind: type[Check], folder: Path) -> Check:
    state = read(folder)
    first, path = state["sizes"][0], folder / f"pool-{state['sizes'][-1]}.npy"
    try:
        pool = np.load(path)
    except (ValueError, EOFError):
        pool = np.empty(0)
    if _pool_digest(pool) != state["pool"]:
        raise InputError(f"{path} is damaged, or is not the pool of this check")
    hints = pool[1] if len(pool) > 1 and not np.isnan(pool[1, 0]) else None
    check = kind(
        scores=pool[0, :first],
        hints=None if hints is None else hints[:first],
        after_certify=pool[2, :first] if len(pool) > 2 else None,
        **state["options"],
    )
    for more in map(slice, state["sizes"], state["sizes"][1:]):
        check.extend(pool[0, more], None if hints is None else hints[more])
    for stage in state["stages"][len(check.search.stream.stages) :]:
        check.search.follow(Stage(**stage))
    check.budget, check.asked, check.command = state["budget"], dict.fromkeys(state["asked"]), state["command"]
    check.enter([Entry(**entry) for entry in state["labels"]])
    return check
