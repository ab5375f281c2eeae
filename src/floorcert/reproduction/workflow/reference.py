"""The record of the reference run, `resources/reference.json`. It is compared with results and never feeds them."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from floorcert.reproduction.workflow.location import root

FILE = root() / "resources" / "reference.json"
# A key with one of these parts cannot move a number of the paper.
_HARMLESS = {"audits", "compare", "pools", "real_data", "replication", "shards", "shortcuts", "studies", "workload"}

Changes = dict[str, list[Any]]


@cache
def read() -> dict[str, Any]:
    return json.loads(FILE.read_bytes())


def values() -> dict[str, str]:
    """Each claim's value, by id."""
    return read().get("values", {})


def config() -> dict[str, Any]:
    return read().get("config", {})


def findings() -> list[dict[str, str]]:
    """The rows of `results/findings.csv`: under how many other seeds each finding held."""
    return read().get("findings", [])


@cache
def recipes() -> frozenset[str]:
    return frozenset(read().get("recipes", ()))


def leaves(block: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of nested blocks, with its dotted key."""
    for key, value in block.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def changes(defaults: dict[str, Any], chosen: dict[str, Any]) -> Changes:
    """The paper's value and the chosen one, for each key on which they differ and which could move a number of the paper.

    The paper's value is the reference's, so that an edit of the files of defaults counts as a change too.
    """
    paper = dict(leaves(defaults)) | dict(leaves(config()))
    worlds = {name: spec for name, spec in chosen["worlds"].items() if name in defaults["worlds"]}
    return {
        key: [paper.get(key), value]
        for key, value in leaves(chosen | {"worlds": worlds})
        if value != paper.get(key) and _HARMLESS.isdisjoint(key.split("."))
    }


def describe(changed: Changes, most: int = 3) -> str:
    named = [f"{key} is {now!r}, not {before!r}" for key, (before, now) in changed.items()]
    return "; ".join(named[:most] + [f"and {len(named) - most} more"] * (len(named) > most))
