"""Finding a claim's value in its result file, and judging it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from floorcert.reproduction.claims.claim import Claim, Rows
from floorcert.reproduction.claims.printed import CENSORED, agrees, decimal

EXACT, ERRATUM, NEEDS_DATA, MISMATCH, NOT_BUILT = "exact", "erratum", "needs-data", "mismatch", "not-built"
VERDICTS = (EXACT, ERRATUM, NEEDS_DATA, MISMATCH, NOT_BUILT)


def _same(wanted: str, found: str) -> bool:
    number = decimal(wanted)
    return wanted.casefold() == found.casefold() if number is None else number == decimal(found)


def cell(claim: Claim, rows: Rows) -> str | None:
    """The text of the claim's cell, or None unless the table has exactly one such cell."""
    for condition in filter(None, claim.row.split(";")):
        column, _, wanted = condition.partition("=")
        rows = [row for row in rows if _same(wanted.strip(), row.get(column.strip(), ""))]
    return rows[0].get(claim.column) if len(rows) == 1 else None


def judge(claim: Claim, tables: Mapping[str, Rows]) -> dict[str, str]:
    """The claim with its `computed` value and `verdict`. `tables` holds the result files that exist, by target."""
    if claim.target not in tables:
        computed, verdict = "", NEEDS_DATA if claim.needs else NOT_BUILT
    elif (found := cell(claim, tables[claim.target])) is None:
        computed, verdict = "", MISMATCH
    else:
        computed = found or CENSORED
        verdict = MISMATCH if not agrees(claim.right or claim.printed, found) else ERRATUM if claim.right else EXACT
    fields = claim._asdict()
    stated = {name: fields.pop(name) for name in ("id", "location", "description", "printed")}
    return stated | {"computed": computed, "verdict": verdict} | fields


def count(judged: Iterable[Mapping[str, str]]) -> dict[str, int]:
    found = Counter(claim["verdict"] for claim in judged)
    return {verdict: found[verdict] for verdict in VERDICTS if found[verdict]}
