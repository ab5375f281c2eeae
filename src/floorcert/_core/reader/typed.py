"""The formats whose values carry their types: JSON Lines and Parquet."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from floorcert._core.errors import InputError
from floorcert._core.reader.source import Source, matching, open_bytes

BLOCK_BYTES = 1 << 22


def open_parquet(path: Path, wanted: Sequence[str] | None) -> Source:
    import pyarrow.parquet

    with open_bytes(path) as file:
        names = pyarrow.parquet.read_schema(file).names
    kept = matching(names, wanted)

    def batches() -> Iterator[list[pa.Array]]:
        with open_bytes(path) as file:
            for batch in pyarrow.parquet.ParquetFile(file).iter_batches(1 << 20, columns=[names[i] for i in kept]):
                yield batch.columns

    return Source(names, kept, batches())


def _filled_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with open_bytes(path) as file:
        yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())


def _object(path: Path, number: int, line: bytes) -> dict[str, Any]:
    try:
        value = None if line.lstrip().startswith(b"[") else json.loads(line)
    except ValueError as error:
        cause = getattr(error, "msg", "not UTF-8")
        raise InputError(f"{path}, line {number}: JSON Lines needs one JSON object on each line ({cause})") from None
    if not isinstance(value, dict):
        raise InputError(
            f"{path}, line {number}: JSON Lines needs one JSON object on each line, with no [ ] around them"
        )
    return value


def _as_text(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value)


def _blocks(path: Path, wanted: Sequence[str] | None) -> Iterator[dict[str, pa.Array]]:
    """The columns of each block of lines, with nulls in place of those that are not wanted."""
    import pyarrow.json

    first = 1
    with open_bytes(path) as file:
        while block := file.read(BLOCK_BYTES) + file.readline():
            try:
                options = pyarrow.json.ReadOptions(block_size=len(block) + 1, use_threads=False)
                table = pyarrow.json.read_json(pa.BufferReader(block), options)
                columns = {name: table[name].combine_chunks() for name in table.column_names}
            except pa.ArrowInvalid:  # a bad line, or a key whose values are of several types
                rows = [_object(path, *line) for line in enumerate(block.split(b"\n"), first) if line[1].strip()]
                keys = dict.fromkeys(key for row in rows for key in row)
                columns = {key: pa.array([_as_text(row.get(key)) for row in rows], pa.string()) for key in keys}
            kept = set(matching(list(columns), wanted))
            yield {
                name: column if i in kept else pa.nulls(len(column)) for i, (name, column) in enumerate(columns.items())
            }
            first += block.count(b"\n")


def open_json_lines(path: Path, wanted: Sequence[str] | None, max_rows: int) -> Source:
    """A key may first appear on any line, so the file is read before its columns are known."""
    blocks, sizes = [], []
    for block in filter(None, _blocks(path, wanted)):
        blocks.append(block)
        sizes.append(max(map(len, block.values())))
        if sum(sizes) > max_rows:
            break
    names = list(dict.fromkeys(name for block in blocks for name in block))
    kept = matching(names, wanted)
    batches = ([block.get(names[i], pa.nulls(size)) for i in kept] for block, size in zip(blocks, sizes, strict=True))
    return Source(names, kept, batches, lambda: (number for number, _ in _filled_lines(path)))
