"""What the formats share: how a file is opened, how names are matched, and what a format hands back."""

import gzip
import re
import shutil
import sys
import unicodedata
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, Any, NamedTuple

import pyarrow as pa

BLOCK_BYTES = 1 << 22
Wanted = Sequence[str] | None


class Input(type(Path())):  # type: ignore[misc]
    """A path from the command line. If it is a pipe, it keeps what came through it, so that it can be read again."""

    piped: "Path | None" = None


class File:
    """A user's file, under the name that messages give it. What can be read only once is copied to a scratch file."""

    def __init__(self, path: Path) -> None:
        self.name, self.path = "standard input" if str(path) == "-" else str(path), path
        if piped := getattr(path, "piped", None):
            self.path = piped
        elif str(path) == "-" or not path.is_file():
            with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as pipe:
                self.replace(iter(lambda: pipe.read(BLOCK_BYTES), b""))
            if isinstance(path, Input):
                path.piped = self.path

    def replace(self, contents: Iterable[bytes]) -> None:
        """Read these bytes from now on. Their private folder goes when nothing refers to the new path."""
        scratch = Input(folder := mkdtemp(prefix="floorcert-"), "table")
        weakref.finalize(scratch, shutil.rmtree, folder, ignore_errors=True)
        with scratch.open("wb") as file:
            file.writelines(contents)
        self.path = scratch

    def open(self, mode: str = "rb", **text: Any) -> IO[Any]:
        with self.path.open("rb") as file:
            return (gzip.open if file.read(2) == b"\x1f\x8b" else open)(self.path, mode, **text)  # type: ignore[return-value]


class Request(NamedTuple):
    """The `wanted` names find the table in a file. With `whole`, all of its columns are loaded as they are."""

    wanted: Wanted
    header: bool | None
    whole: bool

    @property
    def kept(self) -> Wanted:
        return None if self.whole else self.wanted


class Source(NamedTuple):
    """An open file. Its batches hold the kept columns, and `places` reads it again for each row's number of `unit`."""

    name: str
    columns: list[str]
    batches: Iterator[pa.RecordBatch]
    places: Callable[[], Iterable[int]] = lambda: range(1, sys.maxsize)
    unit: str = "row"
    decimal_comma: bool = False
    untyped: bool = False  # its bytes are text
    row_labels: Sequence[str] = ()


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """Names that differ only in letter case, spaces, hyphens or underscores have the same key."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


def matching(names: Sequence[str], wanted: Wanted) -> list[int]:
    """The positions of the wanted names, or of all names."""
    keys = set(map(name_key, names if wanted is None else wanted))
    return [index for index, name in enumerate(names) if name_key(name) in keys]


def fields(wanted: Wanted, keys: Callable[[tuple[str, ...]], Sequence[str]], *path: str) -> Iterator[tuple[str, ...]]:
    """The paths to the wanted fields, whose names may be dotted. `keys` lists the fields directly under a path."""
    for key in keys(path):
        name = name_key(".".join([*path, key]))
        if wanted is None or name in map(name_key, wanted):
            yield (*path, key)
        if any(name_key(other).startswith(f"{name}.") for other in wanted or ()):
            yield from fields(wanted, keys, *path, key)
