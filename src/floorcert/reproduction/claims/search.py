"""Finding claims by id, file, place, number or words. workflow/report/search.js does the same in the report."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from floorcert.reproduction.claims.claim import Claim
from floorcert.reproduction.claims.terms import REWRITES, SUPERSCRIPTS, TERM, Terms, plain, terms

SUGGESTIONS = 5
Facet = Callable[[Claim], list[float]]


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
    return text if re.search(r"[<>/\[]|e-2$", text) else ""


@cache
def values(claim: Claim) -> list[float]:
    """The numbers that a claim states. A fraction's two parts are not among them, and a percentage counts both ways."""
    stated = [number for text in (claim.printed, claim.right) if "/" not in text for number in _read(text).numbers]
    return [*stated, float(claim.printed[:-1])] if claim.printed.endswith("%") else stated


def context(claim: Claim) -> list[float]:
    """The numbers that tell a claim from its neighbours, such as the slack or the number of cells."""
    return _read(claim.description).numbers


def places(claim: Claim) -> list[str]:
    """A claim in Figure 1b is in Figure 1 too, and one in Section 5.1 is in Section 5."""
    own = _read(claim.location).places
    return own + [re.sub(r"\.\d+$|(?<=\d)[a-d]$", "", place) for place in own]


@cache
def words(claim: Claim) -> list[str]:
    texts = (claim.description, claim.location, claim.setting, "erratum errata" if claim.right else "")
    named = f"{claim.id} {claim.group} {claim.location} {claim.printed}".lower()
    return [word for text in texts for word in _read(text).words] + re.findall(r"[a-z][a-z0-9]*", named)


def index(claims: list[Claim]) -> dict[str, Any]:
    """All that search.js needs to give the same answers."""
    rewrites = [(pattern, re.sub(r"\\(\d)", r"$\1", replacement)) for pattern, replacement in REWRITES]
    entries = [
        {name: getattr(claim, name) for name in ("id", "study", "target", "row", "setting")}
        | {facet.__name__: list(dict.fromkeys(facet(claim))) for facet in (values, context, places, words)}
        | {"form": form(claim.printed)}
        for claim in claims
    ]
    return {
        "superscripts": SUPERSCRIPTS,
        "rewrites": rewrites,
        "term": TERM,
        "suggestions": SUGGESTIONS,
        "claims": entries,
    }


def _together(claims: list[Claim], numbers: list[float], sought: list[float], facet: Facet) -> Iterator[list[Claim]]:
    """The claims that have a sought number, among neighbours that account for all: in one row, one file, or anywhere."""
    scopes: list[Callable[[Claim], object]] = [lambda one: (one.target, one.row), lambda one: one.target, lambda _: 0]
    having = [claim for claim in claims if any(number in facet(claim) for number in numbers)]
    for scope in scopes:
        known: dict[object, set[float]] = {}
        for claim in having:
            known.setdefault(scope(claim), set()).update(values(claim), context(claim))
        whole = [claim for claim in having if known[scope(claim)].issuperset(numbers)]
        yield [claim for claim in whole if scope is scopes[0] or any(number in facet(claim) for number in sought)]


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
    if not asked.numbers:
        yield worded
    # In a count with its total, as in 583/1,024, the count is what is sought.
    sought = asked.numbers[:1] if len(asked.numbers) == 2 and "/" in query else asked.numbers
    yield from _together(worded, asked.numbers, sought, values)
    yield [claim for claim in claims if f"section:{query}" in places(claim)]
    yield from _together(worded, asked.numbers, sought, context)
    # A number pasted with its sentence, whose words need not be ours.
    yield from _together(placed, asked.numbers, sought, values)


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
