"""The plain answers on the report's first screen, each worked out from the verdicts of some claims."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from floorcert.reproduction.claims.claim import FINDING, Rows
from floorcert.reproduction.claims.verdicts import (
    AGREEING,
    ERRATUM,
    FAILING,
    MISMATCH,
    NEEDS_DATA,
    NOT_BUILT,
    NOT_REPRODUCED,
)


class Status(NamedTuple):
    """`tone` is a class of the page: good, warn, bad or none."""

    tone: str
    headline: str
    detail: str = ""


def tone(verdict: str) -> str:
    if verdict in AGREEING.values():
        return "good"
    return {ERRATUM: "warn", NOT_REPRODUCED: "bad", MISMATCH: "bad"}.get(verdict, "none")


def reproduction(claims: Rows) -> Status:
    """Settings are left out, since they are no evidence."""
    found = Counter(claim["verdict"] for claim in claims if claim["kind"] != "setting")
    agreeing, unchecked = sum(found[name] for name in {*AGREEING.values()}), found[NEEDS_DATA] + found[NOT_BUILT]
    withheld = sum(found[name] for name in FAILING if name != MISMATCH)
    parts = {
        "as printed": agreeing,
        "erratum" if found[ERRATUM] == 1 else "errata": found[ERRATUM],
        "not reproduced": found[NOT_REPRODUCED],
        "in disagreement": found[MISMATCH],
        "unchecked": unchecked + withheld,
    }
    detail = ", ".join(f"{number} {name}" for name, number in parts.items() if number)
    if found[MISMATCH]:
        return Status("bad", "Does not reproduce", detail)
    if withheld:
        return Status("none", "No verdict", detail)
    if unchecked == found.total():
        return Status("none", "Cannot be checked", detail)
    if unchecked or found[NOT_REPRODUCED]:
        return Status("warn", "Reproduces in part", detail)
    return Status("good", "Reproduces", detail)


def robustness(claims: Rows, seeds: Mapping[str, Mapping[str, str]]) -> Status | None:
    """How the main findings among some claims fare under other seeds, and which of them holds least often."""
    rows = [{**seeds[one["id"]], **one} for one in claims if one["id"].startswith(FINDING) and one["id"] in seeds]
    if not rows:
        return None
    weakest = min(rows, key=lambda row: int(row["agreeing"]) / int(row["seeds"]))
    if weakest["agreeing"] == weakest["seeds"]:
        return Status("good", f"Holds in all {weakest['seeds']}")
    return Status("warn", f"Holds in {weakest['agreeing']} of {weakest['seeds']}", weakest["id"])
