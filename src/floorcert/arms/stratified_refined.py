"""The stratified certificate on cells that also refine the lattice."""

from floorcert._core.arrays import Ints
from floorcert.arms import stratified
from floorcert.counts import Counts, Setting
from floorcert.counts.stratified import refined

NAME = "Stratified, refined cells (ours)"


def decide(counts: Counts, setting: Setting) -> Ints:
    return stratified.decide(counts, refined(setting))
