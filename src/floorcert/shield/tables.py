"""A user's system and log, from files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.errors import InputError
from floorcert._core.reader import Paths, Table, read_chunks, read_table
from floorcert._core.reader.loading import listed
from floorcert._core.reader.source import File, Source, matching
from floorcert._core.reader.table import Categories, Piece
from floorcert.shield.runtime import NO_ACTION
from floorcert.shield.sets import MAX_VISITS
from floorcert.shield.system import Names, System, Transitions, assemble, owners

MAX_LEGAL = 5_000_000
LOG_CHUNK = 500_000
ROLES = ("unsafe", "reset", "terminal")
# What tools and people call a tally. A log may have other columns, such as a time, so only these are in doubt.
_COUNT_NAMES = "counts count(*) cnt n num size freq frequency occurrences times visits weight".split()  # noqa: SIM905
_NO_OPPONENT = [NO_ACTION]


class Columns(NamedTuple):
    """The names of a log's columns. The legal transitions may have these names or the usual ones."""

    state: str = "state"
    action: str = "action"
    opponent_action: str = "opponent_action"
    next_state: str = "next_state"
    count: str = "count"  # type: ignore[assignment]


USUAL = Columns()
SHORT = Columns("s", "a", next_state="sp")  # as in the literature, where sp stands for s′


def _first_present(table: Table, *choices: Columns) -> Columns:
    """Each column under the first of its names that the table has."""
    return Columns(*(next((name for name in names if name in table), names[0]) for names in zip(*choices, strict=True)))


def _read_storm(path: Path) -> Table:
    """Storm's explicit format: the kind of model, then lines of state, choice, successor and chance, or without the choice."""
    file, lines, rows = File(path), [], []
    with file.open("rt", encoding="utf-8-sig", errors="replace") as text:
        filled = ((number, line.split()) for number, line in enumerate(text, 1) if line.strip())
        kind = " ".join(next(filled, (1, []))[1]).lower()
        if kind not in ("mdp", "dtmc"):
            raise InputError(f"{path} must start with a line that says mdp or dtmc, as Storm's explicit format does")
        for number, words in filled:
            words[1:1] = ["0"] * (kind == "dtmc")
            if not re.fullmatch(r"(\d+ ){3}(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?( \S+)?", " ".join(words)):
                raise InputError(
                    f"{path}, line {number}: expected a state, {'a choice, ' * (kind == 'mdp')}a successor and a chance"
                )
            if float(words[3]):
                lines.append(number)
                rows.append(words[:3])
            if len(rows) > MAX_LEGAL:
                raise InputError(f"{path} has more than {MAX_LEGAL:,} rows, which is the limit")
    if not rows:
        raise InputError(f"{path} has no rows of data")
    names = [USUAL.state, USUAL.action, USUAL.next_state]
    source = Source(file.name, names, iter(()), lambda: lines, "line")
    return Table([source], [Piece(source, 0, pa.record_batch(list(zip(*rows, strict=True)), names))])


def _read_legal(paths: Paths, columns: Columns) -> Table:
    first, *others = listed(paths)
    if not others and ".tra" in (suffix.lower() for suffix in first.suffixes[-2:]):
        return _read_storm(first)
    return read_table(paths, [*columns[:4], *USUAL[:4], *SHORT[:4], "noise"], max_rows=MAX_LEGAL)


def _refuse_lookalike(table: Table, optional: str, known: Sequence[str]) -> None:
    """To pass over an optional column under another name would certify some other system."""
    others = [name for name in table.columns if name and not matching(known, [name])]
    if others and optional not in table:
        raise InputError(f"{table.path} has a column {others[0]!r} and none named {optional!r}. Rename or remove it.")


def _codes(column: Categories, known: dict[str, int]) -> Ints:
    """Each value's position among `known`, or −1."""
    return np.array([known.get(name, -1) for name in column.names])[column.codes]


