"""This project's stratified certificate on the declared cells. Like the paper's arms, it outputs the widest policy."""

from floorcert.arrays import Ints
from floorcert.certificate.stratified import certified
from floorcert.counts import Counts, Setting
from floorcert.selection import widest


def decide(counts: Counts, setting: Setting) -> Ints:
    return widest(certified(counts.source, counts.target, setting))
