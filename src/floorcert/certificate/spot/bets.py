"""Bets on a threshold's labels. A stake s of the wealth on a payout y multiplies the wealth by 1 − s + s·y.

Every bet here ends at least as well when a payout is higher, which is why a missing label can be counted as a loss.
A stored check is replayed through this module, so a change to what it gives needs a new `folder.FORMAT`.
"""

import math
from typing import NamedTuple, Self

import numpy as np

from floorcert._core.arrays import Floats

# A stake s is the best one if the risk is (1 − s)·α. The weights favour risks near two thirds of α. The last is all in.
STAKES = np.array([0.03, 0.06, 0.1, 0.15, 0.22, 0.3, 0.4, 0.52, 0.66, 0.8, 0.95, 1.0])
WEIGHTS = np.array([0.005, 0.01, 0.03, 0.07, 0.16, 0.26, 0.24, 0.11, 0.05, 0.035, 0.03, 0.0])
# The bets that a threshold is unsafe, as the excess of the risk over α that each is best for, in units of α.
EXCESSES = np.array([0.05, 0.15, 0.4, 1, 2.5, 6])
# With a budget: the wealth left to the fixed stakes, for whoever goes on past it, and the most that goes all in.
KEPT, ALL_IN = 0.05, 0.35
# The aimed bet expects to read this share of the budget. Its squared stake is PACE × the log wealth missing / the variance left.
HORIZON, PACE = 0.95, 1.75
LARGEST_STAKE, RUIN = 0.99, 1e-9


def _aimed(wealth: float, goal: float, payouts: Floats, paces: Floats) -> Floats:
    """The path of a bet that raises its stake as the labels left grow few for the way still to go."""
    path, log, sqrt = [], math.log, math.sqrt  # this loop is most of the time of a check with a budget
    for gain, pace in zip((payouts - 1).tolist(), paces.tolist(), strict=True):
        if not RUIN < wealth < goal:
            break
        stake = sqrt(pace * log(goal / wealth))
        wealth *= 1 + (stake if stake < LARGEST_STAKE else LARGEST_STAKE) * gain
        path.append(wealth)
    whole = np.append(path, np.full(len(payouts) - len(path), wealth))
    return np.where(whole > RUIN, whole, 0)


class Purse(NamedTuple):
    """The wealth on each of the `fixed` stakes, and that of the bet which is `aimed` at a budget."""

    fixed: Floats
    aimed: float = 0.0

    @classmethod
    def opening(cls, alpha: float, beta: float, goal: float, budget: int | None) -> Self:
        """A wealth of 1. Under a tight budget, some goes all in, so that faultless rungs leave labels for wider ones."""
        if budget is None:
            return cls(WEIGHTS)
        faultless = budget / (1 - math.log(beta))  # the labels of each rung, if the budget is to reach the last
        all_in = float(np.clip(goal * (1 - alpha) ** faultless - 0.15, 0, ALL_IN))
        return cls(KEPT * WEIGHTS + all_in * (STAKES == 1), 1 - KEPT - all_in)

    def after(self, payouts: Floats, stakes: Floats, goal: float, paces: Floats) -> tuple["Purse", Floats]:
        """The purse after some draws, and its wealth after each. `stakes` has a row for each draw."""
        with np.errstate(over="ignore", invalid="ignore"):  # only long after the goal is reached
            fixed = self.fixed * np.cumprod(1 + stakes * (payouts[:, None] - 1), axis=0)
            if not self.aimed:
                return Purse(fixed[-1]), fixed.sum(axis=1)
            aimed = _aimed(self.aimed, goal, payouts, paces)
            return Purse(fixed[-1], aimed[-1]), fixed.sum(axis=1) + aimed
