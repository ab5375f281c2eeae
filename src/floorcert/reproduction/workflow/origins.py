"""Reading the record that each result has of its origin. It needs only the standard library, so that lookups are quick.

The record of `results/x` is `results/origins/x.json`. docs/verifying.md lists its fields.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.location import PACKAGE, root

CURRENT, EDITED, STALE, OTHER_CONFIG = "current", "edited", "stale", "other-config"
NOT_OURS, MISSING = "not-ours", "missing"
RESULTS, RECORDS, SET_ASIDE = "results/", "origins", "set-aside"
SHIPPED = ("floorcert:", "workflow:")
FORMAT = 1
_FIELDS = {
    **dict.fromkeys(["sha256", "rule", "function", "commit", "config"], str),
    **dict.fromkeys(["wildcards", "settings", "arguments", "inputs", "sources", "code", "versions", "changed"], dict),
}

Origin = dict[str, Any]


class State(NamedTuple):
    name: str
    why: str = ""


def sha256(path: Path) -> str | None:
    """The digest of a file, or None if there is no such file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return None


def portable(path: str) -> str:
    """A name for a file that stays the same when the checkout, the installation or the working folder moves."""
    if not os.path.isabs(path):  # noqa: PTH117  (pathlib would slow a run over many seeds)
        return path
    shipped = [(root() / name, f"workflow:{name}/") for name in ("config", "resources", "scripts", "workflow")]
    for base, prefix in [*shipped, (PACKAGE, "floorcert:"), (Path.cwd(), "./")]:
        if path.startswith(f"{base}/"):
            return prefix + path.removeprefix(f"{base}/")
    return path


def recipe(origin: Origin) -> str:
    """A digest of what a job was asked to do, whatever its code and the contents of its inputs."""
    asked = [origin[key] for key in ("function", "wildcards", "settings", "arguments")]
    return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:16]


class Folder:
    """A folder of results, under whatever name. A target is a file in it, named as the rules do: `results/table4.csv`.

    It remembers what it has read, so make a new one after files change. With `any_code`, a result is not stale merely
    because this installation's code or data differs from what made it.
    """

    def __init__(self, results: Path = Path(RESULTS), any_code: bool = False) -> None:
        self.results, self.any_code = results, any_code
        self._digests: dict[str, str | None] = {}
        self._origins: dict[str, Origin | None] = {}
        self._faults: dict[str, str] = {}
        self._changes: dict[str, reference.Changes] = {}

    def locate(self, name: str) -> Path:
        """The file behind a target, or behind a name that `portable` gave."""
        for prefix, base in ((RESULTS, self.results), ("floorcert:", PACKAGE), ("workflow:", root())):
            if name.startswith(prefix):
                return base / name.removeprefix(prefix)
        return self.results.parent / name

    def record(self, target: str) -> Path:
        return self.results / RECORDS / f"{target.removeprefix(RESULTS)}.json"

    def config(self, digest: str) -> Path:
        """Where the whole config of a run is kept, which its records name by the start of its SHA-256."""
        return self.results / RECORDS / f"config-{digest}.json"

    def targets(self) -> list[str]:
        """Every target that has a record."""
        records = self.results / RECORDS
        found = (path.relative_to(records).as_posix() for path in records.rglob("[!.]*.json") if path.is_file())
        return sorted(RESULTS + name.removesuffix(".json") for name in found if not name.startswith("config-"))

    def digest(self, name: str) -> str | None:
        if name not in self._digests:
            self._digests[name] = sha256(self.locate(name))
        return self._digests[name]

    def origin(self, target: str) -> Origin | None:
        """The record of a target, or None if it has none that can be read."""
        if target not in self._origins:
            try:
                origin = json.loads(self.record(target).read_bytes()) if target.startswith(RESULTS) else {}
                whole = origin["format"] == FORMAT and all(type(origin[key]) is kind for key, kind in _FIELDS.items())
                self._origins[target] = origin if whole else None
            except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
                self._origins[target] = None
        return self._origins[target]

    def ownership(self, target: str) -> State:
        """Whether a file is there, with the bytes that the workflow wrote."""
        origin = self.origin(target)
        if origin and self.digest(target) == origin["sha256"]:
            return State(CURRENT)
        if not os.path.lexists(self.locate(target)):
            return State(MISSING, f"{target} is missing")
        if origin is None:
            return State(NOT_OURS, f"{target} has no record of its origin")
        return State(EDITED, f"{target} was edited or damaged after it was built")

    def outdated(self, origin: Origin) -> str:
        """Which of a job's code and inputs is no longer what it was.

        A result that is gone counts as its record says. A user's own code or data need not have come with the folder.
        """
        for name, digest in () if self.any_code else (origin["code"] | origin["sources"]).items():
            found = self.digest(name)
            if (found or name.startswith(SHIPPED)) and not (found and digest and found.startswith(digest)):
                return f"{name} has changed"
        for name, digest in origin["inputs"].items():
            if (made := self.origin(name)) is None:
                return f"{name} has no record of its origin"
            if made["sha256"] != digest:
                return f"{name} has changed"
        return ""

    def _fault(self, target: str) -> str:
        """What is wrong anywhere in the chain that led to a target."""
        if target not in self._faults:
            self._faults[target] = ""  # damaged records could form a cycle
            state, origin = self.ownership(target), self.origin(target)
            if state.name in (EDITED, NOT_OURS) or origin is None:
                self._faults[target] = state.why
            else:
                earlier = filter(None, map(self._fault, origin["inputs"]))
                self._faults[target] = self.outdated(origin) or next(earlier, "")
        return self._faults[target]

    def changed(self, target: str) -> reference.Changes:
        """How the config differed from the paper's, in any job behind a target that the reference run did not have."""
        if target not in self._changes:
            changes = self._changes[target] = {}
            if origin := self.origin(target):
                for name in origin["inputs"]:
                    changes |= self.changed(name)
                if origin["changed"] and recipe(origin) not in reference.recipes():
                    changes |= origin["changed"]
        return self._changes[target]

    def state(self, target: str) -> State:
        """Whether a target can be trusted as a result of this code under the paper's config, and if not, why."""
        if (own := self.ownership(target)).name != CURRENT:
            return own
        if fault := self._fault(target):
            return State(STALE, fault)
        if changes := self.changed(target):
            return State(OTHER_CONFIG, reference.describe(changes))
        return own
