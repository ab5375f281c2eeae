"""The options that say where a row's score, loss and id are, for every command that reads rows."""

import argparse
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Any

from floorcert._core.errors import InputError
from floorcert._core.reader.source import Input
from floorcert._core.reading import NO_ID, Reading

FORMATS = "CSV, TSV, Excel, JSON, JSON Lines or Parquet; several files, a folder of Parquet, or - for standard input"
_SCORE, _ID = ("score_column", "score_sql"), ("id_column",)
_LOSS = tuple(own.name for own in fields(Reading) if own.name not in _SCORE + _ID)


def add_files(add: Callable[..., Any], option: str, summary: str, **options: Any) -> None:
    """An option whose value is a list of files, however many times it is given."""
    add(option, type=Input, nargs="+", action="extend", default=[], metavar="FILE", help=summary, **options)


def add_reading(
    parser: argparse.ArgumentParser, *, losses: bool = True, candidates: bool = False, **options: Any
) -> None:
    """With `candidates`, the options of the score and the loss may be repeated. All get `options`, such as `needs`."""
    group = parser.add_argument_group("the columns (a dotted NAME reaches a nested field)")
    add = partial(group.add_argument, action="append" if candidates else "store", metavar="NAME", **options)
    add("--score-column", help="the score (default: score)")
    add("--score-sql", metavar="SQL", help="or an expression for it, such as 'greatest(p, 1 - p)'")
    if losses:
        add("--loss-column", help="the loss, from 0 to 1 (default: loss)")
        add("--correct-column", help="or a column where 1, true or yes means correct")
        add("--prediction-column", help="or a prediction, which is a loss where it differs from")
        add("--truth-column", help="the true answer")
        add("--loss-sql", metavar="SQL", help="or an expression for it, such as 'f1 < 0.5'")
    add("--id-column", action="store", help="the id, which no two rows may share (default: id, doc_id and the like)")
    summary = "the rows are independent, although an id repeats"
    add("--no-id-column", action="store_const", dest="id_column", const=NO_ID, help=summary)


def readings(arguments: argparse.Namespace, stored: Reading | None = None) -> list[Reading]:
    """One reading for each candidate. An option given once serves them all.

    A `stored` reading supplies whichever of the score, the loss and the id the options say nothing about.
    """
    given = {own.name: getattr(arguments, own.name, None) for own in fields(Reading)}
    for part in (_SCORE, _LOSS, _ID) if stored else ():
        if all(given[name] is None for name in part):
            given |= {name: getattr(stored, name) for name in part}
    lists = {name: value if isinstance(value, list) else [value] for name, value in given.items()}
    count = max(map(len, lists.values()))
    for name, values in lists.items():
        option = f"--{name.replace('_', '-')}"
        if len(values) not in (1, count):
            raise InputError(f"there are {count} candidates, so give {option} once or {count} times")
        if name not in _ID and any(value is not None and not value.strip() for value in values):
            raise InputError(f"{option} is empty")
    found = [Reading(**{name: values[index % len(values)] for name, values in lists.items()}) for index in range(count)]
    if len(set(found)) < count:
        raise InputError("a candidate's score and loss are given twice")
    return found
