"""Workbooks, which calamine reads. A sheet then goes the way of the CSV file that it would make."""

import csv
import io
from functools import partial
from typing import Any

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook

from floorcert._core.errors import InputError
from floorcert._core.reader.delimited import HEAD_LINES, open_delimited
from floorcert._core.reader.source import File, Request, Source, Wanted, matching


def _rank(head: list[Any], wanted: Wanted) -> int:
    """How many wanted names a sheet has in one row, up to two, or, if all columns are wanted, whether it has a row of numbers."""
    if wanted is None:
        return any(sum(isinstance(cell, float | int) for cell in row) > 1 for row in head)
    return min(max((len(matching(list(map(str, row)), wanted)) for row in head), default=0), 2)


def open_workbook(file: File, request: Request) -> Source:
    try:
        with file.open() as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheet = partial(book.get_sheet_by_name, load_merged_cells=False)
            names = book.sheet_names
            ranks = [
                len(names) == 1 or _rank(sheet(name).to_python(nrows=HEAD_LINES), request.wanted) for name in names
            ]
            best = [name for name, rank in zip(names, ranks, strict=True) if rank == max(ranks)]
            rows = sheet(best[0]).to_python(skip_empty_area=False, preserve_errors=True)
    except CalamineError as error:
        raise InputError(f"{file.name} is an archive, or a damaged workbook: {error}") from None
    if len(best) > 1 and max(ranks):
        raise InputError(f"{file.name} has a table in each of the sheets {best}. Save those that you want as files.")
    cells = ([str(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in row] for row in rows)
    csv.writer(text := io.StringIO()).writerows(cells)
    file.replace([text.getvalue().encode()])
    source = open_delimited(file, request, unit="row")
    if not request.whole:
        return source
    columns = zip(*(rows[place - 1] for place in source.places()), strict=True)
    types = [pa.float64() if all(type(cell) is float or cell == "" for cell in own) else pa.binary() for own in columns]
    return source._replace(
        batches=(batch.cast(pa.schema(zip(source.columns, types, strict=True))) for batch in source.batches)
    )
