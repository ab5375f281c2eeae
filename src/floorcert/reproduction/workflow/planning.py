"""Deciding from the records, and never from times, which jobs must run again. A job here is one of Snakemake's."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.origins import EDITED, NOT_OURS, Folder, Origin, portable, recipe
from floorcert.reproduction.workflow.recording import request
from floorcert.reproduction.workflow.recovery import SHELVES


def pinned(environment: Path) -> dict[str, str]:
    """The versions in a conda environment's file, by the names that records use."""
    pins = re.findall(r"- ([\w.-]+)==?([\w.]+)", environment.read_text(encoding="utf-8"))
    return {name.replace("-", "_"): version for name, version in pins}


def _difference(folder: Folder, origin: Origin, job: Any, versions: Mapping[str, str]) -> str:
    call = json.loads(job.params.call)
    asked = request(job.params.function, call, json.loads(job.params.settings))
    if json.dumps(asked["settings"]) != json.dumps(origin["settings"]):
        return "the settings have changed"
    if recipe(asked) != recipe(origin) or set(map(portable, call["inputs"])) != {*origin["inputs"], *origin["sources"]}:
        return "the rule's function or list of inputs has changed"
    for name, version in origin["versions"].items():
        if name != "floorcert" and versions.get(name) != version:  # our own code is compared by content
            return f"{name} was {version} and is {versions.get(name, 'not installed')}"
    if origin["changed"] and not call["changed"] and recipe(origin) not in reference.recipes():
        return "the record is of a run under another config"
    gone = (f"{name} has changed" for name in origin["code"] if not folder.digest(name))
    return folder.outdated(origin) or next(gone, "")


def reason(folder: Folder, job: Any, versions: Mapping[str, str]) -> str:
    """Why a job's outputs cannot stand, if they cannot.

    A missing output is no reason: Snakemake makes it if it is needed, and until then its record vouches for later results.
    """
    for target in job.output:
        state, origin = folder.ownership(target), folder.origin(target)
        if state.name in (EDITED, NOT_OURS):
            why = state.why if state.name == EDITED else "there is no record of origin"
            return f"{why}, so what is there goes to {SHELVES}/"
        if origin and (difference := _difference(folder, origin, job, versions)):
            return difference
    return ""


def summary(reasons: Iterable[tuple[str, str]], most: int = 5) -> Iterator[str]:
    """A few lines on why some targets are built again."""
    targets: dict[str, list[str]] = {}
    for target, why in reasons:
        targets.setdefault(why, []).append(target)
    for why, (first, *others) in sorted(targets.items(), key=lambda item: len(item[1][0]))[:most]:
        yield f"To rebuild {first}{f' and {len(others)} more' * bool(others)}: {why}"
    if len(targets) > most:
        yield f"There are {len(targets) - most} more such reasons."
