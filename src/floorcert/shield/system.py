"""What is known about a system before any data: its legal transitions, and its unsafe and reset states."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints


class Names(NamedTuple):
    """The names behind the codes. A reply is an action of the opponent."""

    states: Sequence[str]
    actions: Sequence[str]
    replies: Sequence[str]


class Transitions(NamedTuple):
    """Transitions as parallel arrays of codes."""

    state: Ints
    action: Ints
    reply: Ints
    successor: Ints


def run_starts(*columns: Ints | Floats) -> Ints:
    """Where each run of equal values begins, and then the length."""
    changes = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.flatnonzero(np.concatenate([[True], changes, [True]]))


def owners(starts: Ints) -> Ints:
    """The run that each position belongs to."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def spans(starts: Ints, runs: Ints) -> tuple[Ints, Ints]:
    """The positions in some runs, and the starts of those runs once they are put end to end."""
    first = starts[runs]
    sizes = starts[runs + 1] - first
    packed = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=packed[1:])
    return (first - packed[:-1]).repeat(sizes) + np.arange(packed[-1]), packed


def reducer(extreme: np.ufunc, starts: Ints) -> Callable[[Ints], Ints]:
    """The function that gives the maximum, or minimum, of each run. Short runs are padded, which is several times faster."""
    sizes = np.diff(starts)
    if sizes.max() * len(sizes) > 4 * starts[-1] or sizes.max() > 16:
        return lambda values: extreme.reduceat(values, starts[:-1])
    padded = starts[:-1] + np.minimum(np.arange(sizes.max())[:, None], sizes - 1)
    return lambda values: extreme.reduce(values.take(padded))


def first_equal(values: Ints, targets: Ints, starts: Ints) -> Ints:
    """The first position in each run whose value is that run's target."""
    found = np.flatnonzero(values == np.repeat(targets, np.diff(starts)))
    return found[np.searchsorted(found, starts[:-1])]


@dataclass(frozen=True, eq=False)
class System:
    """Each state has choices (state, action), each choice rows (state, action, reply), and each row entries.

    An entry is one legal successor of a row. All four levels are in lexicographic order, and every state has a row. Row r
    owns the entries from `starts[r]` to `starts[r + 1]`. `noise`, if declared, is the entry to which each outcome of one
    shared hidden variable leads, for each row.
    """

    names: Names
    state: Ints
    action: Ints
    reply: Ints
    starts: Ints
    successors: Ints
    unsafe: Bools
    reset: Mapping[int, Fraction]
    noise: Ints | None = None
    terminal: Sequence[int] = ()

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def entry_row(self) -> Ints:
        return owners(self.starts)

    @cached_property
    def choice_starts(self) -> Ints:
        """The rows of each choice."""
        return run_starts(self.state, self.action)

    @cached_property
    def choice_state(self) -> Ints:
        return self.state[self.choice_starts[:-1]]

    @cached_property
    def state_starts(self) -> Ints:
        """The choices of each state."""
        return run_starts(self.choice_state)

    @cached_property
    def worst_of_choice(self) -> Callable[[Ints], Ints]:
        return reducer(np.maximum, self.choice_starts)

    @cached_property
    def best_of_state(self) -> Callable[[Ints], Ints]:
        return reducer(np.minimum, self.state_starts)

    @cached_property
    def reset_shares(self) -> Floats:
        shares = np.zeros(len(self.unsafe))
        shares[list(self.reset)] = [float(share) for share in self.reset.values()]
        return shares

    @cached_property
    def revealing(self) -> Bools:
        """The rows whose successor gives away the outcome of the declared noise."""
        return self.sizes == (0 if self.noise is None else self.noise.shape[1])

    def per_row(self, entries: Ints) -> Ints:
        return np.add.reduceat(entries, self.starts[:-1])

    def row_names(self, row: int) -> dict[str, str]:
        return {
            "state": self.names.states[self.state[row]],
            "action": self.names.actions[self.action[row]],
            "opponent_action": self.names.replies[self.reply[row]],
        }

    def reachable_rows(self, choices: Ints | None = None) -> Bools:
        """The rows that play can meet between a reset and an unsafe state, if ego keeps to `choices`."""
        from scipy.sparse import csgraph, csr_array

        usable = ~self.unsafe[self.state]
        if choices is not None:
            usable &= np.isin(owners(self.choice_starts), choices)
        root, entries = len(self.unsafe), np.repeat(usable, self.sizes)
        sources = np.append(np.repeat(self.state, self.sizes)[entries], np.full(len(self.reset), root))
        targets = np.append(self.successors[entries], list(self.reset))
        graph = csr_array((np.ones(len(sources)), (sources, targets)), shape=(root + 1, root + 1))
        return usable & np.isin(self.state, csgraph.breadth_first_order(graph, root, return_predecessors=False))


def assemble(names: Names, legal: Transitions, unsafe: Bools, reset: Mapping[int, Fraction]) -> tuple[System, Ints]:
    """The system of transitions listed in any order and with repeats, and the entry that each became.

    `reset` holds positive weights, which need not sum to 1.
    """
    order = np.lexsort(legal[::-1])
    distinct = run_starts(*(column[order] for column in legal))
    entries = np.empty_like(order)
    entries[order] = owners(distinct)
    state, action, reply, successors = (column[order[distinct[:-1]]] for column in legal)
    starts = run_starts(state, action, reply)
    first, total = starts[:-1], sum(reset.values())
    shares = {start: reset[start] / total for start in sorted(reset)}
    return System(names, state[first], action[first], reply[first], starts, successors, unsafe, shares), entries
