"""This project's stratified certificate on the declared cells. Like the paper's arms, it outputs the widest policy."""

from floorcert._core.arrays import Ints
from floorcert.counts import Counts, Setting, widest
from floorcert.counts.stratified import certified

NAME = "Stratified (ours)"


def decide(counts: Counts, setting: Setting) -> Ints:
    return widest(certified(counts.source, counts.target, setting))
