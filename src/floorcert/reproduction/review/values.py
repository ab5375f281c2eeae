"""Comparing results by value, since the last bits of a fit can differ between machines."""

import hashlib
import math
import re
from typing import Any

from floorcert.reproduction.claims.claim import Claim, map_files, read_map, read_rows
from floorcert.reproduction.claims.verdicts import judge
from floorcert.reproduction.workflow.location import root
from floorcert.reproduction.workflow.origins import CURRENT, OTHER_CONFIG, Folder

TOLERANCE = 1e-6
_FLOAT = re.compile(r"-?\d+(?:\.\d+(?:e[-+]?\d+)?|e[-+]\d+)")


def claims() -> list[Claim]:
    """The claims whose value is in a result file."""
    return [claim for claim in read_map(map_files(root())) if claim.target]


def unstable(claim: Claim) -> bool:
    """Whether a claim is known to turn on last bits, so that two machines need not agree on it."""
    return bool(claim.reason and not claim.right)


def judged(folder: Folder) -> dict[str, dict[str, str]]:
    """Each claim that has a file with a sound origin, under whatever config, by id."""
    listed = claims()
    sound = {
        target for target in {claim.target for claim in listed} if folder.state(target).name in (CURRENT, OTHER_CONFIG)
    }
    tables = {target: read_rows(folder.locate(target)) for target in sound}
    return {claim.id: judge(claim, tables) for claim in listed if claim.target in sound}


def _split(text: str) -> tuple[str, list[float]]:
    return _FLOAT.sub("#", text), [float(number) for number in _FLOAT.findall(text)]


def same(one: str, other: str) -> bool:
    """Whether two texts have the same words and whole numbers, and other numbers that agree to six digits."""
    if one == other:
        return True
    (frame, numbers), (other_frame, other_numbers) = _split(one), _split(other)
    pairs = zip(numbers, other_numbers, strict=False)
    return frame == other_frame and all(math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=1e-12) for a, b in pairs)


def fingerprint(text: str) -> dict[str, Any]:
    """A table in brief: a digest of its words and whole numbers, and a sum of its other numbers that weighs their places."""
    frame, numbers = _split(text)
    total = math.fsum(math.asinh(number) * (2 + math.sin(place)) for place, number in enumerate(numbers))
    return {"frame": hashlib.sha256(frame.encode()).hexdigest()[:16], "sum": total, "numbers": len(numbers)}


def matches(text: str, known: dict[str, Any]) -> bool:
    found = fingerprint(text)
    allowed = TOLERANCE * math.sqrt(found["numbers"])
    return found["frame"] == known["frame"] and abs(found["sum"] - known["sum"]) <= allowed
