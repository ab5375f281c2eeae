"""JSON. DuckDB takes the wanted fields from blocks of lines, so other fields cost no memory, whatever their shapes."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import IO, Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from floorcert._core.errors import InputError
from floorcert._core.reader.source import BLOCK_BYTES, File, Request, Source, Wanted, fields, matching
from floorcert._core.sql import connect

_ENCODE = json.JSONEncoder(ensure_ascii=False).encode
_COMMA = re.compile(r"\s*,\s*")


def _open(file: File) -> IO[str]:
    return file.open("rt", encoding="utf-8-sig", errors="replace")


def _parse(file: File, text: str, line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{file.name}, line {line + error.lineno - 1}: this is not JSON ({error.msg})") from None


def _line(record: Any) -> bytes:
    """Half of a surrogate pair, which a cut answer can end in, becomes a question mark. A list has numbered fields."""
    return _ENCODE(dict(enumerate(record, 1)) if isinstance(record, list) else record).encode(errors="replace") + b"\n"


def _elements(file: File) -> Iterator[Any]:
    """The elements of a file that is one array, a block at a time."""
    decode, text, at, expected = json.JSONDecoder().raw_decode, "", 0, re.compile(r"\s*\[\s*")
    with _open(file) as stream:
        while block := stream.read(max(BLOCK_BYTES, len(text) - at)):
            text, at = text[at:] + block, 0
            with suppress(json.JSONDecodeError):
                while start := expected.match(text, at):
                    element, at = decode(text, start.end())
                    expected = _COMMA
                    yield element
        if text[at:].strip() != "]":  # it is empty, or else parsing all of it names the line
            stream.seek(0)
            _parse(file, stream.read())


def _arrays(value: Any, name: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list) and value and isinstance(value[0], dict | list):
        yield name, value
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield from _arrays(inner, f"{name}.{key}".lstrip("."))


def _records(file: File, document: Any, wanted: Wanted) -> list[Any]:
    """The one array whose records have two wanted names, or else one. A document with none is one record."""
    roots = wanted and [*wanted, *(name.split(".")[0] for name in wanted)]
    arrays = dict(_arrays(document, "")) | ({"": [document]} if wanted else {})
    keys = {name: list({key for row in rows if isinstance(row, dict) for key in row}) for name, rows in arrays.items()}
    ranks = {name: (min(len(matching(own, roots or ())), 2), len(arrays[name]) > 1) for name, own in keys.items()}
    best = [name for name in ranks if ranks[name] == max(ranks.values())]
    if len(best) > 1 and "" not in best:
        raise InputError(
            f"{file.name} has several arrays of records, {best[:5]}, and the columns do not single one out"
        )
    return arrays[best[-1]] if best else []


def _extract(name: str, connection: Any, block: bytes, request: Request, columns: list[str]) -> pa.RecordBatch:
    """The kept fields as text, or as JSON if the file is wanted whole. New keys are added to `columns`."""
    whole = pa.Array.from_buffers(
        pa.large_string(), 1, [None, pa.py_buffer(bytes(8) + len(block).to_bytes(8, "little")), pa.py_buffer(block)]
    )
    lines = pc.ascii_trim_whitespace(pc.split_pattern(whole, "\n").values)
    lines = lines.filter(pc.binary_length(lines).cast(pa.bool_()))
    connection.register("block", pa.Table.from_arrays([lines], ["line"]))

    def pointer(path: tuple[str, ...]) -> str:
        return "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in path)

    @cache
    def keys(path: tuple[str, ...]) -> list[str]:
        shapes = connection.execute("select distinct json_keys(line, ?) from block", [pointer(path)]).fetchall()
        for (shape,) in shapes:
            if len(found := matching(shape or (), request.wanted or ())) > len({shape[index] for index in found}):
                raise InputError(
                    f"{name} has a record in which one of the keys {[shape[index] for index in found]} is repeated"
                )
        return list(dict.fromkeys(key for (shape,) in shapes for key in shape or ()))

    paths = list(fields(request.kept, keys))
    names = [".".join(path) for path in paths]
    columns += [own for own in dict.fromkeys([*keys(()), *names]) if own not in columns]
    query = f"select json_extract{'' if request.whole else '_string'}(line, ?) from block"
    found = connection.sql(query, params=[[*map(pointer, paths)] or ["/"]]).to_arrow_table()[0].combine_chunks()
    arrays = [pc.list_slice(found, index, index + 1).flatten() for index in range(len(paths))]
    arrays = [pa.ExtensionArray.from_storage(pa.json_(), array) for array in arrays] if request.whole else arrays
    return pa.RecordBatch.from_arrays(arrays or [pa.nulls(len(lines))], names or [""])


def open_json(file: File, request: Request) -> Source:
    with _open(file) as stream:
        is_array = stream.read(1024).lstrip().startswith("[")
        stream.seek(0)
        filled = filter(str.strip, stream)
        by_line = not is_array and next(filled, "").strip().endswith("}") and next(filled, None) is not None
        stream.seek(0)
        if not by_line:
            records = _elements(file) if is_array else _records(file, _parse(file, stream.read()), request.wanted)
    if not by_line:
        file.replace(map(_line, records))
    columns: list[str] = []

    def batches() -> Iterator[pa.RecordBatch]:
        first = 1
        with connect() as connection, _open(file) as stream:
            while block := stream.read(BLOCK_BYTES) + stream.readline():
                try:
                    yield _extract(file.name, connection, block.encode(), request, columns)
                except duckdb.InvalidInputException:  # Python names the line, or reads what is only odd
                    lines = [(number, line) for number, line in enumerate(block.split("\n"), first) if line.strip()]
                    mended = b"".join(_line(_parse(file, line, number)) for number, line in lines)
                    yield _extract(file.name, connection, mended, request, columns)
                first += block.count("\n")

    def places() -> Iterator[int]:
        with _open(file) as stream:
            yield from (number for number, line in enumerate(stream, 1) if line.strip())

    return Source(file.name, columns, batches(), places, "line" if by_line else "record")
