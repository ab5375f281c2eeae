"""Pursuit: ego makes for an exit behind a wall with two doors, and must not share a cell with the guard."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np

from floorcert.reproduction.studies.shield.games.game import Game, weigh
from floorcert.reproduction.studies.shield.games.grid import MOVES, Cell, grid
from floorcert.shield.system import Names, Transitions, assemble

_NOISE = np.outer([4, 1], [9, 1])  # ego's move works or fails, by the guard's


def pursuit(ego: Cell, guard: Cell, side: int = 7) -> Game:
    """The game that starts with the players on these cells of a square grid. A state is (ego, guard)."""
    middle = side // 2
    cells = grid(side, side, [(row, middle) for row in range(side) if abs(row - middle) != 1])
    index, count = {cell: code for code, cell in enumerate(cells)}, len(cells)
    moves = np.array([[index[target] for target in targets] for targets in cells.values()])
    exits = [index[0, side - 1], index[side - 1, side - 1]]
    unsafe = np.eye(count, dtype=bool).ravel()
    terminal = np.repeat(np.isin(np.arange(count), exits), count) & ~unsafe

    shape = (count, count, len(MOVES), len(MOVES), 2, 2)
    ego_from, guard_from, action, reply, ego_fails, guard_fails = np.indices(shape, sparse=True)
    ego_to = np.where(ego_fails, ego_from, moves[ego_from, action])
    guard_to = np.where(guard_fails, guard_from, moves[guard_from, reply])
    guard_to = np.where((ego_to == guard_from) & (guard_to == ego_from), ego_to, guard_to)
    state = ego_from * count + guard_from
    successor = np.where((unsafe | terminal)[state], state, ego_to * count + guard_to)

    *columns, weights = (np.broadcast_to(part, shape).ravel() for part in (state, action, reply, successor, _NOISE))
    names = Names([str(pair) for pair in product(cells, cells)], MOVES, MOVES)
    system, entries = assemble(names, Transitions(*columns), unsafe, {index[ego] * count + index[guard]: Fraction(1)})
    return weigh(replace(system, noise=entries.reshape(-1, _NOISE.size)), entries, weights, terminal)
