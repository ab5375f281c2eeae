"""A user's system and log, from files."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from os import PathLike

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.errors import InputError
from floorcert._core.reader import Table, read_table
from floorcert._core.reader.source import matching
from floorcert.shield.runtime import NO_ACTION
from floorcert.shield.sets import MAX_VISITS
from floorcert.shield.system import Names, System, Transitions, assemble, owners

MAX_LEGAL = 5_000_000
OPPONENT = "opponent_action"
COLUMNS = ("state", "action", OPPONENT, "next_state")
ROLES = ("unsafe", "reset", "terminal")
# What tools and people call a tally. A log may have other columns, such as a time, so only these are in doubt.
_COUNT_NAMES = (
    "counts",
    "count(*)",
    "cnt",
    "n",
    "num",
    "size",
    "freq",
    "frequency",
    "occurrences",
    "times",
    "visits",
    "weight",
)
_NO_OPPONENT = [NO_ACTION]
File = str | PathLike[str]


def _refuse_first(table: Table, bad: Bools, complaint: Callable[[int], str]) -> None:
    if bad.any():
        row, others = int(bad.argmax()), f" ({bad.sum():,} lines are like this)" if bad.sum() > 1 else ""
        raise InputError(f"{table.where(row)}: {complaint(row)}{others}")


def _refuse_lookalike(table: Table, optional: str, known: Sequence[str]) -> None:
    """To pass over an optional column under another name would certify some other system."""
    if optional not in table:
        used = {table.require(name) for name in known if name in table}
        if others := [name for index, name in enumerate(table.columns) if name and index not in used]:
            raise InputError(
                f"{table.path} has a column {others[0]!r} and none named {optional!r}. Rename or remove it."
            )


def _codes(table: Table, column: str, known: Sequence[str]) -> Ints:
    """Each value's position among `known`, or −1."""
    names, codes = table.categories(column)
    index = {name: code for code, name in enumerate(known)}
    return np.array([index.get(name, -1) for name in names])[codes]


def _case_hint(name: str, known: Sequence[str]) -> str:
    alike = [other for other in known if other.casefold() == name.casefold()]
    return f". Letter case matters, and the legal transitions have {alike[0]!r}" if alike and name not in alike else ""


def _roles(table: Table, states: Sequence[str], legal: Table) -> tuple[Bools, Bools, dict[int, Fraction]]:
    """The unsafe and terminal states, and the weights of the reset states."""
    state, names = _codes(table, "state", states), table.text("state")
    role = np.array([text.casefold() for text in table.text("role")], dtype=object)
    _refuse_lookalike(table, "weight", ("state", "role"))
    _refuse_first(table, ~np.isin(role, ROLES), lambda row: f"the role {role[row]!r} is none of {', '.join(ROLES)}")
    _refuse_first(
        table, state < 0, lambda row: f"the state {names[row]!r} is not in {legal.path}{_case_hint(names[row], states)}"
    )
    repeated = ~np.isin(np.arange(len(state)), np.unique(state, return_index=True)[1])
    _refuse_first(table, repeated, lambda row: f"the state {names[row]!r} is listed twice")
    for needed in ("unsafe", "reset"):
        if needed not in role:
            raise InputError(f"{table.path} gives no state the role {needed!r}")
    resets = role == "reset"
    weights = table.numbers("weight", blanks=True) if "weight" in table else np.full(len(state), np.nan)
    if np.isnan(weights[resets]).all():
        weights = np.ones(len(state))
    _refuse_first(table, resets & ~(weights > 0), lambda row: f"the reset state {names[row]!r} needs a weight above 0")
    reset = {code: Fraction(str(weight)) for code, weight in zip(state[resets].tolist(), weights[resets], strict=True)}
    unsafe, terminal = (np.isin(np.arange(len(states)), state[role == name]) for name in ("unsafe", "terminal"))
    return unsafe, terminal, reset


def _noise(table: Table, system: System, entries: Ints) -> Ints:
    """The entry that each outcome leads to in each row. A row with one successor need not list outcomes."""
    outcomes, outcome = table.categories("noise", blanks=True)
    row = system.entry_row[entries]
    uncertain = system.sizes[row] > 1
    if outcomes[0] == "":
        _refuse_first(
            table, uncertain & (outcome == 0), lambda _: "its row has several successors, so it needs a noise outcome"
        )
        outcomes, outcome = outcomes[1:], outcome - 1
    if not 0 < len(outcomes) * len(system.sizes) <= 4 * MAX_LEGAL:
        raise InputError(f"{table.path}: rows times noise outcomes must be from 1 to {4 * MAX_LEGAL:,}")
    noise = np.repeat(np.where(system.sizes > 1, -1, system.starts[:-1])[:, None], len(outcomes), axis=1)
    noise[row[uncertain], outcome[uncertain]] = entries[uncertain]
    clash = noise[row, outcome] != entries
    _refuse_first(table, clash, lambda at: f"the noise {outcomes[outcome[at]]!r} leads to two successors of this row")
    lacking = noise.min(axis=1)[row] < 0
    _refuse_first(
        table, lacking, lambda at: f"this row has no line for the noise {outcomes[noise[row[at]].argmin()]!r}"
    )
    return noise


