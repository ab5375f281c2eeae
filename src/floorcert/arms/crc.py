"""Conformal risk control on the source, with loss S·L. It aims at marginal risk in expectation, and knows no floor or shift."""

from floorcert._core.arrays import Ints
from floorcert.counts import Counts, Setting, widest
from floorcert.crc import passes

NAME = "Conformal risk control"


def decide(counts: Counts, setting: Setting) -> Ints:
    """The grid runs from the widest policy to the narrowest. Its safe last column, which accepts nothing, is a refusal."""
    return widest(passes(setting.accepted(counts.source.losses), counts.source.size, setting.alpha))
