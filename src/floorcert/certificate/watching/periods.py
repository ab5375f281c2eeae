"""Putting rows into batches, in the order of time."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np

from floorcert._core.arrays import Ints
from floorcert._core.errors import InputError

PERIODS = ("day", "week", "month")
DATE = r"(\d{4})[-/](\d\d?)[-/](\d\d?)"
_DATE = re.compile(DATE + r"(?!\d)")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_DIGITS = re.compile(r"(\d+)")


def natural(text: str) -> list[str | int]:
    """A key by which week-2 sorts before week-10."""
    return [int(part) if index % 2 else part for index, part in enumerate(_DIGITS.split(text))]


def _period(name: str, every: str) -> str:
    try:
        day = date(*map(int, _DATE.findall(name)[0]))
    except ValueError:
        raise InputError(f"{name!r} is not a date of the form year-month-day") from None
    return {"day": str(day), "week": str(day - timedelta(day.weekday())), "month": str(day)[:7]}[every]


def in_order(names: Sequence[str], every: str | None) -> tuple[Ints, list[str]]:
    """The batch of each name, and the batches' names. Dates and times go by day, or by week from Monday, or by month."""
    if "" in names:
        raise InputError("some rows have no date or batch")
    if all(map(_DATE.match, names)):
        names = [_period(name, every or "day") for name in names]
        ordered = sorted(set(names))
    elif every:
        odd = next(name for name in names if not _DATE.match(name))
        raise InputError(f"`every` needs dates of the form year-month-day, and {odd!r} is not one")
    elif all(map(_NUMBER.fullmatch, names)):
        ordered = sorted(set(names), key=float)
    else:
        ordered, numbers = sorted(set(names), key=natural), _DIGITS.findall(names[0])
        if len({_DIGITS.sub("0", name) for name in names}) > 1 or (len(numbers) > 1 and len(numbers[0]) != 4):
            raise InputError(
                f"the order in time of batches such as {ordered[0]!r} and {ordered[-1]!r} is not clear. "
                "Use numbers, or dates of the form year-month-day."
            )
    place = {name: index for index, name in enumerate(ordered)}
    return np.array([place[name] for name in names], np.int64), ordered
