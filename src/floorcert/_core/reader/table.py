"""A user's table, and the checked columns that come out of it."""

import csv
import gzip
import math
import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert._core.reader.delimited import NotPlainError, open_delimited
from floorcert._core.reader.source import Source, matching, open_bytes
from floorcert._core.reader.typed import open_json_lines, open_parquet
from floorcert._core.reader.values import to_numbers, to_text

MAX_ROWS = 50_000_000
MAX_VALUES = 200_000_000
ANY = (-math.inf, math.inf)
_UNREADABLE = (pa.ArrowInvalid, pa.ArrowNotImplementedError)
_Piece = TypeVar("_Piece")


class Categories(NamedTuple):
    """A text column: its distinct values in sorted order, and each row's index among them."""

    names: list[str]
    codes: Ints


class Table:
    """The loaded columns of a file. `columns` names all that the file has, as it spells them. Rows count from 0."""

    def __init__(self, path: Path, source: Source, max_rows: int) -> None:
        self.path, self.columns, self._source = path, source.names, source
        self._pieces: dict[int, list[pa.Array]] = {index: [] for index in source.kept}
        self._rows = 0
        limit = min(max_rows, MAX_VALUES // max(len(source.kept), 1))
        for batch in source.batches if source.kept else ():
            self._rows += len(batch[0])
            if self._rows > limit:
                raise InputError(f"{path} has more than {limit:,} rows, which is the limit")
            for pieces, piece in zip(self._pieces.values(), batch, strict=True):
                pieces.append(piece)

    def __len__(self) -> int:
        return self._rows

    def __contains__(self, name: str) -> bool:
        return bool(matching(self.columns, [name]))

    @cached_property
    def lines(self) -> Ints:
        """The line on which each row starts (in Parquet, its number), counted from 1. This reads the file again."""
        return np.fromiter(self._lines(), np.int64)

    def where(self, row: int) -> str:
        """A row's place, to start a message with: "data.csv, line 12"."""
        return f"{self.path}, {'line' if self._source.lines else 'row'} {next(islice(self._lines(), row, None))}"

    def absence(self, name: str) -> str:
        """The message that a column is missing, with the columns that there are."""
        listed = ", ".join(repr(column[:40]) for column in self.columns[:30]) + ", …" * (len(self.columns) > 30)
        return f"{self.path} has no column {name!r}. Its columns are: {listed}"

    def require(self, name: str) -> int:
        """A column's position. If there is none, the error lists the columns that there are."""
        found = matching(self.columns, [name])
        if len(found) > 1:
            found = [index for index in found if self.columns[index] == name] or found
        if not found:
            raise InputError(self.absence(name))
        if len(found) > 1:
            raise InputError(f"{self.path} has {len(found)} columns named {name!r}. Rename all but one.")
        return found[0]

    def numbers(self, name: str, *, within: tuple[float, float] = ANY, blanks: bool = False) -> Floats:
        """A column of finite numbers, where true and false are 1 and 0. With `blanks`, a missing value is NaN."""
        return self._numbers(self.require(name), within, blanks)

    def matrix(self, *, within: tuple[float, float] = ANY, without: Sequence[str] = ()) -> Floats:
        """All loaded columns as numbers, in the file's order, but for those named and any empty ones at the end."""
        left_out = matching(self.columns, without)
        indices = [index for index in self._pieces if index not in left_out]
        while indices and self._is_padding(indices[-1]):
            indices.pop()
        matrix = np.empty((len(self), len(indices)), order="F")
        for position, index in enumerate(indices):
            matrix[:, position] = self._numbers(index, within, blanks=False)
        return matrix

    def categories(self, name: str, *, blanks: bool = False) -> Categories:
        """A text column, trimmed and in Unicode's composed form. With `blanks`, a missing value is the empty text."""
        index = self.require(name)
        pieces = self._convert(index, to_text, "is not plain text. Save the file as UTF-8.")
        encoded = pa.chunked_array(pieces).dictionary_encode(null_encoding="encode").combine_chunks()
        spellings = [unicodedata.normalize("NFC", text or "") for text in encoded.dictionary.to_pylist()]
        names = sorted(set(spellings))
        rank = {text: code for code, text in enumerate(names)}
        codes = np.array([rank[text] for text in spellings])[np.from_dlpack(encoded.indices).astype(np.intp)]
        if "" in rank and not blanks:
            raise self._bad_value(index, int(codes.argmin()), "is empty")
        return Categories(names, codes)

    def text(self, name: str, *, blanks: bool = False) -> list[str]:
        """The values of `categories`, row by row."""
        names, codes = self.categories(name, blanks=blanks)
        return np.array(names, dtype=object)[codes].tolist()

    def _lines(self) -> Iterator[int]:
        return self._source.lines() if self._source.lines else iter(range(1, len(self) + 1))

    def _is_padding(self, index: int) -> bool:
        """Whether a column is only what a separator at the end of each line leaves."""
        unnamed = self.columns[index] in ("", str(index + 1))
        return unnamed and not any(any(to_text(piece).unique().to_pylist()) for piece in self._pieces[index])

    def _bad_value(self, index: int, row: int, complaint: str) -> InputError:
        return InputError(f"{self.where(row)}: column {self.columns[index]!r} {complaint}")

    def _convert(self, index: int, convert: Callable[[pa.Array], _Piece], complaint: str) -> list[_Piece]:
        def fails(piece: pa.Array, length: int) -> bool:
            try:
                convert(piece[: length + 1])
            except _UNREADABLE:
                return True
            return False

        converted, start = [], 0
        for piece in self._pieces[index]:
            try:
                converted.append(convert(piece))
            except _UNREADABLE:
                row = bisect_left(range(len(piece)), True, key=partial(fails, piece))
                value = piece[row].as_py()
                shown = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
                raise self._bad_value(index, start + row, f"has {shown[:60]!r}, which {complaint}") from None
            start += len(piece)
        return converted

    def _numbers(self, index: int, within: tuple[float, float], blanks: bool) -> Floats:
        convert = partial(to_numbers, decimal_comma=self._source.decimal_comma)
        values = np.concatenate(self._convert(index, convert, "is not a plain number, such as 0.25 or -1.5e3"))
        low, high = values.min(), values.max()
        if np.isfinite([low, high]).all() and within[0] <= low and high <= within[1]:
            return values
        bad = (np.isinf(values) if blanks else ~np.isfinite(values)) | (values < within[0]) | (values > within[1])
        if bad.any():
            row = int(bad.argmax())
            found = "is empty or NaN" if np.isnan(values[row]) else f"is {values[row]:.15g}"
            needed = "a finite number" if within == ANY else f"a number from {within[0]:g} to {within[1]:g}"
            others = f" ({bad.sum():,} rows are like this)" if bad.sum() > 1 else ""
            raise self._bad_value(index, row, f"{found}, and must be {needed}{others}")
        return values


def _open(
    path: Path, wanted: Sequence[str] | None, header: bool | None, max_rows: int, numeric: Sequence[str]
) -> Source:
    with open_bytes(path) as file:
        start = file.read(1024)
    if start.startswith(b"PAR1"):
        return open_parquet(path, wanted)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe", b"\xfe\xff")):
        raise InputError(f"{path} is a workbook, an archive or UTF-16 text. Save the table as CSV in UTF-8.")
    named_json = {".json", ".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes[-2:]}
    if named_json or start.lstrip().startswith(b'{"'):
        return open_json_lines(path, wanted, max_rows)
    return open_delimited(path, wanted, header, numeric)


def read_table(
    path: str | PathLike[str],
    columns: Sequence[str] | None = None,
    *,
    header: bool | None = True,
    max_rows: int = MAX_ROWS,
    numeric: Sequence[str] = (),
) -> Table:
    """Load those of `columns` that the file has, or all of its columns. The table has at least one row.

    A CSV file read with `header=False` has columns named "1", "2" and so on. With `header=None` its first row is a
    header unless it holds only numbers. A file past `max_rows`, or past MAX_VALUES in all, is refused on reaching it.
    Naming in `numeric` the columns that will be read only as numbers changes no result, and saves time and memory.
    """
    path = Path(path)
    if not path.is_file():
        raise InputError(f"{path} is not a regular file" if path.exists() else f"{path} does not exist")
    try:
        table = Table(path, _open(path, columns, header, max_rows, numeric), max_rows)
    except NotPlainError:
        return read_table(path, columns, header=header, max_rows=max_rows)
    except (pa.ArrowException, csv.Error, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged, or is not CSV, TSV, JSON Lines or Parquet: {error}") from error
    if not len(table):
        if columns and table.columns:
            table.require(columns[0])
        raise InputError(f"{path} has no rows of data")
    return table
