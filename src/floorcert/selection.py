"""How an arm picks its output among the policies that pass."""

from collections.abc import Callable

import numpy as np

from floorcert.arrays import Bools, Floats, Ints
from floorcert.bounds import floor_bound
from floorcert.counts import Setting, Unlabelled

REFUSED = -1


def widest(passing: Bools) -> Ints:
    """The largest passing index in each row, or REFUSED."""
    return np.where(passing.any(axis=1), passing.shape[1] - 1 - passing[:, ::-1].argmax(axis=1), REFUSED)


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
