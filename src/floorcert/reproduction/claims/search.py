"""Finding claims by id, file, number, place or words."""

import difflib
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import PurePosixPath

from floorcert.reproduction.claims.claim import Claim
from floorcert.reproduction.claims.printed import decimal

SUGGESTIONS = 5


def _number(text: str) -> Decimal | None:
    """A number as a reader would type it: also `64x`, `×1.24`, `≤ 0.10` and `9.0×10^-6`."""
    text = re.sub(r"\s+", "", text.replace("−", "-"))
    return decimal(re.sub(r"[x×*]10\^?\{?(-?\d+)\}?$", r"e\1", text).strip("x×~≈<>=≤≥+"))


def _numbers(claim: Claim) -> list[Decimal]:
    numbers = map(_number, (claim.printed, claim.printed.removesuffix("%"), claim.right))
    return [number for number in numbers if number is not None]


def _place(text: str) -> str:
    text = re.sub(r"^(section|sec\.?|§|appendix|app\.)", "", text.casefold().strip())
    return re.sub(r"^fig\.?(?!ure)", "figure", text).replace(" ", "")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"\bb\s?(['′’]|[ -]prime)", "bprime", text.casefold()))


def _own_words(claim: Claim) -> list[str]:
    return _words(f"{claim.id} {claim.description} {claim.location} {'erratum errata' if claim.right else ''}")


def _ways(query: str) -> Iterator[Callable[[Claim], bool]]:
    """The readings of a query, from the most exact to the loosest."""
    name, number, place, words = query.casefold(), _number(query), _place(query), _words(query)
    path = "/" + PurePosixPath(query.replace("\\", "/")).as_posix()
    yield lambda claim: name == claim.id or path.endswith(f"/claims/{claim.id}.json")
    yield lambda claim: f"/{claim.target}".endswith(path) or path.endswith(f"/{claim.target}")
    yield lambda claim: query == claim.printed or number in _numbers(claim)
    # A count is printed with its total, as in 583/1,024.
    if share := re.fullmatch(r"([\d,]+)/[\d,]+", query):
        yield lambda claim: _number(share[1]) in _numbers(claim)
    yield lambda claim: any(
        re.match(re.escape(place) + r"(\.|[a-d]?$)", _place(own)) for own in claim.location.split(";")
    )
    yield lambda claim: claim.id.startswith(name.rstrip(".") + ".")
    if words and number is None:
        yield lambda claim: all(any(own.startswith(word) for own in _own_words(claim)) for word in words)


def find(claims: list[Claim], query: str) -> list[Claim]:
    """The claims under the first reading of the query that has any. An empty query finds all."""
    if not query.strip():
        return claims
    return next(filter(None, (list(filter(way, claims)) for way in _ways(query.strip()))), [])


def near(claims: list[Claim], query: str) -> list[Claim]:
    """What a query that finds nothing may have meant: the closest numbers of either sign, a close id, or close words."""
    if (number := _number(query)) is not None:
        size = abs(float(number))
        gaps = {claim: min((abs(abs(float(own)) - size) for own in _numbers(claim)), default=None) for claim in claims}
        close = {claim: gap for claim, gap in gaps.items() if gap is not None and gap <= 0.05 * size}
        return sorted(close, key=close.__getitem__)[:SUGGESTIONS]
    by_id = {claim.id: claim for claim in claims}
    if ids := difflib.get_close_matches(query.casefold(), by_id, SUGGESTIONS, cutoff=0.8):
        return [by_id[name] for name in ids]
    known = sorted({word for claim in claims for word in _own_words(claim)})
    meant = [match for word in _words(query) for match in difflib.get_close_matches(word, known, 1, cutoff=0.75)]
    hits = {claim: len(set(meant).intersection(_own_words(claim))) for claim in claims}
    return sorted(filter(hits.get, claims), key=lambda claim: -hits[claim])[:SUGGESTIONS]
