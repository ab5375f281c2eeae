"""The binary formats, whose values carry their types: Parquet and NumPy's."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from floorcert._core.errors import InputError
from floorcert._core.reader.source import File, Request, Source, fields


def open_parquet(file: File, request: Request, partition: dict[str, str]) -> Source:
    """The `partition` has the columns that the names of the file's folders give, as in day=2024-01-31/part-0.parquet."""
    import pyarrow.parquet

    with file.open() as stream:
        schema = pyarrow.parquet.read_schema(stream)

    def keys(path: tuple[str, ...]) -> list[str]:
        found = reduce(lambda outer, key: outer.field(key).type, path, pa.struct(schema))
        return [field.name for field in found] if pa.types.is_struct(found) else []

    paths = {".".join(path): path for path in fields(request.kept, keys)}
    added = {name: value for name, value in partition.items() if name not in schema.names}

    def batches() -> Iterator[pa.RecordBatch]:
        with file.open() as stream:
            for batch in pyarrow.parquet.ParquetFile(stream, pre_buffer=False).iter_batches(
                1 << 18, columns=list(paths)
            ):
                arrays = [
                    reduce(pc.struct_field, ([key] for key in keys), batch[root]) for root, *keys in paths.values()
                ]
                arrays += [pa.repeat(value, len(batch)) for value in added.values()]
                yield pa.RecordBatch.from_arrays(arrays, [*paths, *added])

    index = [name for name in (schema.pandas_metadata or {}).get("index_columns", []) if isinstance(name, str)]
    return Source(file.name, list(dict.fromkeys([*schema.names, *paths, *added])), batches(), row_labels=index)


def open_array(file: File) -> Source:
    try:
        matrix = np.load(file.path, mmap_mode="r", allow_pickle=False)
    except ValueError as error:
        raise InputError(f"{file.name} is not a plain array of numbers: {error}") from None
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise InputError(
            f"{file.name} has shape {matrix.shape} and type {matrix.dtype}, and must be a matrix of numbers"
        )
    names, dtype = [str(index + 1) for index in range(matrix.shape[1])], matrix.dtype.newbyteorder("=")
    blocks = (np.asfortranarray(matrix[start : start + 4096], dtype) for start in range(0, len(matrix), 4096))
    return Source(file.name, names, (pa.RecordBatch.from_arrays(list(block.T), names) for block in blocks))
