"""A user's table, and the checked columns that come out of it."""

import math
import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from floorcert._core.errors import InputError
from floorcert._core.reader.source import Source, matching
from floorcert._core.reader.values import UNREADABLE, to_numbers, to_numpy, to_text

ANY = (-math.inf, math.inf)
_BLANK = pa.Array.from_buffers(pa.string(), 1, [None, pa.py_buffer(bytes(8)), pa.py_buffer(b"")])[0]  # without pandas
_Converted = TypeVar("_Converted")


class Piece(NamedTuple):
    """Rows that were read together, and the position of the first in its file."""

    source: Source
    first: int
    batch: pa.RecordBatch


def _column(piece: Piece, name: str) -> pa.Array:
    """Of several spellings the exact one counts, unless another has a value where it has none."""
    batch, spelt = piece.batch, piece.batch.schema.names
    found = matching(spelt, [name])
    exact = [index for index in found if spelt[index] == name] or found
    others = [batch[index] for index in found if index != exact[0]]
    if len(exact) > 1 or any(pc.and_(batch[exact[0]].is_null(), other.is_valid()).true_count for other in others):
        names = " and ".join(repr(spelt[index]) for index in found)
        raise InputError(f"{piece.source.name} has {len(found)} columns named {name!r}: {names}. Merge or rename them.")
    return batch[exact[0]] if found else pa.nulls(len(batch))


class Categories(NamedTuple):
    """A text column: its distinct values in sorted order, and each row's index among them."""

    names: list[str]
    codes: NDArray[np.int32]


