"""Cells as (row, column) from the top left, and the moves between them."""

from collections.abc import Collection
from itertools import product

Cell = tuple[int, int]
MOVES = ("left", "right", "up", "down", "stay")
_STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0), (0, 0))


def grid(rows: int, columns: int, walls: Collection[Cell] = ()) -> dict[Cell, list[Cell]]:
    """Where each move leads from each open cell, in order. A move into a wall or off the grid is a stay."""
    cells = set(product(range(rows), range(columns))).difference(walls)
    return {
        (row, column): [
            to if (to := (row + down, column + right)) in cells else (row, column) for down, right in _STEPS
        ]
        for row, column in sorted(cells)
    }


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
