"""Checking a folder against its own records and against the reference run, and making the record of that run."""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert.reproduction.claims.claim import read_rows
from floorcert.reproduction.review import values
from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.origins import (
    CURRENT,
    EDITED,
    NOT_OURS,
    OTHER_CONFIG,
    RECORDS,
    RESULTS,
    SET_ASIDE,
    Folder,
    Origin,
    recipe,
    sha256,
)
from floorcert.reproduction.workflow.progress import kind

DIFFERS = "differs"
FINDINGS, REPLICATION = "results/findings.csv", "results/replication.csv"


@dataclass
class Verification:
    """`problems` has the `file`, `state` and `why` of each fault. `unrecorded` are other files, which count for nothing."""

    files: int = 0
    problems: list[dict[str, str]] = field(default_factory=list)
    unrecorded: list[str] = field(default_factory=list)
    other_config: int = 0
    changed: reference.Changes = field(default_factory=dict)
    same_bytes: int = 0
    same_values: int = 0
    claims: int = 0
    rerun: list[str] = field(default_factory=list)

    def fail(self, target: str, state: str, why: str) -> None:
        self.problems.append({"file": target, "state": state, "why": why})


def open_folder(path: Path, any_code: bool = False) -> Folder:
    """The results at a path, which is either their folder or the one that holds `results/`."""
    if not path.is_dir():
        raise InputError(f"{path} is not a folder" + "; unpack it first" * (path.suffix == ".zip"))
    return Folder(path / RESULTS if (path / RESULTS).is_dir() else path.resolve(), any_code)


def nothing_built(folder: Folder) -> InputError:
    return InputError(
        f"{folder.results} holds no results with a record of their origin; build them with `floorcert reproduce`"
    )


def _present(folder: Folder) -> Iterator[str]:
    for top in sorted(folder.results.iterdir()):
        if top.name not in (RECORDS, SET_ASIDE, "README.md"):
            for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
                if path.is_file() and not path.name.startswith("."):
                    yield RESULTS + path.relative_to(folder.results).as_posix()


def _origins(folder: Folder) -> dict[str, Origin]:
    return {target: origin for target in folder.targets() if (origin := folder.origin(target))}


def has_config(folder: Folder, digest: str) -> bool:
    return (sha256(folder.config(digest)) or "")[:16] == digest


def against_records(folder: Folder) -> Verification:
    found, origins = Verification(), _origins(folder)
    for target in origins:
        state = folder.state(target)
        found.files += 1
        if state.name == OTHER_CONFIG:
            found.other_config += 1
            found.changed |= folder.changed(target)
        elif state.name != CURRENT:
            found.fail(target, *state)
    for digest in sorted({origin["config"] for origin in origins.values()}):
        if not has_config(folder, digest):
            name = f"{RESULTS}{RECORDS}/{folder.config(digest).name}"
            found.fail(name, EDITED, f"{name}, the config of a run, is missing or was edited")
    expected = {*folder.targets(), *reference.read().get("outputs", ()), *(claim.target for claim in values.claims())}
    for target in _present(folder):
        if target in expected and target not in origins:
            found.fail(target, NOT_OURS, folder.state(target).why)
        elif target not in origins:
            found.unrecorded.append(target)
    if not (found.files or found.problems):
        raise nothing_built(folder)
    return found


def against_reference(folder: Folder, found: Verification) -> None:
    """Compare each sound table and claim that was built as in the reference run."""

    def comparable(target: str) -> bool:
        origin = folder.origin(target)
        if origin is None or folder.state(target).name != CURRENT:
            return False
        return not origin["sources"] or recipe(origin) in reference.recipes()  # it may have had other outside data

    for target, known in reference.read().get("tables", {}).items():
        if not comparable(target):
            continue
        if folder.digest(target) == known["sha256"]:
            found.same_bytes += 1
        elif "frame" not in known:
            continue
        elif values.matches(folder.locate(target).read_text(encoding="utf-8"), known):
            found.same_values += 1
        else:
            found.fail(target, DIFFERS, f"{target} has other values than in the reference run")
    computed = values.judged(folder)
    for claim in values.claims():
        if claim.id in reference.values() and comparable(claim.target) and not values.unstable(claim):
            found.claims += 1
            value, known = computed[claim.id]["computed"], reference.values()[claim.id]
            if not values.same(value, known):
                found.fail(
                    claim.target, DIFFERS, f"{claim.id} is {value or 'absent'}, and {known} in the reference run"
                )


def as_reference(folder: Folder, config: dict[str, Any]) -> dict[str, Any]:
    """The contents of `resources/reference.json`, if a folder is the reference run."""
    origins, seconds = _origins(folder), defaultdict(list)
    for origin in origins.values():
        seconds[kind(origin["rule"], origin["wildcards"])].append(origin["seconds"])
    origins = {target: origin for target, origin in origins.items() if not target.startswith("results/seeds/")}
    outputs = [target for target in origins if "/work/" not in target]
    shaky = {claim.target for claim in values.claims() if values.unstable(claim)} | {REPLICATION}
    tables = {
        target: {"sha256": origins[target]["sha256"]}
        | ({} if target in shaky else values.fingerprint(folder.locate(target).read_text(encoding="utf-8")))
        for target in outputs
        # Verdicts and pages speak of the run itself, such as its commit, and of this very record.
        if target.endswith((".csv", ".md", ".tex"))
        and not origins[target]["function"].startswith(("claims.", "report."))
    }
    return {
        "commit": sorted(
            {origin["commit"].removesuffix("-dirty") for origin in origins.values()}
        ),  # it edits this file
        "versions": {name: version for origin in origins.values() for name, version in origin["versions"].items()},
        "config": config,
        "values": {name: claim["computed"] for name, claim in values.judged(folder).items() if claim["computed"]},
        "findings": read_rows(folder.locate(FINDINGS)) if FINDINGS in origins else [],
        "tables": tables,
        "outputs": outputs,
        "recipes": sorted(set(map(recipe, origins.values()))),
        "seconds": {name: round(statistics.mean(times), 1) for name, times in sorted(seconds.items())},
    }
