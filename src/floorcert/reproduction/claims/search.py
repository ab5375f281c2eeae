"""Finding claims by id, file, place, number or words. workflow/report/search.js does the same in the report."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from floorcert.reproduction.claims.claim import Claim
from floorcert.reproduction.claims.terms import Terms, plain, terms

SUGGESTIONS = 5


class Answer(NamedTuple):
    """The claims found. If there are none, a sentence that says so, and the claims that may have been meant."""

    found: list[Claim]
    message: str = ""
    near: list[Claim] = []  # noqa: RUF012


@cache
def _read(text: str) -> Terms:
    return terms(plain(text))


@cache
def form(text: str) -> str:
    """A value that is more than one plain number, such as 30%, <=0.05 or 7/16, as it is compared. Otherwise nothing."""
    text = re.sub(r" |\b0(?=\.)", "", plain(text))
    return text if re.search(r"[%<>/\[]", text) else ""


def values(claim: Claim) -> list[float]:
    """The numbers that a claim states. A fraction's two parts are not among them, and a percentage counts both ways."""
    stated = [number for text in (claim.printed, claim.right) if "/" not in text for number in _read(text).numbers]
    return [*stated, float(claim.printed.replace("%", "e-2"))] if claim.printed.endswith("%") else stated


def context(claim: Claim) -> list[float]:
    return _read(claim.description).numbers


def places(claim: Claim) -> list[str]:
    """A claim in Figure 1b is in Figure 1 too, and one in Section 5.1 is in Section 5."""
    own = _read(claim.location).places
    return own + [re.sub(r"\.\d+$|(?<=\d)[a-d]$", "", place) for place in own]


def words(claim: Claim) -> list[str]:
    texts = (claim.description, claim.location, claim.setting, "erratum errata" if claim.right else "")
    named = f"{claim.id} {claim.group} {claim.location} {claim.printed}".lower()
    return [word for text in texts for word in _read(text).words] + re.findall(r"[a-z][a-z0-9]*", named)


def _together(claims: list[Claim], numbers: list[float], sought: list[float]) -> Iterator[list[Claim]]:
    """The claims that state a sought number, among neighbours that account for all: in one row, one file, or anywhere."""
    scopes: list[Callable[[Claim], object]] = [lambda one: (one.target, one.row), lambda one: one.target, lambda _: 0]
    stating = [claim for claim in claims if any(number in values(claim) for number in numbers)]
    for index, scope in enumerate(scopes):
        known: dict[object, set[float]] = {}
        for claim in stating:
            known.setdefault(scope(claim), set()).update(values(claim), context(claim))
        whole = [claim for claim in stating if known[scope(claim)].issuperset(numbers)]
        yield [claim for claim in whole if not index or any(number in values(claim) for number in sought)]


def _readings(claims: list[Claim], query: str) -> Iterator[list[Claim]]:
    """What a query finds under each way to read it, from the most exact to the loosest."""
    name, path, asked = query.lower(), "/" + query.replace("\\", "/").removeprefix("./"), _read(query)
    yield [claim for claim in claims if name in (claim.id, claim.setting) or path.endswith(f"/claims/{claim.id}.json")]
    files = (claim for claim in claims if claim.target)
    yield [claim for claim in files if f"/{claim.target}".endswith(path) or path.endswith(f"/{claim.target}")]
    if "." in name or not asked.places:
        yield [claim for claim in claims if claim.id.startswith(name.rstrip(".") + ".") or name == claim.study]
    if form(query):
        yield [claim for claim in claims if form(query) == form(claim.printed)]
    if not any(asked):
        return
    placed = [claim for claim in claims if all(place in places(claim) for place in asked.places)]
    worded = [claim for claim in placed if all(any(own.startswith(w) for own in words(claim)) for w in asked.words)]
    # In a count with its total, as in 583/1,024, the count is what is sought.
    sought = asked.numbers[:1] if len(asked.numbers) == 2 and "/" in query else asked.numbers
    yield from _together(worded, asked.numbers, sought)
    if not asked.places and not asked.words and len(asked.numbers) == 1:
        yield [claim for claim in claims if f"section:{query}" in places(claim)]
    yield [claim for claim in worded if all(number in context(claim) for number in asked.numbers)]
    # A number pasted with its sentence, whose words need not be ours.
    yield from _together(placed, asked.numbers, sought)


def _likeness(one: str, other: str) -> float:
    """Dice's coefficient of two words' pairs of letters."""
    first, second = (set(pairwise(f" {word} ")) for word in (one, other))
    return 2 * len(first & second) / (len(first) + len(second))


def _near(claims: list[Claim], asked: Terms) -> list[Claim]:
    """Claims with a number of either sign within 5% of one that was asked for, or else with words like those asked for."""
    if asked.numbers:
        gaps = {
            claim: min((abs(abs(own / one) - 1) for own in values(claim) for one in asked.numbers if one), default=1.0)
            for claim in claims
        }
        return sorted((claim for claim in claims if gaps[claim] <= 0.05), key=gaps.__getitem__)
    known = {word for claim in claims for word in words(claim)}
    meant = [{own for own in known if _likeness(word, own) >= 0.5} for word in asked.words]
    hits = {claim: sum(not alike.isdisjoint(words(claim)) for alike in meant) for claim in claims}
    return sorted(filter(hits.get, claims), key=lambda claim: (-hits[claim], len(claim.id)))


def look_up(claims: list[Claim], query: str) -> Answer:
    """The claims under the first reading of the query that has any. An empty query finds all."""
    query = query.strip()
    if found := next(filter(None, _readings(claims, query)), []) if query else claims:
        return Answer(found)
    for place in _read(query).places:
        if not any(place in places(claim) for claim in claims):
            kind, number = place.split(":")
            return Answer([], f"No claim comes from {kind.capitalize()} {number.capitalize()}.")
    return Answer([], f"No claim matches “{query}”.", _near(claims, _read(query))[:SUGGESTIONS])
