"""Deciding early whether at least T of R replications have a property.

Replications are exchangeable, so given the total, the count among the first i is hypergeometric. A look answers "no" when a
count this low would have a chance below ERROR were the total T, and "yes" when one this high would were the total T − 1.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache

import numpy as np

from floorcert._core.arrays import Ints

ERROR = 1e-9


def _too_few(replications: int, total: int) -> Ints:
    """For each i from 0, the largest count among the first i whose lower tail is below ERROR, or −1."""
    count = np.arange(total + 1)
    chance = (count == 0).astype(float)
    limits = [-1]
    # One pass of the urn gives every i; SciPy's distribution would cost more to import than most searches take.
    for left in range(replications, 0, -1):
        # Capped at 1, so that a count which cannot be reached holds exactly 0 and no rounding error grows there.
        moving = chance * np.minimum((total - count) / left, 1)
        chance -= moving
        chance[1:] += moving[:-1]
        limits.append(int(np.argmax(np.cumsum(chance) >= ERROR)) - 1)
    return np.array(limits)


@dataclass(frozen=True)
class Quota:
    """After i replications, a count up to `no[i]` misses the quota, and one from `yes[i]` on meets it."""

    no: Ints
    yes: Ints

    def met(self, count: int, done: int) -> bool | None:
        return False if count <= self.no[done] else True if count >= self.yes[done] else None

    def next_look(self, count: int, done: int) -> int:
        """When the rate so far would settle the question. Any schedule is valid; this one wastes little."""
        later = np.arange(done + 1, min(len(self.no), 3 * done + 64))
        expected = later * (count / max(done, 1))
        settled = (expected <= self.no[later]) | (expected >= self.yes[later])
        return int(later[settled.argmax()] if settled.any() else later[-1])


@cache
def quota(replications: int, needed: int) -> Quota:
    done = np.arange(replications + 1)
    if not 0 < needed <= replications:
        return Quota(no=done if needed > 0 else np.full_like(done, -1), yes=np.zeros_like(done))
    return Quota(no=_too_few(replications, needed), yes=done - _too_few(replications, replications - needed + 1))


@cache
def hopeless_rate(replications: int, needed: int) -> float:
    """A rate of success, in thousandths, at which `needed` successes have a chance below ERROR by Chernoff's bound."""
    share = min(needed / replications, 1)

    def possible(thousandths: int) -> bool:
        rate = thousandths / 1000
        failures = (1 - share) * math.log((1 - share) / (1 - rate)) if share < 1 else 0
        return replications * (share * math.log(share / rate) + failures) <= -math.log(ERROR)

    return bisect_left(range(1, math.ceil(1000 * share)), True, key=possible) / 1000
