"""How two folders of results differ: in settings, in what made them, in numbers, and in the paper's findings."""

import json
from collections.abc import Iterable
from typing import Any

from floorcert.reproduction.claims.claim import PAPER
from floorcert.reproduction.claims.verdicts import AGREEING, ERRATUM
from floorcert.reproduction.review import values
from floorcert.reproduction.review.verification import against_records, has_config
from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.origins import CURRENT, OTHER_CONFIG, Folder, Origin

Pairs = Iterable[tuple[str, Any]]


def _sound(folder: Folder) -> dict[str, Origin]:
    sound = (target for target in folder.targets() if folder.state(target).name in (CURRENT, OTHER_CONFIG))
    return {target: origin for target in sound if (origin := folder.origin(target))}


def _settings(folder: Folder, origins: Iterable[Origin]) -> Pairs:
    for digest in sorted({origin["config"] for origin in origins}):
        if has_config(folder, digest):
            yield from reference.leaves(json.loads(folder.config(digest).read_bytes()))


def _software(origins: Iterable[Origin]) -> Pairs:
    for origin in origins:
        yield "commit", origin["commit"] or "unknown"
        yield from origin["versions"].items()


def _differing(one: Pairs, other: Pairs) -> list[dict[str, Any]]:
    """Each side has a list of values for a name, since several runs may have built a folder."""
    found: dict[str, tuple[list[Any], list[Any]]] = {}
    for side, pairs in enumerate((one, other)):
        for name, value in pairs:
            if value not in (seen := found.setdefault(name, ([], []))[side]):
                seen.append(value)
    return [
        {"name": name, "a": a, "b": b} for name, (a, b) in found.items() if sorted(a, key=repr) != sorted(b, key=repr)
    ]


def _finding(a: dict[str, str], b: dict[str, str]) -> dict[str, Any]:
    holds = [claim["verdict"] in (*AGREEING.values(), ERRATUM) for claim in (a, b)]
    return {"id": a["id"], "description": a["description"], "a": holds[0], "b": holds[1]}


def compare(a: Folder, b: Folder) -> dict[str, Any]:
    """Only what both folders hold is compared. A file without a sound origin is left out, and named."""
    problems = [against_records(folder).problems for folder in (a, b)]
    made_a, made_b = _sound(a), _sound(b)
    shared = [target for target in made_a if target in made_b]
    in_a, in_b = [made_a[target] for target in shared], [made_b[target] for target in shared]
    claims_a, claims_b = values.judged(a), values.judged(b)
    pairs = [(claim, claims_b[name]) for name, claim in claims_a.items() if name in claims_b]
    code = [[pair for origin in side for pair in (origin["code"] | origin["sources"]).items()] for side in (in_a, in_b)]
    return {
        "files": {"both": len(shared), "a": len(made_a) - len(shared), "b": len(made_b) - len(shared)},
        "left_out": dict(zip("ab", problems, strict=True)),
        "settings": _differing(_settings(a, in_a), _settings(b, in_b)),
        "software": _differing(_software(in_a), _software(in_b)),
        "code": [entry["name"] for entry in _differing(*code)],
        "tables": [
            target
            for target in shared
            if target.endswith(".csv")
            and a.digest(target) != b.digest(target)
            and not values.same(*(folder.locate(target).read_text(encoding="utf-8") for folder in (a, b)))
        ],
        "compared": len(pairs),
        "moved": [
            {"id": one["id"], "printed": one["printed"], "a": one["computed"], "b": other["computed"]}
            for one, other in pairs
            if not values.same(one["computed"], other["computed"])
        ],
        "findings": [
            _finding(one, other)
            for one, other in pairs
            if one["group"] == PAPER and (one["kind"] == "finding" or one["id"].startswith("finding."))
        ],
    }
