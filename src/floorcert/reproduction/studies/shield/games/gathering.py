"""Gathering, after the apples-and-beam game of Leibo et al. (2017). A state is (ego, opponent, mask of apples)."""

from collections.abc import Hashable
from fractions import Fraction
from itertools import product

from floorcert.reproduction.studies.shield.games.game import UNSAFE, Game, tabulate
from floorcert.reproduction.studies.shield.games.grid import MOVES, Cell, distance, grid

SHELTER, RESPAWN = (0, 0), (2, 3)
APPLES = {(1, 2): 1, (1, 3): 2, (2, 2): 4}
FIRE = len(MOVES)
_BARE_ODDS = 3  # against a site regrowing


def gathering() -> Game:
    moves = {cell: [*targets, cell] for cell, targets in grid(3, 4).items()}

    def step(state: tuple[Cell, Cell, int], action: int, reply: int) -> list[tuple[Hashable, int]]:
        ego, opponent = moves[state[0]][action], moves[state[1]][reply]
        if distance(ego, opponent) <= 1:
            if reply == FIRE and ego != SHELTER:
                return [(UNSAFE, 1)]
            if action == FIRE:
                opponent = RESPAWN
        occupied = APPLES.get(ego, 0) | APPLES.get(opponent, 0)
        if left := state[2] & ~occupied:
            return [((ego, opponent, left), 1)]
        regrown = (mask for mask in range(8) if not mask & occupied)
        return [((ego, opponent, mask), _BARE_ODDS ** (len(APPLES) - mask.bit_count())) for mask in regrown]

    states = [*product(moves, moves, range(8)), UNSAFE]
    return tabulate(states, (*MOVES, "fire"), step, {(SHELTER, RESPAWN, 7): Fraction(1)})
