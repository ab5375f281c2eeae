"""The rows that hold a certificate back, and how many more samples each needs."""

from bisect import bisect_left
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from floorcert.arrays import Floats, Ints
from floorcert.shield.rows import ONE, row_values
from floorcert.shield.sets import FULL, Evidence, Sets
from floorcert.shield.solver import Climb, climb, risk_at_reset

LADDER = np.ceil(2 ** np.arange(3, 29.1, 0.25)).astype(np.int64)  # the numbers of visits that a plan considers
_AIM = 0.97  # of the limit, as new samples will move the centres
_TOLERANCE = ONE >> 17
_PLANNING_SWEEPS = 2_000


class Critical(NamedTuple):
    """Critical rows, the most sensitive first. Sensitivity is the radius times the spread of the values over the successors."""

    rows: Ints
    sensitivity: Floats


def critical_rows(sets: Sets, solution: Climb) -> Critical:
    """The rows of positive radius that play can reach from reset under the witness and any opponent."""
    system = sets.system
    rows = np.flatnonzero(system.reachable_rows(solution.witness) & (sets.radius > 0))
    reached, first = solution.values[system.successors], system.starts[:-1]
    spread = np.where(sets.sunk, ONE, np.maximum.reduceat(reached, first)) - np.minimum.reduceat(reached, first)
    sensitivity = sets.radius[rows] / FULL * spread[rows] / ONE
    order = np.lexsort((-sets.radius[rows], -sensitivity))
    return Critical(rows[order], sensitivity[order])


class Plan(NamedTuple):
    """Rows to sample, and how many more times each. If `enough`, that should certify, provided that the centres hold."""

    rows: Ints
    more: Ints
    enough: bool


def _least_visits(evidence: Evidence, rows: Ints, solution: Climb, top: int) -> Ints:
    """For each row, the fewest visits with which its value stays within the risk of its state. Rung `top` is known to do."""
    system = evidence.system
    allowed = solution.action_values[solution.witness[system.state[rows]]]
    ladder = np.append(0, LADDER[: top + 1])
    low, high = np.zeros_like(rows), np.full_like(rows, top + 1)
    while (low < high).any():
        middle, visits = (low + high) // 2, evidence.visits.copy()
        visits[rows] = np.maximum(visits[rows], ladder[middle])
        within = row_values(evidence.sets(visits), rows, up=False)(solution.values) <= allowed
        low, high = np.where(within, low, middle + 1), np.where(within, middle, high)
    return ladder[high]


def plan(evidence: Evidence, limit: Fraction) -> Plan:
    """What to sample after a refusal. It is advice, and no guarantee rests on it.

    Find the fewest visits of every row that would certify at the present centres, and keep of that only what the critical
    rows of that certificate need. If no number would, double the visits of the least visited reachable rows.
    """
    system, visits, aim = evidence.system, evidence.visits, _AIM * float(limit)

    @cache
    def project(rung: int) -> Climb:
        sets = evidence.sets(np.maximum(visits, LADDER[rung]))
        return climb(sets, up=False, max_sweeps=_PLANNING_SWEEPS, give_up=aim, tolerance=_TOLERANCE)

    rung = bisect_left(range(len(LADDER)), True, key=lambda rung: risk_at_reset(system, project(rung).values) <= aim)
    if rung < len(LADDER):
        rows = critical_rows(evidence.sets(), project(rung)).rows
        more = _least_visits(evidence, rows, project(rung), rung) - visits[rows]
        if (more > 0).any():
            return Plan(rows[more > 0], more[more > 0], enough=True)
    rows = np.flatnonzero(system.reachable_rows() & evidence.uncertain)
    rows = rows[np.argsort(visits[rows], kind="stable")]
    more = max(2 * visits[rows[:1]].sum(), LADDER[0]) - visits[rows]
    return Plan(rows[more > 0], more[more > 0], enough=False)
