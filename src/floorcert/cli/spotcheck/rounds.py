"""Starting a check, taking its labels in, and writing its next sheet."""

import argparse
import math
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert._core.reading import NO_ID, Reading, join_labels, labelled, load
from floorcert._core.writer import write_table
from floorcert.certificate.spot import folder as stored
from floorcert.certificate.spot.check import SpotCheck
from floorcert.cli import _inputs, _sheets
from floorcert.cli.spotcheck.pool import ROW_NUMBER, Pool, stored_ids

LEAST_SHEET = 20


def _sheet_size(check: SpotCheck) -> int:
    """People want few rounds, and a large round may overshoot: so a part of what seems to be left."""
    if check.budget is not None:
        return max(math.ceil(check.room / 2), LEAST_SHEET // 2)
    labels, needed = len(check.search.ledger.seen), check.labels_needed or math.inf
    return math.ceil(max(min(needed / 2, max(labels / 2, 100)), labels / 10, LEAST_SHEET))


def _issue(check: SpotCheck, pool: Pool, folder: Path, wanted: bool) -> tuple[Path, Any] | None:
    """The next sheet and its name, unless the last one still serves. One that is mostly blank gets no new rows."""
    command, waiting = check.command, check.waiting
    last = command["sheet"] and folder / command["sheet"]
    untouched = command["rows"] and not set(command["rows"]) - set(waiting.tolist())
    if check.settled or (untouched and last.exists() and not wanted):
        return None
    if len(waiting) > len(command["rows"]) / 2 and not wanted:
        rows = waiting
    else:
        rows = check.next_round(len(waiting) + (command["round_size"] or _sheet_size(check)))
    if not len(rows):
        return None
    number = next(own for own in count(command["round"] + 1) if not any(folder.glob(f"round-{own}.*")))
    command |= {"round": number, "sheet": f"round-{number}.{command['format']}", "rows": rows.tolist()}
    return folder / command["sheet"], pool.sheet(rows, command["show"], command["hint"])


def _commit(check: SpotCheck, pool: Pool, folder: Path, sheet: tuple[Path, Any] | None) -> None:
    """The state goes first, so that any sheet which exists can be handed in."""
    pool.remember(folder, check)
    check.save(folder)
    if sheet:
        write_table(sheet[1], sheet[0])


def _bought(arguments: argparse.Namespace, pool: Pool) -> np.ndarray | None:
    reading, table = pool.reading, pool.table
    if arguments.labels:
        return labelled(arguments.labels, reading, table)[0]
    losses = reading.losses(table) if reading.has_losses(table) else np.full(len(table), np.nan)
    if arguments.after_certify:
        return losses
    if labels := np.count_nonzero(~np.isnan(losses)):
        raise InputError(
            f"{labels:,} rows of {table.path} have labels already. If they are a random sample that you ran certify on, "
            f"add --after-certify. Otherwise empty the column {_sheets.to_fill(reading, table)[0]!r}."
        )
    return None


def start(arguments: argparse.Namespace) -> tuple[SpotCheck, list[str]]:
    folder, [reading] = arguments.folder, _inputs.readings(arguments)
    stored.check_free(folder)
    pool = Pool.read(arguments.target, reading, arguments.hint_column, first=True)
    options = {name: getattr(arguments, name) for name in ("alpha", "beta", "delta", "budget", "scope", "seed")}
    if arguments.source:
        source = load(arguments.source, [reading], needs_id=False)
        options |= {"source_scores": reading.scores(source), "source_losses": reading.losses(source, blanks=False)}
    check = SpotCheck(
        scores=pool.scores,
        hints=pool.hints,
        lower_is_better=arguments.lower_is_better,
        after_certify=_bought(arguments, pool),
        **options,
    )
    numbered = pool.reading.id_column == ROW_NUMBER != reading.id_column
    check.command = {
        "reading": reading.to_dict(),
        "id": NO_ID if numbered else pool.reading.id_column,
        "hint": arguments.hint_column,
        "show": arguments.show,
        "fill": _sheets.to_fill(reading, pool.table),
        "format": arguments.format or "csv",
        "round_size": arguments.round_size,
    } | {"round": 0, "sheet": None, "rows": []}
    sheet = _issue(check, pool, folder, wanted=True)
    if not check.search.design.offered:  # refused before any label, so there is nothing to keep
        return check, []
    folder.mkdir(parents=True, exist_ok=True)
    with stored.locked(folder):
        stored.check_free(folder)
        pool.store_ids(folder)
        _commit(check, pool, folder, sheet)
    note = f"The pool has no column of ids, so the sheets have {ROW_NUMBER!r}, and the pool must stay in order."
    return check, [note] * numbered


def _take(check: SpotCheck, pool: Pool, path: Path, arguments: argparse.Namespace) -> list[str]:
    """Add one file's labels, and say what became of them."""
    ledger, (places, losses) = check.search.ledger, join_labels([path], pool.reading, pool.ids, pool.table)
    positions = np.empty_like(pool.places)
    positions[pool.places] = np.arange(len(positions))
    positions, given = positions[places], ~np.isnan(losses)
    asked = np.array([row in check.asked or row in ledger.seen for row in positions.tolist()])
    if not asked.any():
        raise InputError(f"this check asked for none of the rows in {path}")
    had, before = {row for row, own in ledger.seen.items() if own}, len(ledger.entries)
    taken = asked & (given | arguments.skip_blanks)
    note = f"{path.name}, {datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
    check.add(positions[taken], losses[taken], correction=arguments.correct, note=note)
    entries = ledger.entries[before:]
    changed = [entry.position for entry in entries if entry.position in had]
    notes = [f"{path} has {len(entries) - len(changed):,} new answers."]
    if changed:
        example = pool.ids[int(pool.places[changed[0]])].as_py()
        rule = "The new ones count" if arguments.correct else "The higher loss counts, unless you add --correct"
        notes.append(
            f"It changes {len(changed):,} labels, such as that of {example!r}, and both are on record. {rule}."
        )
    if blank := np.count_nonzero(np.isnan(ledger.losses[positions[asked]])):
        notes.append(
            f"It has {blank:,} blank rows, which count as losses for now and are asked for again. If they cannot be "
            "labelled, hand it in with --skip-blanks."
        )
    if others := np.count_nonzero(given & ~asked):
        notes.append(f"It has {others:,} labels of rows that were not asked for, which were not taken.")
    return [" ".join(notes)]


def pool_paths(folder: Path) -> list[Path]:
    """Where the pool of the check in this folder was last seen, if there is one."""
    command = stored.read(folder)["command"] if (folder / stored.STATE).exists() else {}
    return [(folder.resolve() / path).resolve() for path in command.get("pool", ())]


def add(arguments: argparse.Namespace) -> tuple[SpotCheck, list[str]]:
    folder = arguments.folder
    stored.read(folder)
    with stored.locked(folder):
        check = SpotCheck.load(folder)
        if not (command := check.command):
            raise InputError(f"{folder} was stored from Python and names no pool, so go on with it there")
        paths = arguments.target or pool_paths(folder)
        reading = Reading.from_dict(command["reading"] | {"id_column": command["id"]})
        pool = Pool.read(paths, reading, command["hint"], first=False).matched(folder, check, arguments.extend)
        notes = [note for path in arguments.files for note in _take(check, pool, path, arguments)]
        if arguments.extend:
            new = pool.places[check.sizes[-1] :]
            check.extend(pool.scores[new], None if pool.hints is None else pool.hints[new])
            pool.store_ids(folder)
        elif pool.stamps != command["stamps"]:
            notes.append("The pool has been saved again or moved, but its ids, scores and hints are the same.")
        if arguments.budget is not None:
            check.budget = arguments.budget
        changes = {name: value for name in ("format", "round_size", "show") if (value := getattr(arguments, name))}
        wanted = any(command[name] != value for name, value in changes.items())
        command |= changes
        _commit(check, pool, folder, _issue(check, pool, folder, wanted))
    return check, notes


def record(check: SpotCheck, folder: Path) -> dict[str, list[Any]]:
    """Every label as it was handed in, beside the loss that counts for its row."""
    ledger = check.search.ledger
    ids = stored_ids(folder, check.sizes[-1]) if check.command else None
    return {
        "id": [own.position if ids is None else ids[own.position].as_py() for own in ledger.entries],
        "loss": [float(ledger.losses[own.position]) for own in ledger.entries],
        "handed_in": [own.loss for own in ledger.entries],
        "correction": [own.correction for own in ledger.entries],
        "from": [own.note for own in ledger.entries],
    }