@dataclass(frozen=True)
class Table:
    """The loaded columns of one file or several, and any that were `added` since. Rows count from 0."""

    sources: list[Source]
    pieces: list[Piece]
    added: dict[str, pa.Array] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return self.sources[0].name + f" (with {len(self.sources) - 1:,} more)" * (len(self.sources) > 1)

    @property
    def columns(self) -> list[str]:
        """All that the files have, loaded or not, as they are first spelt."""
        names = list(self.sources[0].columns)
        for source in self.sources[1:]:
            names += [name for name in source.columns if not matching(names, [name])]
        return names

    def __len__(self) -> int:
        return sum(len(piece.batch) for piece in self.pieces)

    def __contains__(self, name: str) -> bool:
        return name in self.added or any(matching(source.columns, [name]) for source in self.sources)

    def adding(self, name: str, values: pa.Array) -> Self:
        return replace(self, added=self.added | {name: values})

    def where(self, row: int) -> str:
        """A row's place, to start a message with: "data.csv, line 12". This reads the file again."""
        pieces = iter(self.pieces)
        while row >= len((piece := next(pieces)).batch):
            row -= len(piece.batch)
        place = next(islice(piece.source.places(), piece.first + row, None))
        return f"{piece.source.name}, {piece.source.unit} {place}"

    def refuse(self, bad: NDArray[np.bool_], complaint: Callable[[int], str]) -> None:
        """Raise an InputError about the first bad row, if there is one."""
        if bad.any():
            row, others = int(bad.argmax()), f" ({bad.sum():,} rows are like this)" if bad.sum() > 1 else ""
            raise InputError(f"{self.where(row)}: {complaint(row)}{others}")

    def absence(self, name: str, source: Source | None = None) -> str:
        """The message that a column is missing, with the columns that there are."""
        path, columns = (source.name, source.columns) if source else (self.path, self.columns)
        listed = ", ".join(repr(column[:40]) for column in columns[:30]) + ", …" * (len(columns) > 30)
        return f"{path} has no column {name!r}. Its columns are: {listed}"

    def require(self, name: str) -> None:
        """Some files may lack a column, unless they have one of their own that could be it under another name."""
        holder = next((source.columns for source in self.sources if matching(source.columns, [name])), [])
        for source in self.sources if name not in self.added else ():
            own = source.columns
            if not matching(own, [name]) and (not holder or len(matching(own, holder)) < len(own)):
                raise InputError(self.absence(name, source))

    def arrays(self, name: str | int) -> list[pa.Array]:
        """A column as it was read, piece by piece. A number is a position in `columns`, for a file loaded whole."""
        if isinstance(name, int):
            if all(piece.batch.schema.equals(self.pieces[0].batch.schema) for piece in self.pieces):
                return [piece.batch[name] for piece in self.pieces]
            name = self.columns[name]
        if name in self.added:
            starts = accumulate((len(piece.batch) for piece in self.pieces), initial=0)
            return [self.added[name][start:end] for start, end in pairwise(starts)]
        self.require(name)
        return [_column(piece, name) for piece in self.pieces]

    def numbers(
        self,
        name: str | int,
        *,
        within: tuple[float, float] = ANY,
        blanks: bool = False,
        infinite: bool = False,
        single: bool = False,
    ) -> NDArray[Any]:
        """Doubles, or with `single` a column of float32 as it is. With `blanks`, a missing value is NaN."""
        pieces = self._convert(name, to_numbers, "is not a plain number, such as 0.25 or -1.5e3")
        values = np.concatenate(pieces, dtype=None if single else float)
        low, high = values.min(), values.max()
        if not (np.isfinite([low, high]).all() and within[0] <= low and high <= within[1]):
            bad = (np.isinf(values) & (not infinite)) | (np.isnan(values) & (not blanks))
            kind = "a number" if infinite else "a finite number"
            needed = kind if within == ANY else f"a number from {within[0]:g} to {within[1]:g}"

            def complaint(row: int) -> str:
                found = "empty or NaN" if np.isnan(values[row]) else f"{values[row]:.15g}"
                return f"{self._called(name)} is {found}, and must be {needed}"

            self.refuse(bad | (values < within[0]) | (values > within[1]), complaint)
        return values

    def strings(self, name: str | int, *, blanks: bool = False) -> pa.Array:
        """A column as text, trimmed and in Unicode's composed form. With `blanks`, a missing value is the empty text."""
        pieces = self._convert(name, lambda array, _: to_text(array), "is not plain text. Save the file as UTF-8.")
        text = pc.coalesce(pa.concat_arrays(pieces), _BLANK)
        if pc.string_is_ascii(text).false_count:
            encoded = text.dictionary_encode()
            composed = [unicodedata.normalize("NFC", own) for own in encoded.dictionary.to_pylist()]
            text = pa.array(composed).take(encoded.indices)
        if not blanks:
            self.refuse(np.from_dlpack(pc.binary_length(text)) == 0, lambda _: f"{self._called(name)} is empty")
        return text

    def categories(self, name: str, *, blanks: bool = False) -> Categories:
        encoded = self.strings(name, blanks=blanks).dictionary_encode()
        order = pc.sort_indices(encoded.dictionary)
        ranks = np.argsort(np.from_dlpack(order)).astype(np.int32)
        return Categories(encoded.dictionary.take(order).to_pylist(), ranks[to_numpy(encoded.indices)])

    def text(self, name: str, *, blanks: bool = False) -> list[str]:
        return self.strings(name, blanks=blanks).to_pylist()

    def _called(self, name: str | int) -> str:
        return f"column {self.columns[name] if isinstance(name, int) else name!r}"

    def _convert(
        self, name: str | int, convert: Callable[[pa.Array, bool], _Converted], complaint: str
    ) -> list[_Converted]:
        def fails(array: pa.Array, comma: bool, length: int) -> bool:
            try:
                convert(array[: length + 1], comma)
            except UNREADABLE:
                return True
            return False

        converted, start = [], 0
        for piece, array in zip(self.pieces, self.arrays(name), strict=True):
            try:
                converted.append(convert(array, piece.source.decimal_comma))
            except UNREADABLE:
                row = bisect_left(range(len(array) - 1), True, key=partial(fails, array, piece.source.decimal_comma))
                value = array[row].as_py()
                shown = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
                raise InputError(
                    f"{self.where(start + row)}: {self._called(name)} has {shown[:60]!r}, which {complaint}"
                ) from None
            start += len(array)
        return converted
