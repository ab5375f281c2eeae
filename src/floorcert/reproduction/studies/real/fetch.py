"""Downloading outside data, and checking it against its publisher's SHA-256."""

import hashlib
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert._core.files import atomic

TIMEOUT_SECONDS = 60


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def verify(path: Path, sha256: str | None) -> None:
    if sha256 and (found := sha256_of(path)) != sha256:
        raise InputError(
            f"{path} is not the published file: its SHA-256 is {found}, not {sha256}. Replace it, or delete it and fetch again."
        )


def download(url: str, path: Path, sha256: str | None) -> None:
    """Write the whole file, with the right checksum if one is known, or nothing."""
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
        if sha256 and (found := sha256_of(scratch)) != sha256:
            raise InputError(f"{url} has the SHA-256 {found}, not the published {sha256}. Nothing was saved.")


def obtain(file: dict[str, Any]) -> dict[str, str]:
    """See that a file is at its `path`, and return a receipt. It is downloaded only if it is missing and has a `url`."""
    path = Path(file["path"])
    if path.exists():
        verify(path, file.get("sha256"))
    elif file.get("url"):
        download(file["url"], path, file.get("sha256"))
        print(f"fetched {path}", flush=True)
    else:
        raise InputError(f"{path} does not exist. Put the file there, or leave out real_data to download it.")
    return {"path": str(path), "sha256": sha256_of(path)}


def obtain_all(files: list[dict[str, Any]]) -> None:
    for file in files:
        obtain(file)
