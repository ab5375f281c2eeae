"""Bertrand competition, by the rules of the MASA-Safe-RL library. The state is the last pair of prices."""

from fractions import Fraction
from itertools import product

from floorcert.reproduction.studies.shield.games.game import Game, tabulate


def bertrand() -> Game:
    states = [*product(range(2), repeat=2), "START"]
    return tabulate(states, ("high", "low"), lambda _, *prices: [(prices, 1)], {"START": Fraction(1)}, unsafe=(1, 1))
