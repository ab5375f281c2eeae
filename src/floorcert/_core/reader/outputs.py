"""Guards on what commands write."""

from collections.abc import Iterable
from pathlib import Path

from floorcert._core.errors import InputError


def spreadsheet_text(text: str) -> str:
    """A user's text for a CSV cell, with a leading apostrophe where a spreadsheet would run it as a formula."""
    return f"'{text}" if text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@")) else text


def check_output(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse an output path that cannot take a file, or that is one of the inputs under any name."""
    if output.is_dir():
        raise InputError(f"cannot write {output}: it is a folder")
    if not output.parent.is_dir():
        raise InputError(f"cannot write {output}: the folder {output.parent} does not exist")
    if output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"cannot write {output}: it is an input of this command. Choose another name.")
