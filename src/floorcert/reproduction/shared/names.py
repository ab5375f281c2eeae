"""How arms and worlds are named for readers."""

import re
from collections.abc import Mapping

# The arms of a study in order, each with the name that its own file gives it, or None.
Names = Mapping[str, str | None]

_ARMS = {
    "oracle_a": "Oracle-A",
    "bprime": "B′",
    "score": "SCoRE-inspired",
    "floor_free": "Floor-free",
    "weighted_conformal": "Weighted conformal",
    "plug_in": "Plug-in",
    "dro_box": "DRO box",
    "oracle_printed": "Oracle, as printed",
    "bprime_printed": "B′, as printed",
    "crc": "Conformal risk control",
    "stratified": "Stratified (ours)",
    "stratified_refined": "Stratified, refined cells (ours)",
}


def arm_name(arm: str, names: Names | None = None) -> str:
    return (names or {}).get(arm) or _ARMS.get(arm, arm)


def world_name(world: str) -> str:
    return re.sub(r"^continuum(?=\d)", "shift level ", world)
