"""The shield at run time: it tracks a risk budget, and allows the actions that the budget can pay for."""

import json
import math
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import NotRequired, Self, TypedDict

import numpy as np

from floorcert._core.errors import InputError
from floorcert.shield.bracket import Bracket
from floorcert.shield.rows import ONE
from floorcert.shield.system import System, owners

FORMAT = "floorcert-shield/1"
NO_ACTION = ""  # the one choice of a state where episodes end


class State(TypedDict):
    """In units of 2^-32, a state's risk, the Q of each action, and the first budget if it is a reset state.

    Files from version 0.1 have no `successors`.
    """

    risk: int
    witness: str
    actions: dict[str, int]
    successors: NotRequired[dict[str, list[str]]]
    budget: NotRequired[int]


Table = dict[str, State]


def _successors(system: System) -> list[list[str]]:
    """For each choice, the states that some reply can lead to."""
    count = len(system.unsafe)
    pairs = np.sort(owners(system.choice_starts)[system.entry_row] * count + system.successors)
    choices, codes = np.divmod(pairs[np.append(True, pairs[1:] != pairs[:-1])], count)
    names = np.array(system.names.states, dtype=object)[codes].tolist()
    return [names[low:high] for low, high in pairwise([0, *np.cumsum(np.bincount(choices)).tolist()])]


def shield_table(bracket: Bracket) -> Table:
    """All that a shield needs, as plain data."""
    upper = bracket.upper
    if upper is None or not bracket.feasible:
        raise InputError(f"a shield needs a feasible certificate, and this one's status is {bracket.status!r}")
    system = bracket.sets.system
    actions = [system.names.actions[code] for code in system.action[system.choice_starts[:-1]].tolist()]
    costs = list(zip(actions, upper.action_values.tolist(), strict=True))
    successors = list(zip(actions, _successors(system), strict=True))
    states = zip(upper.values.tolist(), upper.witness.tolist(), pairwise(system.state_starts.tolist()), strict=True)
    table = {
        name: State(
            risk=risk, witness=actions[witness], actions=dict(costs[low:high]), successors=dict(successors[low:high])
        )
        for name, (risk, witness, (low, high)) in zip(system.names.states, states, strict=True)
    }
    for state, budget in bracket.budgets.items():
        table[system.names.states[state]]["budget"] = math.floor(budget * ONE)
    return table


class Shield:
    """Call `reset` at the start of each episode, take any action in `allowed`, and report it to `advance`.

    Parameters
    ----------
    table : dict
        The entry `shield` of a certified `Verdict`.
    """

    def __init__(self, table: Table | None) -> None:
        if table is None:
            raise InputError("the verdict is a refusal, so it has no shield")
        self._table = table
        self._state = State(risk=0, witness=NO_ACTION, actions={})
        self._allowed: tuple[str, ...] = ()
        self._budget = 0

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """The shield in a file that `floorcert shield --out` wrote."""
        try:
            document = json.loads(Path(path).read_bytes())
        except ValueError as error:
            raise InputError(f"{path} is not a shield certificate: {error}") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise InputError(f"{path} is not a shield certificate in the format {FORMAT}")
        if not document.get("certified"):
            raise InputError(f"{path} holds a refusal, so it has no shield")
        if not isinstance(document.get("shield"), dict):
            raise InputError(f"{path} is damaged: it says certified, but has no shield")
        return cls(document["shield"])

    @property
    def budget(self) -> float:
        """The chance of an unsafe state that the rest of this episode may still take."""
        return self._budget / ONE

    @property
    def allowed(self) -> tuple[str, ...]:
        """The actions that may be taken now. After `reset` there is one at least, unless the state has none."""
        return self._allowed

    def _enter(self, state: State, budget: int) -> None:
        self._state, self._budget, witness = state, budget, state["witness"]
        affordable = [name for name, cost in state["actions"].items() if cost <= budget or name == witness]
        self._allowed = () if witness == NO_ACTION else tuple(affordable)

    def reset(self, state: str) -> None:
        """Start an episode in one of the reset states."""
        if "budget" not in self._table.get(state, ()):
            raise InputError(f"{state!r} is not a reset state of the certificate")
        self._enter(self._table[state], self._table[state]["budget"])

    def advance(self, action: str, next_state: str) -> None:
        """Report an allowed action and where it led. A move that is not legal raises an InputError, and changes nothing."""
        if action not in self._allowed:
            raise InputError(
                f"the action {action!r} is not allowed now; allowed: {self._allowed or 'none until reset'}"
            )
        if next_state not in self._table:
            raise InputError(f"{next_state!r} is not a state of the certificate")
        if "successors" in self._state and next_state not in (legal := self._state["successors"][action]):
            raise InputError(
                f"{next_state!r} is not a legal successor of the action {action!r} here, as {legal[:10]} are. If that "
                "really happened, the legal transitions are incomplete and the certificate is void."
            )
        state = self._table[next_state]
        self._enter(state, min(ONE, state["risk"] + max(0, self._budget - self._state["actions"][action])))
