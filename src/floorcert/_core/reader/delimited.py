"""CSV and its kin. Python's `csv` finds the header and counts lines, and Arrow reads the rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from floorcert._core.errors import InputError
from floorcert._core.reader.source import BLOCK_BYTES, File, Request, Source, Wanted, matching
from floorcert._core.reader.values import kind

HEAD_LINES = 100
MAX_EMPTY_ROWS = 5
_TOTAL = re.compile(rb"\s*((grand |sub)?totals?|average|mean):?\s*", re.IGNORECASE)


class Record(NamedTuple):
    """A row with its first and last line, counted from 1. A lone `""` marks a missing value, so it is not empty."""

    line: int
    end: int
    cells: list[str]

    def __bool__(self) -> bool:
        return self.cells == [""] or bool("".join(self.cells).strip())


def _lines(file: File) -> Iterator[str]:
    with file.open("rt", encoding="utf-8-sig", errors="replace", newline="") as text:
        yield from text


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), BLOCK_BYTES))
    rows, end = csv.reader(lines, delimiter=separator), 0
    for cells in rows:
        yield Record(end + 1, end := rows.line_num, cells)


def _top(records: list[Record], wanted: Wanted) -> tuple[tuple[int, int], Record]:
    """How well these rows make a table, and its first: the one with the most wanted names, or the first under any title."""
    widths = Counter(len(record.cells) for record in records)
    width = max(widths, key=lambda width: (widths[width], width))
    named = max(records, key=lambda record: (len(matching(record.cells, wanted or ())), len(record.cells) == width))
    if found := len(matching(named.cells, wanted or ())):
        return (found, len(named.cells)), named
    spread = (row for row in records if len(row.cells) == width and (width == 1 or "".join(row.cells[1:]).strip()))
    return (0, widths[width] * (width > 1)), next(spread, records[0])


def _check_title(file: File, records: list[Record], top: Record, wanted: Wanted) -> None:
    """Refuse rows above the header that have a number in the first wanted column, or look like the row under it."""
    columns = [index for name in wanted or () for index in matching(top.cells, [name])] or range(len(top.cells))
    kinds = {row.line: [kind("".join(row.cells[index : index + 1])) for index in columns] for row in records}
    under = next((own for line, own in kinds.items() if line > top.line), None)
    if data := [line for line, own in kinds.items() if line < top.line and (own[0] == "number" or own == under)]:
        raise InputError(
            f"{file.name}, line {data[0]}: {len(data)} rows above the header on line {top.line} look like data, up to "
            f"line {data[-1]}. Move the header to the top, or delete them."
        )


def _check_rows(file: File, separator: str, skip: int, width: int) -> None:
    """Name a row of the wrong width, or a quotation mark that is not closed and would swallow the rows after it."""
    rows, end = csv.reader(islice(_lines(file), skip, None), delimiter=separator, strict=True), 0
    while True:
        try:
            for cells in rows:
                if len(cells) != width and "".join(cells).strip():
                    found = f"{len(cells)}: {separator.join(cells)[:60]!r}"
                    raise InputError(f"{file.name}, line {skip + end + 1}: expected {width} values, but found {found}")
                end = rows.line_num
            return
        except csv.Error:
            if rows.line_num > end + 1:
                where = f"{file.name}, line {skip + end + 1}"
                raise InputError(f"{where}: a value opens a quotation mark and does not close it") from None
            end = rows.line_num


def _check_empty_rows(file: File, separator: str, skip: int, width: int) -> None:
    """Rows of empty cells may be rows without a score. So may blank lines, if there is only one column."""
    lines, among = list[int](), 0
    for row in _records(_lines(file), separator):
        if row:
            among = len(lines)
        elif row.line > skip and (len(row.cells) > 1 or width == 1):
            lines.append(row.line)
    if among > MAX_EMPTY_ROWS:
        raise InputError(
            f"{file.name} has {among:,} empty rows among its data (lines {', '.join(map(str, lines[:5]))}, …), and to pass "
            "over so many could hide rows that have no score. Fill them in (a score of -inf ranks last), or delete them."
        )


def _quotes_pair_up(file: File, separator: str) -> bool:
    """A quick sign that `_check_rows` would find no open quotation mark: they open and close values in turn."""
    edges, count = list(f'{separator}"\r\n'.encode()), 0
    with file.open() as stream:
        while block := stream.read(BLOCK_BYTES) + stream.readline():
            text = np.frombuffer(b"\n%b\n" % block.removeprefix(b"\xef\xbb\xbf"), np.uint8)
            marks = np.flatnonzero(text == ord('"'))
            if not np.isin(text[marks - 1 + 2 * ((count + np.arange(len(marks))) % 2)], edges).all():
                return False
            count += len(marks)
    return count % 2 == 0


def _filled(cells: pa.Array, alone: bool) -> pa.Array:
    """Which cells make their row count, as in `Record`. Arrow gives null for an empty cell without quotation marks."""
    text = pc.invert(pc.ascii_is_space(cells.view(pa.string())))
    return pc.and_kleene(cells.is_valid(), text if alone else pc.and_(text, pc.binary_length(cells).cast(pa.bool_())))


def _has_line_break(cells: pa.Array) -> bool:
    text = np.frombuffer(cells.buffers()[2], np.uint8)
    return bool(text.min(initial=255) <= ord("\r") and ((text == ord("\n")) | (text == ord("\r"))).any())


def _batches(file: File, separator: str, skip: int, names: list[str], wanted: Wanted) -> Iterator[pa.RecordBatch]:
    width, kept, numbered = len(names), matching(names, wanted), [str(index) for index in range(len(names))]
    doubtful, empty, labels = False, 0, None

    def pass_over(row: Any) -> str:
        nonlocal empty
        empty += 1
        return "error" if row.text.strip(f' \t"{separator}') else "skip"

    try:
        with file.open() as stream:
            for batch in pyarrow.csv.open_csv(
                stream,
                pyarrow.csv.ReadOptions(
                    column_names=numbered, skip_rows=skip, block_size=BLOCK_BYTES, use_threads=False
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=separator,
                    newlines_in_values=True,
                    ignore_empty_lines=width > 1,
                    invalid_row_handler=pass_over,
                ),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(numbered, pa.binary()),
                    null_values=[""],
                    strings_can_be_null=True,
                    quoted_strings_can_be_null=False,
                ),
            ):
                doubtful = doubtful or any(map(_has_line_break, batch.columns))
                if (filled := _filled(batch[0], width == 1)).false_count:
                    filled = reduce(pc.or_, (_filled(cells, width == 1) for cells in batch.columns))
                empty += filled.false_count
                if rows := batch.filter(filled) if filled.false_count else batch:
                    labels = rows[0]
                    yield rows.select(kept).rename_columns([names[index] for index in kept])
    except pa.ArrowInvalid:
        _check_rows(file, separator, skip, width)
        raise
    if doubtful and not _quotes_pair_up(file, separator):
        _check_rows(file, separator, skip, width)
    if empty > MAX_EMPTY_ROWS:
        _check_empty_rows(file, separator, skip, width)
    if labels and _TOTAL.fullmatch(labels[-1].as_py() or b"") and pc.equal(labels, labels[-1]).true_count == 1:
        raise InputError(f"{file.name}: the last row is labelled as a total or a mean, which is not data. Delete it.")


def open_delimited(file: File, request: Request, unit: str = "line") -> Source:
    wanted, header, separators = request.wanted, request.header, ",\t;|" if unit == "line" else ","
    head = list(islice(_lines(file), HEAD_LINES))
    splits = {mark: rows for mark in separators if (rows := list(filter(None, _records(head, mark))))}
    if "," not in splits:
        raise InputError(f"{file.name} is empty")
    # A comma can also be a decimal mark, so it loses a tie to any other separator that splits the rows.
    ranks = {mark: _top(rows, wanted)[0] for mark, rows in splits.items()}
    separator = max(splits, key=lambda mark: (ranks[mark], mark != "," and ranks[mark][1] > 1))
    records, top = splits[separator], _top(splits[separator], wanted)[1]
    _check_title(file, records, top, wanted)
    header = "text" in map(kind, top.cells) if header is None else header
    names = [cell.strip().strip('"') if header else str(index) for index, cell in enumerate(top.cells, 1)]
    skip = top.end if header else top.line - 1
    has_rows = records[-1].line > skip or len(head) == HEAD_LINES

    def places() -> Iterator[int]:
        rows = enumerate(_records(_lines(file), separator), 1)
        return (row.line if unit == "line" else number for number, row in rows if row and row.line > skip)

    batches = _batches(file, separator, skip, names, request.kept) if has_rows else iter(())
    return Source(file.name, names, batches, places, unit, separator == ";", untyped=True)
