"""Markov Stag Hunt, by the rules of the MASA-Safe-RL library, on a 2×4 grid. A state is (ego, opponent, plant, stag)."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from itertools import product

from floorcert.reproduction.studies.shield.games.game import UNSAFE, Game, tabulate
from floorcert.reproduction.studies.shield.games.grid import MOVES, Cell, distance, grid

DONE = "DONE"
_GRID = grid(2, 4)


def _free(*taken: Cell) -> list[Cell]:
    return [cell for cell in _GRID if cell not in taken]


def _stag_moves(ego: Cell, opponent: Cell, plant: Cell, stag: Cell) -> list[tuple[Cell, int]]:
    """Where the stag goes, in tenths."""
    nearer = min(ego, opponent, key=lambda player: distance(player, stag))
    closer = [cell for cell in _GRID[stag] if distance(cell, nearer) < distance(stag, nearer)]
    return [(stag, 8), *((stag if cell in (ego, opponent, plant) else cell, 2 // len(closer)) for cell in closer)]


@cache
def _after_moves(ego: Cell, opponent: Cell, plant: Cell, stag: Cell) -> list[tuple[Hashable, int]]:
    if ego == opponent == stag:
        return [((ego, opponent, plant, cell), 1) for cell in _free(ego, plant)]
    if stag in (ego, opponent):
        return [(UNSAFE if stag == ego else DONE, 1)]
    return [
        ((ego, opponent, grown, moved), weight)
        for moved, weight in _stag_moves(ego, opponent, plant, stag)
        for grown in (_free(ego, opponent, moved) if plant in (ego, opponent) else [plant])
    ]


def _step(state: tuple[Cell, Cell, Cell, Cell], action: int, reply: int) -> list[tuple[Hashable, int]]:
    return _after_moves(_GRID[state[0]][action], _GRID[state[1]][reply], *state[2:])


def stag_hunt() -> Game:
    reset = {
        (*players, plant, stag): Fraction(1, len(_free(*players)) * len(_free(*players, plant)))
        for players in product(_GRID, _GRID)
        for plant in _free(*players)
        for stag in _free(*players, plant)
    }
    return tabulate([*reset, UNSAFE, DONE], MOVES, _step, reset, terminal=DONE)