def read_system(legal_path: File, states_path: File, noise: bool = False) -> System:
    """The system in a file of legal transitions and a file of states' roles. With `noise`, read the column of that name too."""
    table = read_table(legal_path, [*COLUMNS, "noise"], max_rows=MAX_LEGAL)
    states = sorted({*table.categories("state").names, *table.categories("next_state").names})
    actions, action = table.categories("action")
    _refuse_lookalike(table, OPPONENT, [*COLUMNS, "noise"])
    replies, reply = table.categories(OPPONENT) if OPPONENT in table else (_NO_OPPONENT, np.zeros_like(action))
    state, successor = _codes(table, "state", states), _codes(table, "next_state", states)

    roles = read_table(states_path, ["state", "role", "weight"])
    unsafe, terminal, reset = _roles(roles, states, table)
    leaves = terminal[state] & (successor != state)
    _refuse_first(table, leaves, lambda row: f"this leaves {states[state[row]]!r}, which {roles.path} calls terminal")
    ends = np.bincount(state, minlength=len(states)) == 0
    _refuse_first(
        table,
        (ends & ~unsafe & ~terminal)[successor],
        lambda row: (
            f"no transition leaves {states[successor[row]]!r}. List some, or make it unsafe or terminal in {roles.path}"
        ),
    )
    loops = np.flatnonzero(ends)
    listed, added = (state, action, reply, successor), (loops, np.full_like(loops, len(actions)), 0 * loops, loops)
    legal = Transitions(*(np.concatenate(parts) for parts in zip(listed, added, strict=True)))
    system, entries = assemble(Names(states, [*actions, NO_ACTION], replies), legal, unsafe, reset)
    return replace(system, noise=_noise(table, system, entries[: len(table)])) if noise else system


def _find(system: System, seen: Transitions) -> Ints:
    """The entry of each transition, or −1."""
    levels = (
        (system.choice_state, system.action[system.choice_starts[:-1]], seen.action, system.names.actions),
        (owners(system.choice_starts), system.reply, seen.reply, system.names.replies),
        (system.entry_row, system.successors, seen.successor, system.names.states),
    )
    found = seen.state
    for parents, codes, wanted, names in levels:
        keys, sought = parents * len(names) + codes, found * len(names) + wanted
        at = np.minimum(np.searchsorted(keys, sought), len(keys) - 1)
        found = np.where((keys[at] == sought) & (wanted >= 0), at, -1)
    return found


def _repeats(table: Table) -> Floats:
    repeats, (texts, codes) = table.numbers("count", within=(0, MAX_VISITS)), table.categories("count")
    grouped = np.array(
        [bool(re.fullmatch(r"[1-9]\d{0,2}[.,]000", text)) for text in texts]
    )  # 2.000 may be two thousand
    unclear = (repeats % 1 > 0) | grouped[codes]
    _refuse_first(table, unclear, lambda row: f"the count {texts[codes[row]]} is not a whole number in plain digits")
    return repeats


def read_counts(log_path: File, system: System) -> Ints:
    """How often a log has each entry. A line stands for one transition, or for `count` of them."""
    table, names = read_table(log_path, [*COLUMNS, "count"]), system.names
    alone = names.replies == _NO_OPPONENT
    if alone and OPPONENT in table:
        raise InputError(f"{table.path} has a column {OPPONENT!r}, so the legal transitions need one too")
    if "count" not in table and (found := matching(table.columns, _COUNT_NAMES)):
        raise InputError(
            f"{table.path} has a column {table.columns[found[0]]!r} and none named 'count'. Rename it to count if it says "
            "how often its line was observed, and otherwise remove it."
        )
    state, action = _codes(table, "state", names.states), _codes(table, "action", names.actions)
    reply = np.zeros_like(state) if alone else _codes(table, OPPONENT, names.replies)
    entries = _find(system, Transitions(state, action, reply, _codes(table, "next_state", names.states)))

    def illegal(row: int) -> str:
        columns = {column: table.categories(column) for column in COLUMNS if column in table}
        values = {column: text.names[text.codes[row]] for column, text in columns.items()}
        known = dict(zip(COLUMNS, (names.states, names.actions, names.replies, names.states), strict=True))
        listed = ", ".join(f"{column} {name!r}" for column, name in values.items())
        hints = "".join(_case_hint(name, known[column]) for column, name in values.items())
        return f"this is not a legal transition: {listed}{hints}"

    _refuse_first(table, entries < 0, illegal)
    repeats = _repeats(table) if "count" in table else None
    return np.bincount(entries, repeats, len(system.successors)).astype(np.int64)
