"""The least fixed point of the robust reachability operator, by rising sweeps."""

from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Ints
from floorcert.shield.rows import ONE, row_values
from floorcert.shield.sets import Sets
from floorcert.shield.system import System, first_equal, reducer, run_starts

MAX_SWEEPS = 20_000
_SHORT_SWEEPS = 48  # at most, between two full sweeps


class Climb(NamedTuple):
    """Where sweeps stopped. `action_values` holds Q for each choice, and `witness` each state's least risky choice."""

    values: Ints
    action_values: Ints
    witness: Ints
    sweeps: int
    settled: bool


def risk_at_reset(system: System, values: Ints) -> float:
    return float((system.reset_shares * values).sum()) / ONE


def _short_sweeps(sets: Sets, rows: Ints, up: bool, values: Ints, count: int) -> int:
    """Raise `values` in place with the opponent held to one row for each choice, and return the number of sweeps."""
    evaluate, state = row_values(sets, rows, up), sets.system.state[rows]
    starts = run_starts(state)
    states, least = state[starts[:-1]], reducer(np.minimum, starts)
    for sweep in range(1, count + 1):
        raised = least(evaluate(values))
        if sweep % 4 == 1 and (raised == values[states]).all():
            break
        values[states] = raised
    return sweep


def climb(
    sets: Sets,
    up: bool,
    start: Ints | None = None,
    max_sweeps: int = MAX_SWEEPS,
    give_up: float = 1.0,
    tolerance: int = 0,
) -> Climb:
    """Sweep from 1 on the unsafe states and 0 elsewhere, or from the end of a lower climb, until a full sweep changes nothing.

    Between full sweeps, short ones use only each choice's worst row, and skip the choices that cannot become the least in
    time. They never pass the least fixed point, so the end is the one that full sweeps alone would reach.

    The climb ends unsettled at `max_sweeps`, or once the risk at reset passes `give_up`. A `tolerance` on the largest
    change is for planning only: no bound follows from it.
    """
    system = sets.system
    evaluate = row_values(sets, np.arange(len(system.state)), up)
    values = system.unsafe * ONE if start is None else start
    sweeps = 0
    while True:
        rows = evaluate(values)
        action_values = system.worst_of_choice(rows)
        least = system.best_of_state(action_values)
        raised = np.maximum(least, values)
        rise, sweeps = int((raised - values).max()), sweeps + 1
        if rise <= tolerance or sweeps >= max_sweeps or risk_at_reset(system, values) > give_up + 1 / ONE:
            witness = first_equal(action_values, least, system.state_starts)
            return Climb(values, action_values, witness, sweeps, rise <= tolerance)
        values = raised
        count = min(_SHORT_SWEEPS, sweeps - 4, max_sweeps - sweeps - 1)
        if count > 0:
            now = values[system.choice_state]
            contenders = (action_values <= now + count * rise) & (now < ONE)
            if contenders.any():
                worst = first_equal(rows, action_values, system.choice_starts)
                sweeps += _short_sweeps(sets, worst[contenders], up, values, count)
