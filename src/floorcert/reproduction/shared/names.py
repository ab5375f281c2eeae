"""How arms and worlds are named for readers."""

import re
from collections.abc import Mapping
from functools import cache

from floorcert.arms import built_in, display_name

Names = Mapping[str, str]  # a study's arms in order, each with its name for readers


@cache
def _built_in_name(arm: str) -> str:
    return display_name(arm) if arm in built_in() else arm


def arm_name(arm: str, names: Names | None = None) -> str:
    return (names or {}).get(arm) or _built_in_name(arm)


def world_name(world: str) -> str:
    return re.sub(r"^continuum(?=\d)", "shift level ", world)
