"""The rows that hold a certificate back, and how many more samples each needs."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert.shield.rows import ONE, row_values
from floorcert.shield.sets import FULL, MAX_VISITS, Observations, Sets
from floorcert.shield.solver import Climb, climb, risk_at_reset

LADDER = np.ceil(2 ** np.arange(3, 29.1, 0.25)).astype(np.int64)  # the numbers of visits that a plan considers
_AIM = 0.97  # of the limit, as new samples will move the centres
_GROWTH = 3  # the most new visits in a batch, for each old one
_TOLERANCE = 1e-4  # of the aim: a smaller rise in one sweep ends a projection
_GLANCE_SWEEPS, _PLANNING_SWEEPS = 40, 2_000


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


class Advice(NamedTuple):
    """Rows to sample, those with most to do first. `batch` is the part of `more` to take before planning again.

    If `enough`, all of `more` should certify, provided that the centres stay where they are.
    """

    rows: Ints
    more: Ints
    batch: Ints
    enough: bool


def _least_visits(observed: Observations, rows: Ints, solution: Climb, top: int) -> Ints:
    """For each row, the fewest visits with which its value stays within the risk of its state. Rung `top` is known to do."""
    system = observed.system
    allowed = solution.action_values[solution.witness[system.state[rows]]]
    ladder = np.append(0, LADDER[: top + 1])
    low, high = np.zeros_like(rows), np.full_like(rows, top + 1)
    while (low < high).any():
        middle, visits = (low + high) // 2, observed.visits.copy()
        visits[rows] = np.maximum(visits[rows], ladder[middle])
        within = row_values(observed.sets(visits), rows, up=False)(solution.values) <= allowed
        low, high = np.where(within, low, middle + 1), np.where(within, middle, high)
    return ladder[high]


def _least_rung(observed: Observations, aim: float) -> tuple[int, Climb | None]:
    """The lowest rung at which so many visits of every row would bring the risk to `aim`, and the risks there.

    A rung that fails does so early, and one that passes takes long. So a bisection that only glances at each rung rules
    out the low ones, and a second search starts from the first that is left.
    """
    low, reached, tolerance = 0, dict[int, Ints](), int(_TOLERANCE * aim * ONE)
    for sweeps, step in ((_GLANCE_SWEEPS, len(LADDER)), (_PLANNING_SWEEPS, 1)):
        high, solution = len(LADDER), None
        while low < high:
            rung = min(low + step - 1, (low + high) // 2)
            sets = observed.sets(np.maximum(observed.visits, LADDER[rung]))
            start = next(
                (reached[above] for above in sorted(reached) if above >= rung), None
            )  # more visits, lower risks
            found = climb(sets, up=False, start=start, max_sweeps=sweeps, give_up=aim, tolerance=tolerance)
            reached[rung] = found.values
            if risk_at_reset(observed.system, found.values) <= aim:
                high, solution = rung, found
            else:
                low, step = rung + 1, 2 * step
    return high, solution


def _needs(observed: Observations, aim: float) -> Ints | None:
    """What the critical rows need of the fewest visits of every row that would bring the risk to `aim`."""
    high, solution = _least_rung(observed, aim)
    if solution is None:
        return None
    rows, needs = critical_rows(observed.sets(), solution).rows, np.zeros_like(observed.visits)
    needs[rows] = _least_visits(observed, rows, solution, high)
    if (needs <= observed.visits).all():  # a projection that was cut short has missed a slow leak
        needs[rows] = np.maximum(2 * observed.visits[rows], LADDER[0])
    return needs if len(rows) else None


def advise(observed: Observations, limit: Fraction) -> Advice:
    """What to sample after a refusal. It is advice, and no guarantee rests on it.

    If no number of visits would certify at the present centres, the plan is to double those of the least visited rows.
    """
    system, visits = observed.system, observed.visits
    useful = system.reachable_rows() & observed.uncertain
    needs = _needs(observed, _AIM * float(limit))
    enough = needs is not None
    if needs is None:
        needs = useful * max(2 * visits[useful].min(initial=MAX_VISITS), LADDER[0])
    if observed.method.sets == "pooled":  # one row that shows the noise teaches about all
        needs = needs.max() * (np.arange(len(needs)) == np.argmax(system.revealing * (1 + useful)))
    more = needs - visits
    rows = np.argsort(-more, kind="stable")[: (more > 0).sum()]
    return Advice(rows, more[rows], np.minimum(more, np.maximum(_GROWTH * visits, LADDER[0]))[rows], enough)
