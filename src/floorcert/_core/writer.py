"""Writing tables for users: copies of their rows, in which text stays text, and guards on where a command writes."""

import csv
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from floorcert._core.errors import InputError
from floorcert._core.files import atomic
from floorcert._core.reader import Paths, read_chunks
from floorcert._core.reader.values import UNREADABLE, indexes

SHEET_ROWS, SHEET_COLUMNS, CELL_CHARACTERS = 1_048_576, 16_384, 32_767
_SIGNED_NUMBER = re.compile(r"[-+]((\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?%?|inf|Inf|Infinity)")


def spreadsheet_text(text: str) -> str:
    """A user's text for a CSV cell, with a leading apostrophe where a spreadsheet would run it as a formula."""
    runs = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if runs and not _SIGNED_NUMBER.fullmatch(text.strip(" ")) else text


def check_output(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse an output path that cannot take a file, or that is one of the inputs under any name."""
    if output.is_dir():
        raise InputError(f"cannot write {output}: it is a folder")
    if not output.parent.is_dir():
        raise InputError(f"cannot write {output}: the folder {output.parent} does not exist")
    for path in (path for path in inputs if path and path.exists()):
        read_with_folder = output.suffix == ".parquet" and path.resolve() in output.resolve().parents
        if read_with_folder or (output.exists() and output.samefile(path)):
            raise InputError(f"cannot write {output}: it is an input of this command. Choose another name.")


def original_rows(paths: Paths, known: Sequence[str], rows: ArrayLike | None = None) -> pa.Table:
    """Every column of the files as it is, in all rows or in those at the given positions, in that order.

    `known` names the columns that were read before, which find the table in each file again.
    """
    wanted, order = (None, None) if rows is None else np.unique(np.asarray(rows, int), return_inverse=True)
    parts, start = [], 0
    for table in read_chunks(paths, known, whole=True, rows=1):
        ((source, _, batch),) = table.pieces
        if wanted is not None:
            batch = batch.take(indexes(wanted[(start <= wanted) & (wanted < start + len(batch))] - start))
        start += len(table)
        try:
            arrays = [
                own.cast(pa.string()) if source.untyped and own.type == pa.binary() else own for own in batch.columns
            ]
        except UNREADABLE:
            raise InputError(
                f"{source.name} has text that is not UTF-8, and cannot be copied. Save it as UTF-8."
            ) from None
        parts.append(pa.Table.from_arrays(arrays, batch.schema.names))
    try:
        whole = pa.concat_tables(
            parts, promote_options="none" if all(part.schema == parts[0].schema for part in parts) else "permissive"
        )
    except pa.ArrowException as error:
        raise InputError(f"the files' columns differ too much to be copied into one table: {error}") from None
    return whole if order is None else whole.take(indexes(order))


def _is_json(column: Any) -> bool:
    return isinstance(column.type, pa.JsonType)


def _values(column: Any) -> list[Any]:
    if _is_json(column):
        return [text and json.loads(text) for text in column.to_pylist()]
    if pa.types.is_temporal(column.type):
        return column.cast(pa.string()).to_pylist()
    if column.type == pa.float32():  # by its own shortest digits: 0.9, not 0.8999999761581421
        return column.cast(pa.string()).cast(pa.float64()).to_pylist()
    return column.to_pylist()


def _rows(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    for batch in table.to_batches(1 << 16):
        yield from zip(*map(_values, batch.columns), strict=True)


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def _write_csv(table: pa.Table, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(spreadsheet_text, table.column_names))
        writer.writerows([spreadsheet_text(_text(value)) for value in row] for row in _rows(table))


def _write_json_lines(table: pa.Table, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for row in _rows(table):
            file.write(
                json.dumps(dict(zip(table.column_names, row, strict=True)), ensure_ascii=False, default=str) + "\n"
            )


def _write_parquet(table: pa.Table, path: Path) -> None:
    import pyarrow.parquet

    def typed(column: Any) -> Any:
        """JSON's plain values get their own type, if they share one."""
        if _is_json(column) and not any(isinstance(value, list | dict) for value in (_values(column))):
            with suppress(pa.ArrowException, OverflowError):
                return pa.array(_values(column))
        return column

    with path.open("wb") as file:
        pyarrow.parquet.write_table(pa.Table.from_arrays(list(map(typed, table.columns)), table.column_names), file)


def _write_workbook(table: pa.Table, path: Path) -> None:
    import xlsxwriter

    if len(table) >= SHEET_ROWS or table.num_columns > SHEET_COLUMNS:
        raise InputError(f"a sheet holds {SHEET_ROWS - 1:,} rows and {SHEET_COLUMNS:,} columns. Write CSV or Parquet.")
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})  # so an edited cell stays text too
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, table.num_columns - 1, 18)
        for row, values in enumerate([table.column_names, *_rows(table)]):
            for column, value in enumerate(values):
                if isinstance(value, bool):
                    sheet.write_boolean(row, column, value)
                elif (
                    isinstance(value, int | float)
                    and math.isfinite(value)
                    and float(f"{value:.16g}") == value
                    and abs(value) < 1e15
                ):
                    sheet.write_number(row, column, value)
                elif len(text := _text(value)) > CELL_CHARACTERS:
                    name = table.column_names[column]
                    raise InputError(
                        f"column {name!r} has a text of over {CELL_CHARACTERS:,} characters, which a sheet would cut. Write CSV."
                    )
                elif text:
                    sheet.write_string(row, column, text, as_text)


WRITERS = {".csv": _write_csv, ".xlsx": _write_workbook, ".parquet": _write_parquet, ".jsonl": _write_json_lines}


def check_table_name(path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"cannot write {path}: a table's name must end in one of {', '.join(WRITERS)}")


def write_table(table: pa.Table | Mapping[str, Any], path: Path, default: str = "") -> None:
    """Write a table atomically, in the format of the name's suffix or else of the `default` one. None is an empty cell."""
    if not default:
        check_table_name(path)
    table = table if isinstance(table, pa.Table) else pa.table(table)
    if path.suffix.lower() in (".jsonl", ".parquet") and len(set(table.column_names)) < table.num_columns:
        raise InputError(f"cannot write {path}: two columns have one name. Rename one, or write CSV.")
    with atomic(path) as scratch:
        (WRITERS.get(path.suffix.lower()) or WRITERS[default])(table, scratch)