def _positions(names: Sequence[str]) -> dict[str, int]:
    return {name: code for code, name in enumerate(names)}


def _case_hint(name: str, known: Sequence[str]) -> str:
    alike = [other for other in known if other.casefold() == name.casefold() and other != name]
    return f". Letter case matters, and the legal transitions have {alike[0]!r}" if alike else ""


def _roles(table: Table, states: Sequence[str], legal: Table) -> tuple[dict[str, Bools], dict[int, Fraction]]:
    """The states of each role, and the weights of the reset states."""
    state, names = _codes(table.categories("state"), _positions(states)), table.text("state")
    role = np.array([text.casefold() for text in table.text("role")], dtype=object)
    words = [name for name in table.columns if name and not re.search(r"\d", "".join(table.text(name, blanks=True)))]
    _refuse_lookalike(table, "weight", ["state", "role", *words])
    table.refuse(~np.isin(role, ROLES), lambda row: f"the role {role[row]!r} is none of {', '.join(ROLES)}")
    table.refuse(
        state < 0, lambda row: f"the state {names[row]!r} is not in {legal.path}{_case_hint(names[row], states)}"
    )
    repeated = ~np.isin(np.arange(len(state)), np.unique(state, return_index=True)[1])
    table.refuse(repeated, lambda row: f"the state {names[row]!r} is listed twice")
    for needed in ("unsafe", "reset"):
        if needed not in role:
            raise InputError(f"{table.path} gives no state the role {needed!r}")
    resets = role == "reset"
    weights = table.numbers("weight", blanks=True) if "weight" in table else np.full(len(state), np.nan)
    if np.isnan(weights[resets]).all():
        weights = np.ones(len(state))
    table.refuse(resets & ~(weights > 0), lambda row: f"the reset state {names[row]!r} needs a weight above 0")
    reset = {code: Fraction(str(weight)) for code, weight in zip(state[resets].tolist(), weights[resets], strict=True)}
    return {name: np.isin(np.arange(len(states)), state[role == name]) for name in ROLES}, reset


def _noise(table: Table, system: System, entries: Ints) -> Ints:
    """The entry that each outcome leads to in each row. A row with one successor need not list outcomes."""
    outcomes, outcome = table.categories("noise", blanks=True)
    row = system.entry_row[entries]
    uncertain = system.sizes[row] > 1
    if outcomes[0] == "":
        table.refuse(
            uncertain & (outcome == 0), lambda _: "its row has several successors, so it needs a noise outcome"
        )
        outcomes, outcome = outcomes[1:], outcome - 1
    if not 0 < len(outcomes) * len(system.sizes) <= 4 * MAX_LEGAL:
        raise InputError(f"{table.path}: rows times noise outcomes must be from 1 to {4 * MAX_LEGAL:,}")
    noise = np.repeat(np.where(system.sizes > 1, -1, system.starts[:-1])[:, None], len(outcomes), axis=1)
    noise[row[uncertain], outcome[uncertain]] = entries[uncertain]
    clash = noise[row, outcome] != entries
    table.refuse(clash, lambda at: f"the noise {outcomes[outcome[at]]!r} leads to two successors of this row")
    lacking = noise.min(axis=1)[row] < 0
    table.refuse(lacking, lambda at: f"this row has no line for the noise {outcomes[noise[row[at]].argmin()]!r}")
    return noise


