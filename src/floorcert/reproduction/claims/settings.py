"""The settings that the paper prints, which are read from a config and not from a result."""

from collections.abc import Mapping
from typing import Any

Changes = Mapping[str, list[Any]]  # for each key, the paper's value and a run's


def value_of(key: str, config: Mapping[str, Any], changes: Changes) -> str | None:
    """A dotted key's value under the paper's config with `changes`, or None if it has none. A list has spaces between."""
    value: Any = config
    path = key.split(".")
    for depth, part in enumerate(path, 1):
        try:
            value = value[int(part) if isinstance(value, list) else part]
        except (LookupError, TypeError):
            return None
        value = changes.get(".".join(path[:depth]), [None, value])[1]
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
