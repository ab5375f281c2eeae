"""Downloading outside data, and checking it against its publisher's checksum."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert._core.files import atomic

TIMEOUT_SECONDS = 60
Fault = Callable[[Path], str | None]  # what a file has that it should not


def _digest(path: Path, kind: str) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.new(kind, usedforsecurity=False)).hexdigest()


def _wrong_checksum(path: Path, file: dict[str, Any]) -> str | None:
    for kind, name in {"sha256": "SHA-256", "md5": "MD5"}.items():
        if file.get(kind) and (found := _digest(path, kind)) != file[kind]:
            return f"the {name} {found}, not the published {file[kind]}"
    return None


def download(url: str, path: Path, fault: Fault) -> None:
    """Write the whole file, if no fault is found in it, or nothing."""
    import requests

    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic(path) as scratch:
        try:
            with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response, scratch.open("wb") as file:
                response.raise_for_status()
                file.writelines(response.iter_content(1 << 20))
        except requests.RequestException as error:
            cause = "the connection was cut" if isinstance(error, requests.exceptions.ChunkedEncodingError) else error
            raise InputError(f"could not download {url}: {cause}. Nothing was saved.") from error
        with scratch.open("rb") as saved:
            is_page = saved.read(1024).lstrip().startswith(b"<")
        if found := "a web page, perhaps a proxy's, in place of the data" if is_page else fault(scratch):
            raise InputError(f"{url} has {found}. Nothing was saved.")


def obtain(file: dict[str, Any], fault: Fault | None = None) -> dict[str, str]:
    """See that a file is at its `path`, and return a receipt. It is downloaded only if it is missing and has a `url`.

    It must have any `sha256` or `md5` that is given, unless `fault` is the check.
    """
    path, fault = Path(file["path"]), fault or partial(_wrong_checksum, file=file)
    if path.exists():
        if found := fault(path):
            raise InputError(
                f"{path} is not the published file: it has {found}. Replace it, or delete it and fetch again."
            )
    elif file.get("url"):
        download(file["url"], path, fault)
        print(f"fetched {path}", flush=True)
    else:
        raise InputError(f"{path} does not exist. Put the file there, or leave out real_data to download it.")
    return {"path": str(path), "sha256": _digest(path, "sha256")}


def verify(path: Path, sha256: str | None) -> None:
    obtain({"path": path, "sha256": sha256})


def obtain_all(files: list[dict[str, Any]]) -> None:
    for file in files:
        obtain(file)