def _check_spelling(
    table: Table, legal: Transitions, names: Names, roles: dict[str, Bools], listed: str, unreachable: bool
) -> None:
    """A misspelt name makes a new state or action, which takes a danger away from the real one or becomes a safe haven."""
    (state, action, _, successor), states, actions = legal, names.states, names.actions
    moves, ending = successor != state, roles["unsafe"] | roles["terminal"]
    table.refuse(
        roles["terminal"][state] & moves,
        lambda row: f"this leaves {states[state[row]]!r}, which {listed} calls terminal",
    )
    table.refuse(
        ((np.bincount(state, minlength=len(states)) == 0) & ~ending)[successor],
        lambda row: (
            f"no transition leaves {states[successor[row]]!r}. List some, or make it unsafe or terminal in {listed}"
        ),
    )
    entered = np.bincount(successor[moves], minlength=len(states)) > 0
    table.refuse(
        ~(entered | ending | roles["reset"] | unreachable)[state],
        lambda row: (
            f"nothing leads to the state {states[state[row]]!r}{_case_hint(states[state[row]], states)}. If it is not "
            f"misspelt, make it a reset state in {listed}, or pass --allow-unreachable (in Python, allow_unreachable=True)"
        ),
    )
    folded = np.unique([re.sub(r"[\s_]|\.$", "", name.casefold()) for name in actions], return_inverse=True)[1]
    if folded.max() + 1 < len(actions):
        _, first, group = np.unique(state * len(actions) + folded[action], return_index=True, return_inverse=True)
        other = action[first[group]]
        table.refuse(
            other != action,
            lambda row: (
                f"this state has the actions {actions[other[row]]!r} and {actions[action[row]]!r}. Spell them alike, or rename one"
            ),
        )


def read_system(
    legal_path: Paths,
    states_path: Paths,
    noise: bool = False,
    columns: Columns = USUAL,
    allow_unreachable: bool = False,
) -> System:
    """Read what is known about a system before any data.

    Parameters
    ----------
    legal_path : path or list of paths
        Every transition that can happen, as a table or in Storm's explicit format (.tra).
    states_path : path or list of paths
        The states that have a role, and optionally the weights of the reset states.
    noise : bool
        Whether to read the column `noise` too, which pooled sets need.
    columns : Columns
        Other names that the columns of the transitions may have.
    allow_unreachable : bool
        Whether to accept states that nothing leads to, which otherwise count as misspelt.

    Returns
    -------
    System
    """
    table = _read_legal(legal_path, columns)
    columns = _first_present(table, columns, USUAL, SHORT)
    ends = [table.categories(column) for column in (columns.state, columns.next_state)]
    states = sorted({*ends[0].names, *ends[1].names})
    actions, action = table.categories(columns.action)
    _refuse_lookalike(table, columns.opponent_action, [*columns[:4], "noise"])
    opposed = columns.opponent_action in table
    replies, reply = table.categories(columns.opponent_action) if opposed else (_NO_OPPONENT, np.zeros_like(action))
    state, successor = (_codes(own, _positions(states)) for own in ends)
    given = Transitions(state, action.astype(np.int64), reply.astype(np.int64), successor)
    names = Names(states, [*actions, NO_ACTION], replies)

    named = ["state", "role", "weight"]
    declared = read_table(states_path, [*named, *read_table(states_path, named).columns])
    roles, reset = _roles(declared, states, table)
    _check_spelling(table, given, names, roles, declared.path, allow_unreachable)
    loops = np.flatnonzero(np.bincount(state, minlength=len(states)) == 0)
    added = (loops, np.full_like(loops, len(actions)), 0 * loops, loops)
    legal = Transitions(*(np.concatenate(parts) for parts in zip(given, added, strict=True)))
    system, entries = assemble(names, legal, roles["unsafe"], reset)
    declared_noise = _noise(table, system, entries[: len(table)]) if noise else None
    return replace(system, noise=declared_noise, terminal=np.flatnonzero(roles["terminal"]).tolist())


def _find(system: System, seen: Transitions) -> Ints:
    """The entry of each transition, or −1."""
    levels = (
        (system.choice_state, system.action[system.choice_starts[:-1]], seen.action, system.names.actions),
        (owners(system.choice_starts), system.reply, seen.reply, system.names.replies),
        (system.entry_row, system.successors, seen.successor, system.names.states),
    )
    order = np.argsort(seen.state)  # searches are several times faster when each is near the last
    found = seen.state[order]
    for parents, codes, wanted, names in levels:
        keys, sought = parents * len(names) + codes, found * len(names) + wanted[order]
        at = np.minimum(np.searchsorted(keys, sought), len(keys) - 1)
        found = np.where((keys[at] == sought) & (wanted[order] >= 0), at, -1)
    found[order] = found.copy()
    return found


