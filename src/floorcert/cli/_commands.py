"""What the library says in Python's terms, in those of the command line."""

import argparse
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from floorcert._core.errors import InputError

# The library writes an argument as `name` or `name=value`. These have options of other names.
_OPTIONS = {
    "source_scores": "--source",
    "source_weights": "--weight-column",
    "target_units": "--unit-column",
    "target_segments": "--by",
    "segments": "--by",
}
_PHRASES = {"give `1 - correct` as the loss": "name that column with --correct-column"}


def _option(name: str) -> str:
    return _OPTIONS.get(name, "--" + name.replace("_", "-"))


def in_options(text: str) -> str:
    for phrase, meaning in _PHRASES.items():
        text = text.replace(phrase, meaning)
    return re.sub(r"`([a-z_]+)(?:=True|='([\w-]+)')?`", lambda own: f"{_option(own[1])} {own[2] or ''}".strip(), text)


@contextmanager
def errors_in_options() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(in_options(str(error))) from None


def command(words: str, arguments: argparse.Namespace, names: Iterable[str]) -> str:
    """A command for a POSIX shell that repeats those of the named options that have a value."""
    parts = words.split()
    for name in names:
        option, value = _option(name), getattr(arguments, name)
        if name == "id_column" and value == "":
            parts.append("--no-id-column")
        elif value is True:
            parts.append(option)
        elif name == "thresholds" and value:
            parts += [option, *(np.format_float_positional(own, trim="-") for own in value)]
        elif value or (name == "seed" and value == 0):
            for text in map(str, value if isinstance(value, list) else [value]):
                parts += [f"{option}={text}"] if text.startswith("-") else [option, text]
    return shlex.join(parts)
