"""Algorithm 1 as printed: the radius of equation (6), its tie rule, and the refusal attribution of section 4.5."""

import math
from enum import IntEnum

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.arms._bounds import floor_bound
from floorcert.arms._nuisance import split_estimate
from floorcert.arms._selection import clears_floor
from floorcert.arms.bprime import level
from floorcert.counts import REFUSED, Counts, Setting, Unlabelled

NAME = "B′, as printed"


class Outcome(IntEnum):
    """A certificate, then the reasons for a refusal in falling priority."""

    CERTIFIED = 0
    FRONTIER_INFEASIBLE = 1
    NUISANCE_LIMITED = 2
    RISK_STARVED = 3
    FLOOR_STARVED = 4


def nuisance_radius(counts: Counts, setting: Setting) -> Floats:
    """Equation (6), at δ_w = δ/2. A policy that cuts a cell is charged for all of it, as for the union of cells it meets."""
    log_term = math.log(4 * (len(setting.lattice) + 1) / (setting.delta / 2))
    cells = setting.met(np.ones(len(setting.first_bins)))

    def error(block: Unlabelled) -> Floats:
        mass = (2 * setting.met(block.counts) + 4 * log_term) / block.size
        return np.sqrt(cells * mass / block.size) + math.sqrt(2 * log_term / block.size)

    return 2 * error(counts.target_weight) + 2 * setting.bound * error(counts.source_weight)


def _risk_slack(counts: Counts, setting: Setting) -> Floats:
    return -(split_estimate(counts, setting).risk_bound(level(setting)) + nuisance_radius(counts, setting))


def choose(passing: Bools, coverage: Floats, slack: Floats) -> Ints:
    """The passing policy with the highest floor bound. Ties go to the larger risk slack, and then to the earliest index."""
    for merit in (coverage, slack):
        passing = passing & (merit == merit.max(axis=1, where=passing, initial=-np.inf, keepdims=True))
    return np.where(passing.any(axis=1), passing.argmax(axis=1), REFUSED)


def decide(counts: Counts, setting: Setting) -> Ints:
    slack = _risk_slack(counts, setting)
    if (slack < 0).all():  # the floor block need not be drawn
        return np.full(len(slack), REFUSED)
    coverage = floor_bound(counts.floor, setting, level(setting))
    return choose((slack >= 0) & clears_floor(coverage, setting), coverage, slack)


def attribute(counts: Counts, setting: Setting, planned_budget: float = math.inf, infeasible: bool = False) -> Ints:
    """Each replication's Outcome.

    Two reasons are not in the data, and are reported only if they are supplied: `planned_budget` is κ·s from planning
    values, and `infeasible` says that a separate diagnosis has put the frontier below the floor.
    """
    coverage = floor_bound(counts.floor, setting, level(setting))
    radius = nuisance_radius(counts, setting)[np.arange(len(coverage)), coverage.argmax(axis=1)]
    applies = {
        Outcome.CERTIFIED: decide(counts, setting) != REFUSED,
        Outcome.FRONTIER_INFEASIBLE: np.full(len(coverage), infeasible),
        Outcome.NUISANCE_LIMITED: radius > planned_budget / 32,
        Outcome.RISK_STARVED: clears_floor(coverage, setting).any(axis=1),
    }
    return np.select(list(applies.values()), list(applies), Outcome.FLOOR_STARVED)
