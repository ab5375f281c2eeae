"""The stratified certificate on cells that also refine the lattice."""

from floorcert.arms import stratified
from floorcert.arrays import Ints
from floorcert.certificate.stratified import refined
from floorcert.counts import Counts, Setting


def decide(counts: Counts, setting: Setting) -> Ints:
    return stratified.decide(counts, refined(setting))
