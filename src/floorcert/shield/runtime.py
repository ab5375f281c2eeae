"""The shield at run time: it tracks a risk budget, and allows the actions that the budget can pay for."""

import math
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert._core.files import load
from floorcert.shield.certificate import Certificate
from floorcert.shield.rows import ONE

FORMAT = "floorcert-shield/1"
NO_ACTION = ""  # the one choice of a state where episodes end
Table = dict[str, dict[str, Any]]


def shield_table(certificate: Certificate) -> Table:
    """All that a shield needs, as plain data in units of 2^-32: each state's risk, witness, Q of each action, and reset budget."""
    upper, reset_values, demand = certificate.upper, certificate.reset_values, certificate.demand
    if upper is None or reset_values is None or demand is None or not certificate.feasible:
        raise InputError(f"a shield needs a feasible certificate, and this one's status is {certificate.status!r}")
    system = certificate.sets.system
    actions = [system.names.actions[code] for code in system.action[system.choice_starts[:-1]].tolist()]
    costs = list(zip(actions, upper.action_values.tolist(), strict=True))
    states = zip(upper.values.tolist(), upper.witness.tolist(), pairwise(system.state_starts.tolist()), strict=True)
    table = {
        name: {"risk": risk, "witness": actions[witness], "actions": dict(costs[low:high])}
        for name, (risk, witness, (low, high)) in zip(system.names.states, states, strict=True)
    }
    for state, value in reset_values.items():
        table[system.names.states[state]]["budget"] = min(ONE, math.floor((value + certificate.limit - demand) * ONE))
    return table


class Shield:
    """Call `reset` at the start of each episode, take any action in `allowed`, and report it to `advance`."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._costs: dict[str, int] = {}
        self._allowed: tuple[str, ...] = ()
        self._budget = 0

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Shield":
        """The shield in a certificate that `floorcert shield --out` wrote."""
        try:
            document = load(Path(path))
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

    def _enter(self, state: dict[str, Any], budget: int) -> None:
        self._costs, self._budget, witness = state["actions"], budget, state["witness"]
        affordable = [name for name, cost in self._costs.items() if cost <= budget or name == witness]
        self._allowed = () if witness == NO_ACTION else tuple(affordable)

    def reset(self, state: str) -> None:
        if "budget" not in self._table.get(state, ()):
            raise InputError(f"{state!r} is not a reset state of the certificate")
        self._enter(self._table[state], self._table[state]["budget"])

    def advance(self, action: str, next_state: str) -> None:
        if action not in self._allowed:
            raise InputError(
                f"the action {action!r} is not allowed now; allowed: {self._allowed or 'none until reset'}"
            )
        if next_state not in self._table:
            raise InputError(f"{next_state!r} is not a state of the certificate")
        state = self._table[next_state]
        self._enter(state, min(ONE, state["risk"] + max(0, self._budget - self._costs[action])))
