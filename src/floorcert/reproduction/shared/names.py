"""How arms are named for readers."""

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
    "stratified": "Stratified (ours)",
    "stratified_refined": "Stratified, refined cells (ours)",
}


def arm_name(arm: str) -> str:
    return _ARMS.get(arm) or arm.replace("_", " ").capitalize()
