"""What the formats share: how a file is opened, how names are matched, and what a format hands back."""

import gzip
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple

import pyarrow as pa


class Source(NamedTuple):
    """An open file. Each batch has an array for each index in `kept`. `lines` reads the file again, for each row's line."""

    names: list[str]
    kept: list[int]
    batches: Iterator[list[pa.Array]]
    lines: Callable[[], Iterator[int]] | None = None
    decimal_comma: bool = False


def name_key(name: str) -> str:
    """Names that differ only in letter case, spaces, hyphens or underscores have the same key."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


def matching(names: Sequence[str], wanted: Sequence[str] | None) -> list[int]:
    """The positions of the wanted names, or of all names."""
    keys = set(map(name_key, names if wanted is None else wanted))
    return [index for index, name in enumerate(names) if name_key(name) in keys]


def _is_gzipped(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def open_bytes(path: Path) -> IO[bytes]:
    return gzip.open(path) if _is_gzipped(path) else path.open("rb")  # type: ignore[return-value]


def open_for_arrow(path: Path) -> IO[bytes]:
    """Arrow reads its own files into buffers that it reuses, which is faster."""
    return open_bytes(path) if _is_gzipped(path) else pa.OSFile(bytes(path.absolute()))