def _repeats(table: Table, column: str) -> Floats:
    repeats, (texts, codes) = table.numbers(column, within=(0, MAX_VISITS)), table.categories(column)
    grouped = np.array([bool(re.fullmatch(r"[1-9]\d{0,2}[.,]000", text)) for text in texts])  # may be thousands
    unclear = (repeats % 1 > 0) | grouped[codes]
    table.refuse(unclear, lambda row: f"the count {texts[codes[row]]} is not a whole number in plain digits")
    return repeats


def _after_the_end(system: System, seen: Transitions) -> Bools:
    """The lines that a logger writes between episodes: any from an unsafe state, and a stay or a reset from a terminal one."""
    restarts = (seen.successor == seen.state) | np.isin(seen.successor, list(system.reset))
    return (seen.state >= 0) & (system.unsafe[seen.state] | (np.isin(seen.state, system.terminal) & restarts))


def _count(table: Table, system: System, columns: Columns, known: list[dict[str, int]]) -> Floats:
    alone = system.names.replies == _NO_OPPONENT
    if columns == USUAL and columns.state not in table:
        columns = _first_present(table, USUAL, SHORT)
    for name in set(columns) - set(USUAL):
        table.require(name)
    if alone and columns.opponent_action in table:
        raise InputError(
            f"{table.path} has a column {columns.opponent_action!r}, so the legal transitions need one too"
        )
    tallies = [table.columns[index] for index in matching(table.columns, _COUNT_NAMES)]
    if columns.count not in table and (tallies := [name for name in tallies if not matching(columns, [name])]):
        raise InputError(
            f"{table.path} has a column {tallies[0]!r} and none named 'count'. If it says how often its line was "
            "observed, name it with --count-column, and otherwise remove it."
        )
    read = {
        name: own for name, own in zip(columns, known, strict=False) if not (alone and name == columns.opponent_action)
    }
    codes = {name: _codes(table.categories(name), own) for name, own in read.items()}
    seen = Transitions(*(codes.get(name, np.zeros(len(table), int)) for name in columns[:4]))
    entries = _find(system, seen)

    def illegal(row: int) -> str:
        values = {name: table.strings(name)[row].as_py() for name in read}
        listed = ", ".join(f"{name} {value!r}" for name, value in values.items())
        hints = "".join(
            _case_hint(value, list(read[name])) for name, value in values.items() if value not in read[name]
        )
        return f"this is not a legal transition: {listed}{hints}"

    if (entries < 0).any():
        table.refuse((entries < 0) & ~_after_the_end(system, seen), illegal)
    repeats = _repeats(table, columns.count) if columns.count in table else None
    return np.bincount(entries + 1, repeats, len(system.successors) + 1)[1:].astype(float)


def read_counts(log_path: Paths, system: System, columns: Columns = USUAL) -> Ints:
    """Count a log's transitions, a part of it at a time.

    Parameters
    ----------
    log_path : path or list of paths
        A line for each observed transition, or for `count` of them.
    system : System
        What `read_system` gave. A transition that is not legal in it raises an InputError that names the line.
    columns : Columns
        The names of the log's columns.

    Returns
    -------
    numpy.ndarray
        How often each legal transition was seen, for `judge`.
    """
    states, actions, replies = map(_positions, system.names)
    tables = read_chunks(log_path, [*columns, *SHORT[:4] * (columns == USUAL)], rows=LOG_CHUNK)
    counts = (_count(table, system, columns, [states, actions, replies, states]) for table in tables)
    return sum(counts, np.zeros(len(system.successors))).astype(np.int64)
