from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from floorcert.reproduction.studies.shield.games import GAMES
from floorcert.reproduction.studies.shield.games.game import weigh
from floorcert.shield.system import Names, Transitions, assemble


def _build(listed, unsafe, reset=(0,), terminal=()):
    """A game from lines of (state, action, reply, successor, weight). States that no line leaves get self-loops."""
    states, actions, replies = (
        max(max(line[i] for line in listed) for i in group) + 1 for group in ((0, 3), (1,), (2,))
    )
    ends = set(range(states)) - {line[0] for line in listed}
    loops = [(state, a, b, state, 1) for state in ends for a in range(actions) for b in range(replies)]
    *columns, weights = np.array([*listed, *loops]).T
    names = Names(*([str(code) for code in range(count)] for count in (states, actions, replies)))
    system, entries = assemble(
        names, Transitions(*columns), np.isin(range(states), unsafe), dict.fromkeys(reset, Fraction(1))
    )
    return weigh(system, entries, weights, np.isin(range(states), terminal))


@pytest.fixture(scope="session")
def build():
    return _build


@pytest.fixture(scope="session")
def random_game():
    """Eight states with uneven numbers of actions, replies and successors. State 8 is unsafe and state 9 is safe."""

    def make(seed):
        generator = np.random.default_rng(seed)
        listed = [
            (state, action, reply, successor, generator.integers(1, 10))
            for state in range(8)
            for action in range(generator.integers(1, 4))
            for reply in range(generator.integers(1, 3))
            for successor in generator.choice(10, generator.integers(2, 6), replace=False, p=[0.05] * 8 + [0.3] * 2)
        ]
        return _build([*listed, (9, 0, 0, 9, 1)], unsafe=[8], reset=(0, 1))

    return make


@pytest.fixture(scope="session")
def game():
    return cache(lambda name: GAMES[name]())
