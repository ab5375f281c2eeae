"""Atomic writes, and the formats that pass between the steps of the workflow."""

import errno
import gzip
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError

SCRATCH_PREFIX = ".floorcert-partial-"


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which takes the place of `path` only if the block succeeds."""
    if path.exists() and not path.is_file():
        raise InputError(f"cannot write {path}: it is not a regular file")
    target = path.resolve()  # write through a link, as `open` does
    # Random, since process ids repeat across the nodes of a cluster.
    scratch = target.with_name(f"{SCRATCH_PREFIX}{os.urandom(8).hex()}{path.suffix}")
    try:
        if path.exists():
            scratch.touch(mode=0o600)  # a private file stays private
        yield scratch
        with scratch.open("rb+") as written:  # Windows flushes only a handle that may write
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.filename == str(scratch) or error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        scratch.unlink(missing_ok=True)


def save(value: Any, path: Path) -> None:
    """Write a DataFrame (.csv), plain data (.json, .json.gz), a figure (.pdf, .png) or text. Equal values give equal bytes."""
    with atomic(path) as scratch:
        match path.suffix:
            case ".csv":
                value.to_csv(scratch, index=False, lineterminator="\n")
            case ".gz":
                scratch.write_bytes(gzip.compress(json.dumps(value).encode(), compresslevel=1, mtime=0))
            case ".json":
                scratch.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8", newline="")
            case ".pdf":
                value.savefig(scratch, metadata={"CreationDate": None})
            case ".png":
                value.savefig(scratch)
            case _:
                scratch.write_text(value, encoding="utf-8", newline="")


def load(path: Path) -> Any:
    """Read back a .csv, .json or .json.gz file that `save` wrote."""
    match path.suffix:
        case ".csv":
            import pandas as pd

            # Users name worlds and arms, and None, NA or 1 is then a name. Only an empty cell is missing.
            names = dict.fromkeys(["world", "arm", "name"], str)
            return pd.read_csv(path, float_precision="round_trip", keep_default_na=False, na_values="", dtype=names)
        case ".gz":
            return json.loads(unpack(path))
        case _:
            return json.loads(path.read_bytes())


def unpack(path: Path) -> bytes:
    """The contents of a gzip file, whose stored length and checksum expose truncation and corruption."""
    try:
        contents = gzip.decompress(path.read_bytes())
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged: {error}") from error
    if not contents:
        raise InputError(f"{path} is damaged: it is empty")
    return contents
