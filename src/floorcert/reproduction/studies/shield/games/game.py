"""A system together with its true probabilities, and the ways to draw data from it."""

import random
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, product
from typing import Any

import numpy as np
from numpy.random import Generator

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.reproduction.engine.streams import Run
from floorcert.shield.sets import FULL, Sets, points
from floorcert.shield.system import Names, System, Transitions, assemble

EPISODE_STEPS = 200
UNSAFE = "UNSAFE"


@dataclass(frozen=True, eq=False)
class Game:
    """`weights` holds each entry's true probability, up to a factor for each row. Every state has every joint action."""

    system: System
    weights: Ints
    terminal: Bools

    @cached_property
    def truth(self) -> Sets:
        return points(self.system, self.weights)

    @cached_property
    def probabilities(self) -> Floats:
        return self.weights / np.repeat(self.truth.totals, self.system.sizes)

    @cached_property
    def ends(self) -> list[bool]:
        """Whether each state ends an episode."""
        return (self.system.unsafe | self.terminal).tolist()

    @cached_property
    def draw_reset(self) -> Callable[[float], int]:
        """The reset state that a uniform number stands for."""
        states, cumulative = list(self.system.reset), [float(total) for total in accumulate(self.system.reset.values())]
        return lambda x: states[bisect_right(cumulative, x)]

    @cached_property
    def cumulative(self) -> tuple[list[float], list[int]]:
        """The running probability of the entries within each row, and where each row starts, for a bisection."""
        totals, sizes, starts = self.truth.totals, self.system.sizes, self.system.starts.tolist()
        running = np.cumsum(self.weights) - np.repeat(np.cumsum(totals) - totals, sizes)
        return (running / np.repeat(totals, sizes)).tolist(), starts

    def stream(self, seed: int, length: int) -> Ints:
        """The entries met by uniformly random play. A longer stream of the same seed begins with a shorter one."""
        uniform, (cumulative, starts), ends = random.Random(seed).random, self.cumulative, self.ends
        successors, joint = self.system.successors.tolist(), len(self.system.state) // len(ends)
        entries: list[int] = []
        while len(entries) < length:
            state = self.draw_reset(uniform())
            for _ in range(EPISODE_STEPS):
                row = state * joint + int(uniform() * joint)
                entries.append(entry := bisect_right(cumulative, uniform(), starts[row], starts[row + 1]))
                if ends[state := successors[entry]]:
                    break
        return np.array(entries[:length])

    def count(self, entries: Ints) -> Ints:
        return np.bincount(entries, minlength=len(self.weights))

    @cached_property
    def _laws(self) -> tuple[Floats, Ints]:
        """A line of probabilities for each row, and each entry's place in its line."""
        system, row = self.system, self.system.entry_row
        place = (
            np.arange(len(row)) - system.starts[row + 1]
        )  # from the right, as NumPy gives the last cell any remainder
        table = np.zeros((len(system.sizes), system.sizes.max()))
        table[row, place] = self.probabilities
        return table, place

    def sample(self, visits: Ints, generator: Generator) -> Ints:
        """The counts from trying each row directly, `visits` times."""
        table, place = self._laws
        return generator.multinomial(visits, table)[self.system.entry_row, place]

    def sample_in_steps(self, steps: Ints, generator: Generator) -> Iterator[Ints]:
        """The counts so far, as each step tries every row with several successors so many more times.

        Many rows have the same probabilities, and it is far faster to draw for those together.
        """
        table, place = self._laws
        laws, law = np.unique(table, axis=0, return_inverse=True)
        alike = [(own, np.flatnonzero(law == index)) for index, own in enumerate(laws) if own.max() < 1]
        counts = np.zeros(table.shape, np.int64)
        for step in steps.tolist():
            for own, rows in alike:
                counts[rows] += generator.multinomial(step, own, len(rows))
            yield counts[self.system.entry_row, place]

    def sample_all(self, visits: int, run: Run, seed: int) -> Ints:
        """The counts from `visits` direct samples of every row that has several successors."""
        return self.sample(visits * (self.system.sizes > 1), run.stream(("shield", "direct", seed, visits)))

    def covered(self, sets: Sets) -> Bools:
        """Whether each row's ball holds its true distribution."""
        centre = sets.centre / np.repeat(sets.totals, self.system.sizes)
        distance = np.add.reduceat(np.abs(centre - self.probabilities), self.system.starts[:-1]) / 2
        return distance <= sets.radius / FULL


def weigh(system: System, entries: Ints, weights: Ints, terminal: Bools) -> Game:
    """The game in which each listed transition adds its weight to its entry."""
    return Game(system, np.bincount(entries, weights).astype(np.int64), terminal)


def tabulate(
    states: Sequence[Hashable],
    actions: Sequence[str],
    step: Callable[[Any, int, int], Iterable[tuple[Hashable, int]]],
    reset: Mapping[Any, Fraction],
    unsafe: Hashable = UNSAFE,
    terminal: Hashable = None,
) -> Game:
    """The game whose `step(state, action, reply)` lists successors with integer weights. Both players have `actions`."""
    index, moves = {state: code for code, state in enumerate(states)}, range(len(actions))
    listed = [
        (code, action, reply, index[successor], weight)
        for state, code in index.items()
        for action, reply in product(moves, moves)
        for successor, weight in ([(state, 1)] if state in (unsafe, terminal) else step(state, action, reply))
    ]
    *columns, weights = np.array(listed).T
    system, entries = assemble(
        Names([str(state) for state in states], actions, actions),
        Transitions(*columns),
        np.array([state == unsafe for state in states]),
        {index[state]: weight for state, weight in reset.items()},
    )
    return weigh(system, entries, weights, np.array([state == terminal for state in states]))
