"""Finding a claim's value in its result file, and judging it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from floorcert.reproduction.claims.claim import KINDS, PAPER, Claim, Rows
from floorcert.reproduction.claims.printed import CENSORED, agrees, decimal
from floorcert.reproduction.workflow.origins import EDITED, NOT_OURS, OTHER_CONFIG, STALE

EXACT, HOLDS, AS_SET = "exact", "holds", "as-set"
ERRATUM, NOT_REPRODUCED, MISMATCH = "erratum", "not-reproduced", "mismatch"
NEEDS_DATA, NOT_BUILT = "needs-data", "not-built"

VERDICTS = {
    EXACT: "The number equals the printed one, to the digits printed.",
    HOLDS: "The finding or the bound is borne out.",
    AS_SET: "The config has the printed setting. This is an input, and so no evidence for the paper.",
    ERRATUM: "The printed value is wrong for a known reason, and the result equals the right one.",
    NOT_REPRODUCED: "The printed value does not come out, and we have no right value to put in its place.",
    MISMATCH: "The result disagrees, or its cell is missing, and we know of no reason.",
    EDITED: "No verdict: the file was changed after it was built.",
    STALE: "No verdict: the file's code or inputs have changed since it was built.",
    OTHER_CONFIG: "No verdict: the file was built under other settings than the printed value.",
    NOT_OURS: "No verdict: there is no record that the workflow built the file.",
    NEEDS_DATA: "No verdict: the claim rests on outside data that this run does not have.",
    NOT_BUILT: "No verdict: the file is not built yet.",
}
AGREEING = {"number": EXACT, "finding": HOLDS, "bound": HOLDS, "setting": AS_SET}
FAILING = (MISMATCH, EDITED, STALE, OTHER_CONFIG, NOT_OURS)

Judged = Mapping[str, Any]


def _same(wanted: str, found: str) -> bool:
    number = decimal(wanted)
    return wanted.casefold() == found.casefold() if number is None else number == decimal(found)


def cell(claim: Claim, rows: Rows) -> str | None:
    """The text of the claim's cell, or None unless the table has exactly one such cell."""
    for condition in filter(None, claim.row.split(";")):
        column, wanted = condition.split("=")
        rows = [row for row in rows if column in row and _same(wanted, row[column])]
    return rows[0].get(claim.column) if len(rows) == 1 else None


def verdict(claim: Claim, found: str | None) -> str:
    """A reason without a right value marks a number that is known not to come out reliably."""
    if found is None:
        return MISMATCH
    if claim.right:
        return ERRATUM if agrees(claim.right, found) else MISMATCH
    if agrees(claim.printed, found):
        return AGREEING[claim.kind]
    return NOT_REPRODUCED if claim.reason and decimal(found) is not None else MISMATCH


def judge(claim: Claim, tables: Mapping[str, Rows]) -> dict[str, str]:
    """The claim with its `computed` value and `verdict`. `tables` holds the result files to be trusted, by target."""
    if claim.target not in tables:
        outcome = {"computed": "", "verdict": NEEDS_DATA if claim.needs else NOT_BUILT}
    else:
        found = cell(claim, tables[claim.target])
        outcome = {"computed": "" if found is None else found or CENSORED, "verdict": verdict(claim, found)}
    fields = claim._asdict()
    return {name: fields.pop(name) for name in ("id", "location", "description", "printed")} | outcome | fields


def count(judged: Iterable[Judged]) -> dict[str, int]:
    found = Counter(claim["verdict"] for claim in judged)
    return {name: found[name] for name in VERDICTS if found[name]}


def tally(judged: Iterable[Judged]) -> dict[str, dict[str, dict[str, int]]]:
    """The verdicts of each kind of claim, with the paper's claims apart from ours."""
    whose: dict[str, list[Judged]] = {PAPER: [], "ours": []}
    for claim in judged:
        whose[PAPER if claim["group"] == PAPER else "ours"].append(claim)
    return {
        owner: {kind: counts for kind in KINDS if (counts := count(one for one in own if one["kind"] == kind))}
        for owner, own in whose.items()
        if own
    }
