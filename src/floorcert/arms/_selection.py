"""How an arm picks its output among the policies that pass."""

from collections.abc import Callable

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.arms._bounds import floor_bound
from floorcert.counts import REFUSED, Setting, Unlabelled, widest


def best(passing: Bools, merit: Floats) -> Ints:
    """The passing policy of highest merit in each row, ties to the larger index, or REFUSED."""
    merit = np.where(passing, merit, -np.inf)
    return widest(passing & (merit == merit.max(axis=1, keepdims=True)))


def clears_floor(bound: Floats, setting: Setting) -> Bools:
    return (bound >= setting.beta) & (bound > 0)


def best_above_floor(safe: Bools, block: Callable[[], Unlabelled], setting: Setting, level: float) -> Ints:
    """The safe policy with the highest floor bound, if that clears β. The block is not drawn unless some policy is safe."""
    if not safe.any():
        return np.full(len(safe), REFUSED)
    bound = floor_bound(block(), setting, level)
    return best(safe & clears_floor(bound, setting), bound)
