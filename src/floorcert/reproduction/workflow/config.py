"""Checking the config, and resolving a study's block."""

import difflib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators

from floorcert._core.errors import InputError
from floorcert.arms import built_in, is_file
from floorcert.worlds import families

Config = dict[str, Any]
_DEFAULTS: Config = {
    "audits": {"sampler": "pooled", "shards": {"pooled": 8, "replay": 8}},
    "studies": {"sampler": "pooled"},
}

# JSON Schema counts 1000.0 as an integer, and lets NaN through every bound. Neither will do for a size or a level.
_TYPES = Draft202012Validator.TYPE_CHECKER.redefine_many(
    {
        "integer": lambda _, value: type(value) is int,
        "number": lambda _, value: type(value) in (int, float) and abs(value) < float("inf"),
    }
)
_Validator = validators.extend(Draft202012Validator, type_checker=_TYPES)


def _schema(workflow: Path) -> Config:
    """All files in `schemas/` as one. A block that has a rule file of its name but no schema is accepted unchecked."""
    properties: Config = {rules.stem: {} for rules in (workflow / "rules").glob("*.smk")}
    definitions: Config = {}
    for path in sorted((workflow / "schemas").glob("*.yaml")):
        part = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        properties |= part.get("properties", {})
        definitions |= part.get("$defs", {})
    return {"type": "object", "properties": properties, "additionalProperties": False, "$defs": definitions}


def _hint(word: Any, known: Iterable[str]) -> str:
    known = sorted(known)
    near = difflib.get_close_matches(str(word), known, n=1)
    return f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(known)}"


def _explain(error: ValidationError) -> Iterator[str]:
    path = [str(part) for part in error.absolute_path]
    if error.validator == "additionalProperties":
        known = error.schema["properties"]  # type: ignore[index]
        for key, value in error.instance.items():  # type: ignore[union-attr]
            if key not in known:
                yield f"{'.'.join([*path, str(key)])} = {value!r}: unknown key; {_hint(key, known)}"
    elif error.validator == "oneOf":
        yield f"{'.'.join(path)}: give exactly one of {' and '.join(repr(o['required'][0]) for o in error.validator_value)}"  # type: ignore[union-attr]
    elif error.validator == "required":
        yield f"{'.'.join(path)}: {error.message}"
    else:
        yield f"{'.'.join(path)} = {error.instance!r}: {error.message}"


def _unknown_names(block: Any, path: tuple[str, ...], known: dict[str, list[str]]) -> Iterator[str]:
    for key, value in block.items() if isinstance(block, dict) else ():
        if key in known and isinstance(value, list):
            for name in value:
                if name not in known[key] and (key == "worlds" or not is_file(name)):
                    yield f"{'.'.join((*path, key))} has {name!r}, which does not exist; {_hint(name, known[key])}" + (
                        "" if key == "worlds" else " (an arm of your own is a path that ends in .py)"
                    )
        else:
            yield from _unknown_names(value, (*path, str(key)), known)


def _bad_worlds(specs: Config) -> Iterator[str]:
    for name, spec in specs.items():
        try:
            if not spec["family"].endswith(".py"):
                families.check(spec)
        except InputError as error:
            yield f"worlds.{name}: {error}"


def typed(value: Any) -> Any:
    """Nested data in which each text that spells a JSON number or truth value has become one."""
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(typed, value))
    try:
        return json.loads(value)
    except (ValueError, TypeError):
        return value


def check(config: Config, workflow: Path) -> None:
    """Raise an InputError that names every bad key with its value."""
    problems = [line for error in _Validator(_schema(workflow)).iter_errors(config) for line in _explain(error)]
    if not problems:
        problems += _unknown_names(
            config, (), {"arms": built_in(), "own_arms": built_in(), "worlds": list(config["worlds"])}
        )
        problems += _bad_worlds(config["worlds"])
    if problems:
        raise InputError("\n  ".join(["The config is not valid:", *problems]))


def block(config: Config, study: str) -> Config:
    """A study's block, on top of the one it is `like`. Its `design` is the one in its own folder unless it says otherwise."""
    group, _, name = study.rpartition("/")
    own = dict(config[group][name] if group else config[name])
    inherited = (
        block(config, own.pop("like"))
        if "like" in own
        else {"design": f"{group or name}.design"} | _DEFAULTS.get(group, {})
    )
    return inherited | own
