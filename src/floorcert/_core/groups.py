"""Text columns that sort rows into groups, named alike in files that different tools wrote."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from floorcert._core.reader import Table
from floorcert._core.reader.table import Categories


def iso_date(text: str) -> str | None:
    """The one spelling of a date that starts with its year: 2024-01-31, with its time in UTC unless that is midnight."""
    with suppress(ValueError, OverflowError):
        if parts := re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)([T ].*)?", text.upper().replace(" UTC", "Z")):
            moment = datetime.fromisoformat(f"{parts[1]}-{parts[2]:0>2}-{parts[3]:0>2}{parts[4] or ''}")
            moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
            return moment.isoformat().removesuffix("T00:00:00")
    return None


def spelling_key(text: str) -> str:
    """Spellings of one group differ in letter case or width, by a final "." or ".0", or as those of one date do."""
    return iso_date(text) or re.sub(r"(?<=.)\.0*$", "", unicodedata.normalize("NFKC", text).casefold())


def groups(tables: Sequence[Table], name: str) -> tuple[list[Categories], tuple[str, ...]]:
    """Each table's groups under one list of names, and notes on how they were matched. An empty value is a group."""
    read = [table.categories(name, blanks=True) for table in tables]
    keys = {text: spelling_key(text) for text in sorted({text for own in read for text in own.names})}
    spellings = defaultdict(list)
    for text, key in keys.items():
        spellings[key].append(text)
    rank = {key: code for code, key in enumerate(sorted(spellings))}
    names = [iso_date(spellings[key][0]) or spellings[key][0] for key in rank]
    codes = [np.array([rank[keys[text]] for text in own.names], np.int32) for own in read]
    notes = []
    if merged := [" and ".join(map(repr, texts[:3])) for texts in spellings.values() if len(texts) > 1]:
        notes.append(f"In column {name!r}, spellings such as {merged[0]} were read as one group.")
    if len(read) > 1 and not np.isin(codes[0], codes[1]).any():
        examples = f"{tables[0].path} has {read[0].names[0]!r} and {tables[1].path} has {read[1].names[0]!r}"
        notes.append(f"The files share no value of column {name!r}: {examples}. Are they written in the same way?")
    return [Categories(names, code[own.codes]) for code, own in zip(codes, read, strict=True)], tuple(notes)
