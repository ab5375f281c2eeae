"""Sheets for labellers, which `spotcheck` and `watch` write: some rows, without what would sway a label."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from floorcert._core.arrays import Ints
from floorcert._core.errors import InputError
from floorcert._core.reader import Table
from floorcert._core.reader.source import matching
from floorcert._core.reading import USUAL_IDS, Reading
from floorcert._core.writer import original_rows


def add_show(parser: argparse._ActionsContainer, **options: str) -> None:
    summary = "the columns that labellers see (default: all but those of the score and the hint)"
    parser.add_argument("--show", nargs="+", action="extend", default=[], metavar="NAME", help=summary, **options)  # type: ignore[arg-type]


def with_id(reading: Reading, table: Table) -> Reading:
    """The reading, with a column that has one of the usual names of ids if it names none."""
    found = matching(table.columns, USUAL_IDS) if reading.id_column is None else []
    return replace(reading, id_column=table.columns[found[0]]) if found else reading


def to_fill(reading: Reading, table: Table) -> list[str]:
    """The columns that a labeller fills in. Those that are part of the loss but given, like a prediction, are not."""
    if not reading.loss_sql:
        return [reading.loss_name]
    absent = [name for name in reading.loss_inputs if name not in table]
    return absent or [name for name in reading.loss_inputs if name not in reading.score_inputs]


def sheet(
    paths: Sequence[Path], reading: Reading, table: Table, rows: Ints, ids: pa.Array, show: list[str], hide: list[str]
) -> pa.Table:
    """The `ids` of the `rows`, the columns to `show`, and last those to fill in."""
    whole, id_name, fill = (
        original_rows(paths, reading.score_inputs, rows),
        str(reading.id_column),
        to_fill(reading, table),
    )
    names = whole.column_names
    hidden = [part for name in (*reading.score_inputs, *hide) for part in (name, name.split(".")[0])]
    for name in show:
        if not matching(names, [name]):
            raise InputError(table.absence(name))
        if matching(hidden, [name]):
            raise InputError(f"the column {name!r} holds the score or the hint, which would sway a labeller")
    shown = [index for name in show for index in matching(names, [name])] if show else range(len(names))
    left_out = matching(names, [*hidden, id_name, *fill])
    kept = whole.select([index for index in dict.fromkeys(shown) if index not in left_out]).add_column(0, id_name, ids)
    for name in fill:
        given = matching(names, [name]) if reading.loss_sql else []
        kept = kept.append_column(name, whole[given[0]] if given else pa.nulls(len(rows), pa.string()))
    return kept


def instruction(reading: Reading, fill: Sequence[str]) -> str:
    meaning = (
        "" if reading.loss_sql
        else ": the true answer" if reading.truth_column
        else ": 1 for a right answer and 0 for a wrong one" if reading.correct_column
        else ": 1 for a wrong answer, 0 for a right one, or anything between"
    )  # fmt: skip
    return f"Fill in the column {' and '.join(map(repr, fill))}{meaning}."
