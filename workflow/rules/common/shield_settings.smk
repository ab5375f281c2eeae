# Helpers for the rules of the shield study.


def shield_settings(part, *blocks, **more):
    """The settings of a step that reads one part of the `shield` block."""
    study = config["shield"]
    return settings(*blocks, design=study[part], p_total=study["p_total"], max_sweeps=study["max_sweeps"], **more)
