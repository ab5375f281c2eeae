"""A user's rows: checked, then sorted, so that nothing later can depend on their order."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.errors import InputError
from floorcert.certificate.precision import LARGEST, as_written

MAX_GROUPS = 1_000
Side = Literal["left", "right"]


def _column(name: str, values: Any) -> Floats:
    try:
        if str(getattr(values, "dtype", "")).lower() == "float32" and np.ndim(values) == 1 and not np.ma.isMA(values):
            array = as_written(np.asarray(values, np.float32))
        else:
            array = (
                np.ma.filled(values.astype(float), np.nan) if np.ma.isMA(values) else np.asarray(values, dtype=float)
            )
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"`{name}` must hold numbers: {error}") from None
    if array.ndim != 1:
        raise InputError(f"`{name}` has shape {array.shape}, and must have one number for each row")
    if not len(array):
        raise InputError(f"`{name}` is empty")
    return array


def _check(name: str, array: Floats, bad: Bools, needed: str) -> Floats:
    if bad.any():
        row = int(bad.argmax())
        raise InputError(f"{name}[{row}] is {array[row]:.15g}, and must be {needed}")
    return array


def numbers(name: str, values: ArrayLike, within: tuple[float, float] | None = None, blanks: bool = False) -> Floats:
    """A column of finite numbers, in which `blanks` may be NaN."""
    array = _column(name, values)
    bad = np.isinf(array) if blanks else ~np.isfinite(array)
    if within:
        bad |= (array < within[0]) | (array > within[1])
    return _check(name, array, bad, f"a number from {within[0]:g} to {within[1]:g}" if within else "a finite number")


def scores(name: str, values: ArrayLike, blanks: bool = False) -> Floats:
    """A column of scores. An infinite one becomes the largest finite number of its sign, and ranks first or last."""
    array = _column(name, values)
    if np.isfinite(array).all():
        return array
    return _check(name, array, np.isnan(array) & (not blanks), "a number").clip(-LARGEST, LARGEST)


class Tally(NamedTuple):
    """Counts of rows and of labels, and the sums of losses and of their squares."""

    rows: Floats
    labels: Floats
    losses: Floats
    squares: Floats


@dataclass(frozen=True, eq=False)
class Sorted:
    """The scores of all rows, of the `labelled` ones and of the `lossy` ones, each rising, and the `losses` of the last."""

    scores: Floats
    labelled: Floats
    lossy: Floats
    losses: Floats

    @classmethod
    def of(cls, scores: Floats, losses: Floats | None) -> Self:
        ordered = np.sort(scores)
        ordered += 0.0  # −0 and 0 are one score
        if losses is None:
            return cls(ordered, *np.empty((3, 0)))
        blank, lossy = np.isnan(losses), losses > 0
        labelled = np.sort(scores[~blank]) + 0.0 if blank.any() else ordered
        # Complex numbers sort by their real part, then by the other, and far faster than `lexsort`.
        pairs = np.sort(scores[lossy] + 1j * losses[lossy])
        return cls(ordered, labelled, pairs.real + 0.0, pairs.imag.copy())

    @cached_property
    def _sums(self) -> list[Floats]:
        return [np.append(0, np.cumsum(self.losses[::-1] ** power)) for power in (1, 2)]

    def beyond(self, cuts: Floats, side: Side = "left") -> Tally:
        """The totals over rows whose score is at least each cut, or above it if `side` is "right"."""

        def count(scores: Floats) -> Ints:
            return len(scores) - np.searchsorted(scores, cuts, side)

        rows, lossy = count(self.scores), count(self.lossy)
        labels = rows if self.labelled is self.scores else count(self.labelled)
        return Tally(rows.astype(float), labels.astype(float), *(sums[lossy] for sums in self._sums))

    def digest(self) -> bytes:
        state = hashlib.sha256()
        partly = self.labelled if len(self.labelled) < len(self.scores) else np.empty(0)
        state.update(str([len(self.scores), len(self.labelled), len(self.lossy)]).encode())
        for array in (self.scores, partly, self.lossy, self.losses):
            state.update(np.ascontiguousarray(array, "<f8").data)
        return state.digest()


@dataclass(frozen=True, eq=False)
class Rows:
    """Higher scores are accepted first. `groups` numbers the rows' groups below `group_count`, alike in source and target.

    `units` numbers the independent units that the rows belong to, if the rows themselves are not independent.
    """

    scores: Floats
    losses: Floats | None = None
    weights: Floats | None = None
    groups: Ints | None = None
    group_count: int = 1
    units: Ints | None = None

    def __len__(self) -> int:
        return len(self.scores)

    def take(self, rows: Ints) -> "Rows":
        columns = {name: getattr(self, name) for name in ("scores", "losses", "weights", "groups", "units")}
        return replace(self, **{name: column[rows] for name, column in columns.items() if column is not None})

    def canonical(self) -> "Rows":
        """The rows by falling score, in an order that does not depend on the one they came in."""
        keys = [column for column in (self.groups, self.weights, self.losses, -self.scores) if column is not None]
        return self.take(np.lexsort(keys))

    @cached_property
    def sorted(self) -> Sorted:
        return Sorted.of(self.scores, self.losses)

    @cached_property
    def by_group(self) -> list[Sorted]:
        if self.groups is None:
            return [self.sorted]
        order = np.argsort(self.groups.astype(np.int16), kind="stable")
        members = np.split(order, np.cumsum(np.bincount(self.groups, minlength=self.group_count))[:-1])
        return [Sorted.of(self.scores[rows], None if self.losses is None else self.losses[rows]) for rows in members]

    @property
    def labels(self) -> int:
        return sum(len(group.labelled) for group in self.by_group)


def digest(source: Rows | None, target: Rows) -> str:
    """A SHA-256 of the values read. It ignores the order of rows, the names of groups and the format of files."""
    sides = [rows.by_group for rows in (source, target) if rows]
    state = hashlib.sha256(b"".join(sorted(b"".join(map(Sorted.digest, group)) for group in zip(*sides, strict=True))))
    if source and source.weights is not None:
        state.update(np.ascontiguousarray(source.canonical().weights, "<f8").data)
    if target.units is not None:  # each row with the size of its unit
        state.update(np.sort(target.scores + 1j * np.bincount(target.units)[target.units]).astype("<c16").data)
    return f"sha256:{state.hexdigest()}"


def check_match(columns: dict[str, Any]) -> None:
    """Raise an InputError unless each column that is given has a value for each row of the first, and the same index."""
    (first, own), *others = columns.items()
    for name, column in others:
        if column is None:
            continue
        if not hasattr(column, "__len__") or isinstance(column, str) or len(column) != len(own):
            raise InputError(f"`{name}` must have a value for each of the {len(own):,} rows of `{first}`")
        if hasattr(own, "iloc") and hasattr(column, "iloc") and not own.index.equals(column.index):
            raise InputError(f"`{first}` and `{name}` have different indexes. Align them, or pass arrays.")


def named(name: str, sides: list[Any]) -> tuple[list[Ints], list[str]]:
    """One numbering of the values in some columns, with the values as sorted text. 7 and 7.0 are one, and a missing one is ""."""
    import pandas as pd

    if any(np.ndim(side) != 1 for side in sides):
        raise InputError(f"`{name}` must be one column, with a value for each row")
    found = [pd.factorize(pd.Series(side), use_na_sentinel=False) for side in sides]
    texts = [
        [
            "" if pd.isna(value) else str(int(value) if isinstance(value, float) and value.is_integer() else value)
            for value in own
        ]
        for _, own in found
    ]
    names = sorted({text for own in texts for text in own}, key=lambda text: (text.casefold(), text))
    rank = {text: code for code, text in enumerate(names)}
    return [np.array([rank[text] for text in own])[codes] for (codes, _), own in zip(found, texts, strict=True)], names
