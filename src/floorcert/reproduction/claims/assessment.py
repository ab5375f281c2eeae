"""The claims as one folder of results bears them out. Only a file that is current gets a verdict."""

from pathlib import Path
from typing import Any

from floorcert.reproduction.claims import verdicts
from floorcert.reproduction.claims.claim import Claim, Rows, read_rows
from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.origins import CURRENT, EDITED, MISSING, NOT_OURS, OTHER_CONFIG, Folder

REPLICATION = "results/replication.csv"
_ORIGIN = ("rule", "function", "seed", "commit", "made", "sha256")


def setting(key: str, changes: reference.Changes) -> str | None:
    """A dotted key's value in the paper's config with `changes`, or None if it has none. A list has spaces between."""
    value: Any = reference.config()
    path = key.split(".")
    for depth, part in enumerate(path, 1):
        try:
            value = value[int(part) if isinstance(value, list) else part]
        except LookupError:
            return None
        if change := changes.get(".".join(path[:depth])):
            value = change[1]
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


class Assessor:
    """It reads each file of `results` once. `claims` is the map, from which it learns the files of each study."""

    def __init__(self, results: Path, claims: list[Claim]) -> None:
        self.folder, self.claims = Folder(results), claims
        self._tables: dict[str, Rows] = {}

    def _rows(self, target: str) -> Rows:
        if target not in self._tables:
            self._tables[target] = read_rows(self.folder.locate(target))
        return self._tables[target]

    def _result(self, claim: Claim) -> dict[str, str]:
        state, why = self.folder.state(claim.target)
        # A number that someone may have typed is not shown as computed.
        tables = {} if state in (MISSING, EDITED, NOT_OURS) else {claim.target: self._rows(claim.target)}
        doubt = {"why": ""} if state in (CURRENT, MISSING) else {"verdict": state, "why": why}
        return verdicts.judge(claim, tables) | doubt

    def _setting(self, claim: Claim, changes: reference.Changes | None) -> dict[str, str]:
        if changes is None:
            targets = (other.target for other in self.claims if other.study == claim.study)
            changes = {key: change for target in targets for key, change in self.folder.changed(target).items()}
        paper, ours = setting(claim.setting, {}), setting(claim.setting, changes)
        outcome = {"computed": ours or "", "verdict": verdicts.verdict(claim, ours), "why": ""}
        if ours != paper:
            outcome |= {"verdict": OTHER_CONFIG, "why": f"{claim.setting} is {ours}, not {paper}"}
        return verdicts.judge(claim, {}) | outcome

    def assess(self, claim: Claim, changes: reference.Changes | None = None) -> dict[str, str]:
        """The claim as from `judge`, with `why` it has no verdict.

        A setting has its value under `changes`, which default to those that its study's files were built under.
        """
        return self._result(claim) if claim.target else self._setting(claim, changes)

    def origin(self, target: str) -> dict[str, Any] | None:
        """The gist of a file's record, unless the file is no longer the one that it describes."""
        if (record := self.folder.origin(target)) is None or self.folder.ownership(target).name != CURRENT:
            return None
        return {name: record[name] for name in _ORIGIN}

    def across_seeds(self) -> dict[str, dict[str, str]]:
        current = self.folder.state(REPLICATION).name == CURRENT
        return {row["id"]: row for row in self._rows(REPLICATION)} if current else {}
