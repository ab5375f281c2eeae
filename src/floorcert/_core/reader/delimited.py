"""CSV and its kin. Python's `csv` finds the header and counts lines, and Arrow reads the rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from floorcert._core.errors import InputError
from floorcert._core.reader.source import Source, matching, open_bytes, open_for_arrow

SEPARATORS = "\t;|,"  # a comma is last, because it can also be a decimal mark
HEAD_LINES = 100
BLOCK_BYTES = 1 << 22
_NUMBER = re.compile(r"\s*[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?\s*")
_TOTAL = re.compile(rb"\s*(grand )?totals?:?\s*", re.IGNORECASE)


class NotPlainError(Exception):
    """A file cannot be read with its numbers parsed on the way. Reading it as text will succeed, or will find the fault."""


class Record(NamedTuple):
    """A row with its first and last line, counted from 1."""

    line: int
    end: int
    cells: list[str]


def _lines(path: Path) -> Iterator[str]:
    with io.TextIOWrapper(open_bytes(path), encoding="utf-8-sig", errors="replace", newline="") as file:
        yield from file


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """Every row that is not empty. A lone `""` is how writers mark a missing value in a single column, so it counts."""
    csv.field_size_limit(max(csv.field_size_limit(), BLOCK_BYTES))
    rows, end = csv.reader(lines, delimiter=separator), 0
    for cells in rows:
        if cells == [""] or "".join(cells).strip():
            yield Record(end + 1, rows.line_num, cells)
        end = rows.line_num


def _usual_width(records: list[Record]) -> tuple[int, int]:
    """The commonest number of cells in a row, and the number of rows that have it."""
    return max(Counter(len(record.cells) for record in records).items(), key=lambda item: item[::-1], default=(0, 0))


def _separator(head: list[str]) -> str:
    """The separator that splits the most rows into the same number of cells."""

    def evenness(separator: str) -> int:
        return _usual_width([record for record in _records(head, separator) if len(record.cells) > 1])[1]

    best = max(SEPARATORS, key=evenness)
    return best if 2 * evenness(best) >= len(list(_records(head, best))) else ","


def _top(records: list[Record], wanted: Sequence[str] | None) -> Record:
    """The table's first row: the one with the most wanted names, or else the first that is not a title."""
    width = _usual_width(records)[0]
    named = max(records, key=lambda record: (len(matching(record.cells, wanted or ())), len(record.cells) == width))
    if matching(named.cells, wanted or ()):
        return named
    for record in records:
        spread = len(record.cells) == width and (width == 1 or "".join(record.cells[1:]).strip())
        if spread or _NUMBER.fullmatch(record.cells[0]):
            return record
    return records[0]


def _without_empty_rows(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Drop the rows that `_records` passes over. Arrow has already dropped the lines with nothing on them."""
    filled = None
    for column in batch.columns:
        if column.type != pa.binary():
            if batch.num_columns == 1:
                return batch
            has_text = column.is_valid()
        else:
            has_text = pc.invert(pc.ascii_is_space(column.view(pa.string())))
            if batch.num_columns > 1:
                has_text = pc.and_(has_text, pc.binary_length(column).cast(pa.bool_()))
        filled = has_text if filled is None else pc.or_(filled, has_text)
        if filled.true_count == len(batch):
            return batch
    return batch.filter(filled)


def _check_quotes(path: Path, separator: str) -> None:
    """Refuse a quotation mark that opens a value and does not close it, because it would swallow the rows after it."""
    rows = csv.reader(_lines(path), delimiter=separator, strict=True)
    while True:
        line = rows.line_num + 1
        try:
            next(rows)
        except StopIteration:
            return
        except csv.Error:
            if rows.line_num > line:
                raise InputError(f"{path}, line {line}: a value opens a quotation mark and does not close it") from None


def _has_line_break(cells: pa.Array) -> bool:
    if cells.type != pa.binary():
        return False
    text = np.frombuffer(cells.buffers()[2], np.uint8)
    return bool(text.min(initial=255) <= ord("\r") and np.isin(text, list(b"\r\n")).any())


def _batches(
    path: Path, separator: str, skip: int, width: int, kept: list[int], floats: list[int]
) -> Iterator[list[pa.Array]]:
    names = [str(index) for index in range(width)]
    types = {name: pa.float64() if index in floats else pa.binary() for index, name in enumerate(names)}
    block = BLOCK_BYTES // 4 if floats else BLOCK_BYTES  # small blocks are faster, and large ones hold longer rows
    has_line_break, last_label = False, b""
    try:
        with open_for_arrow(path) as file:
            for batch in pyarrow.csv.open_csv(
                file,
                pyarrow.csv.ReadOptions(column_names=names, skip_rows=skip, block_size=block, use_threads=False),
                pyarrow.csv.ParseOptions(
                    delimiter=separator,
                    newlines_in_values=len(floats) < width,
                    invalid_row_handler=lambda row: "error" if row.text.strip(f' \t"{separator}') else "skip",
                ),
                pyarrow.csv.ConvertOptions(column_types=types, null_values=[""]),
            ):
                has_line_break = has_line_break or any(map(_has_line_break, batch.columns))
                if len(rows := _without_empty_rows(batch)) and 0 not in kept:
                    last_label = rows[0][-1].as_py()
                yield rows.select(kept).columns
    except pa.ArrowInvalid:
        if floats:
            raise NotPlainError from None
        _check_quotes(path, separator)
        for line, _, cells in _records(_lines(path), separator):
            if line > skip and len(cells) != width:
                raise InputError(
                    f"{path}, line {line}: expected {width} values, like the first row, but found {len(cells)}: "
                    f"{separator.join(cells)[:60]!r}"
                ) from None
        raise
    if has_line_break:
        _check_quotes(path, separator)
    if _TOTAL.fullmatch(last_label):
        raise InputError(f"{path}: the last row is labelled as a total, which is not data. Delete it.")


def open_delimited(path: Path, wanted: Sequence[str] | None, header: bool | None, numeric: Sequence[str]) -> Source:
    head = list(islice(_lines(path), HEAD_LINES))
    separator = _separator(head)
    records = list(_records(head, separator))
    if not records:
        raise InputError(f"{path} is empty")
    top = _top(records, wanted)
    if header is None:
        header = not all(_NUMBER.fullmatch(cell) for cell in top.cells if cell.strip())
    names = [cell.strip() if header else str(index) for index, cell in enumerate(top.cells, 1)]
    skip = top.end if header else top.line - 1
    kept = matching(names, wanted)
    has_rows = records[-1].line > skip or len(head) == HEAD_LINES
    batches = _batches(path, separator, skip, len(names), kept, matching(names, numeric)) if has_rows else iter(())
    return Source(names, kept, batches, partial(_row_lines, path, separator, skip), decimal_comma=separator == ";")


def _row_lines(path: Path, separator: str, skip: int) -> Iterator[int]:
    return (record.line for record in _records(_lines(path), separator) if record.line > skip)
