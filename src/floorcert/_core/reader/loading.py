"""From paths to tables: which format a file is, and the limits on its size."""

import csv
import gzip
import hashlib
import math
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa

from floorcert._core.errors import InputError, out_of_memory
from floorcert._core.reader.delimited import open_delimited
from floorcert._core.reader.source import BLOCK_BYTES, File, Request, Source, Wanted, matching
from floorcert._core.reader.table import Piece, Table
from floorcert._core.reader.typed import open_array, open_parquet
from floorcert._core.reader.values import UNREADABLE, plain_floats

MAX_ROWS = 50_000_000
MAX_VALUES = 200_000_000
_DAMAGE = (pa.ArrowException, csv.Error, EOFError, gzip.BadGzipFile, zlib.error, UnicodeError, RecursionError)
Paths = str | PathLike[str] | Sequence[str | PathLike[str]]


def listed(paths: Paths) -> list[Path]:
    given = [paths] if isinstance(paths, str | PathLike) else paths
    return [path if isinstance(path, Path) else Path(path) for path in given]


def _refuse_twins(paths: list[Path]) -> None:
    """Only files of one size are read, for their digests."""
    sizes = {path: path.stat().st_size for path in paths if path.is_file()}
    alike, seen = Counter(sizes.values()), dict[object, Path]()
    for path in paths:
        key: object = path
        if path in sizes and alike[sizes[path]] > 1:
            with path.open("rb") as file:
                key = hashlib.file_digest(file, "sha256").digest()
        if key in seen:
            raise InputError(f"{seen[key]} and {path} have the same contents, and their rows would count twice")
        seen[key] = path


def _files(paths: Paths) -> Iterator[tuple[Path, dict[str, str]]]:
    """Each file, with the columns that its folders' names give."""
    _refuse_twins(given := listed(paths))
    for path in given:
        if not path.exists() and str(path) != "-":
            raise InputError(f"{path} does not exist")
        if not path.is_dir():
            yield path, {}
            continue
        found = (part.relative_to(path) for part in sorted(path.rglob("*.parquet")) if part.is_file())
        if not (parts := [part for part in found if not any(name[0] in "._" for name in part.parts)]):
            raise InputError(f"{path} is a folder with no .parquet files. To read other files, name each.")
        for part in parts:
            yield path / part, dict(map(unquote, name.split("=", 1)) for name in part.parent.parts if "=" in name)  # type: ignore[misc]


def _open(path: Path, partition: dict[str, str], request: Request) -> Source:
    file = File(path)
    with file.open() as stream:
        start = stream.read(1024)
    if start.startswith(b"PAR1"):
        return open_parquet(file, request, partition)
    if start.startswith(b"\x93NUMPY"):
        return open_array(file)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from floorcert._core.reader.workbook import open_workbook

        return open_workbook(file, request)
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        with file.open("rt", encoding="utf-16", newline="") as text:
            file.replace(iter(lambda: text.read(BLOCK_BYTES).encode(), b""))
        start = start.decode("utf-16", errors="ignore").encode()
    if sum(byte < ord("\t") or ord("\r") < byte < ord(" ") for byte in start) > 50:
        raise InputError(f"{file.name} is not text, nor in a format that can be read. Save it as CSV or Parquet.")
    named_json = {".json", ".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes[-2:]}
    start = b"".join(start.removeprefix(b"\xef\xbb\xbf").split())
    if start.startswith((b'{"', b"[{", b"[[")) or (start and named_json):
        from floorcert._core.reader.records import open_json

        return open_json(file, request)
    return open_delimited(file, request)


def _compact(batch: pa.RecordBatch, numeric: Wanted) -> pa.RecordBatch:
    arrays = batch.columns
    for index in matching(batch.schema.names, numeric):
        if arrays[index].type in (pa.binary(), pa.string()):
            with suppress(*UNREADABLE):
                arrays[index] = plain_floats(arrays[index])
    return pa.RecordBatch.from_arrays(arrays, batch.schema.names)


def read_chunks(
    paths: Paths,
    columns: Wanted = None,
    *,
    rows: float = math.inf,
    header: bool | None = True,
    whole: bool = False,
    max_rows: int = MAX_ROWS,
    numeric: Wanted = (),
) -> Iterator[Table]:
    """Load those of `columns` that the files have, or all columns, as tables of about `rows` rows and at least one.

    With `whole`, `columns` only find the table in each file, and all its columns are loaded as they are. A CSV file read
    with `header=False` has columns named "1", "2" and so on. With `header=None` its first row is a header if it has text.
    Naming in `numeric` the columns that will be read only as numbers changes no result, and saves memory.
    """
    table, total, held = Table([], []), 0, 0
    for path, partition in _files(paths):
        try:
            table.sources.append(source := _open(path, partition, Request(columns, header, whole)))
            first = 0
            for batch in filter(len, source.batches):
                if held >= rows:
                    yield table
                    table, held = Table(table.sources[:], []), 0
                table.pieces.append(Piece(source, first, _compact(batch, numeric)))
                first, total, held = first + len(batch), total + len(batch), held + len(batch)
                if total > (limit := min(max_rows, MAX_VALUES // max(batch.num_columns, 1))):
                    raise InputError(f"{table.path} has more than {limit:,} rows, which is the limit")
        except (MemoryError, *_DAMAGE) as error:
            if out_of_memory(error):
                raise MemoryError(f"reading {path}") from None
            raise InputError(f"{path} is damaged, or is in no format that can be read: {error}") from error
        if columns and source.columns and not matching(source.columns, columns):
            raise InputError(table.absence(columns[0], source))
    if not held:
        raise InputError(f"{table.path} has no rows of data")
    yield table


def read_table(paths: Paths, columns: Wanted = None, **options: object) -> Table:
    """The files as one table. The options are those of `read_chunks`."""
    (table,) = read_chunks(paths, columns, **options)  # type: ignore[arg-type]
    return table
