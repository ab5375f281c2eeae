"""How the score, the loss and the id of a row are read from a user's columns, and how labels join their rows.

reading = Reading(score_sql="greatest(p, 1 - p)", prediction_column="y_pred", truth_column="y_true", id_column="id")
table = load(paths, [reading], text=["region"])
scores, losses = reading.scores(table), reading.losses(table)
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.errors import InputError
from floorcert._core.reader import Paths, Table, read_table
from floorcert._core.reader.source import matching
from floorcert._core.reader.values import MISSING, UNREADABLE, to_numbers, to_numpy

NO_ID = ""
# What tools and people call the id of a row. With no id column named, a repeat in one of these is an error.
_THINGS = "doc sample example question item row record instance request task prompt problem query unique"
USUAL_IDS = ("id", "uid", "uuid", "guid", "qid", "idx", *(f"{thing}_id" for thing in _THINGS.split()))
SHOWN = 5


def _mask(flags: pa.Array) -> Bools:
    return np.from_dlpack(flags.cast(pa.uint8())).astype(bool)


def _filled(text: pa.Array) -> Bools:
    return np.from_dlpack(pc.binary_length(text)) > 0


def _listed(text: pa.Array) -> str:
    distinct = text.unique()
    return ", ".join(map(repr, distinct[:SHOWN].to_pylist())) + ", …" * (len(distinct) > SHOWN)


def _typed(table: Table, name: str) -> pa.Array:
    """A column for SQL, whatever its file's format: numbers, truth values, lists, structs or text, with null if blank."""
    from floorcert._core import sql

    arrays = table.arrays(name)
    if len({array.type for array in arrays}) == 1 and (
        pa.types.is_nested(arrays[0].type) or arrays[0].type == pa.bool_()
    ):
        return pa.chunked_array(arrays)
    if all(array.type in (pa.float32(), pa.float64()) for array in arrays):
        return pa.array(table.numbers(name, blanks=True, infinite=True, single=True), from_pandas=True)
    text = table.strings(name, blanks=True)
    text = text.filter(pc.if_else(pc.equal(text, ""), None, True), null_selection_behavior="emit_null")
    if text.null_count == len(text):
        return pa.nulls(len(text))
    head = text.drop_null()[:64]
    for kind in (pa.int64(), pa.float64(), pa.bool_()):
        with suppress(*UNREADABLE):
            head.cast(kind)
            return pa.array(to_numpy(text.cast(kind)), from_pandas=True) if kind == pa.float64() else text.cast(kind)
    with suppress(*UNREADABLE):
        return pa.array(
            to_numbers(text, all(source.decimal_comma for source in table.sources), words=False), from_pandas=True
        )
    return sql.unpacked(text) if head[0].as_py()[0] in "[{" else text


def _computed(table: Table, expression: str) -> Table:
    """The table with an expression's values added under its own text."""
    from floorcert._core import sql

    columns = {name: _typed(table, name) for name in sql.names(expression)}
    values = sql.evaluate(expression, columns)
    for name, column in () if sql.tests_for_blanks(expression) else columns.items():
        invented = np.asarray(pc.and_(column.is_null(), values.is_valid()))
        table.refuse(
            invented,
            lambda _, name=name: (  # type: ignore[misc]
                f"column {name!r} is empty, yet the SQL {expression!r} gives a value, as ELSE does. Say what an empty "
                "cell means, with IS NULL or coalesce"
            ),
        )
    return table.adding(expression, values)


def _mismatches(table: Table, prediction: str, truth: str) -> Floats:
    """1 where the two differ, which a missing prediction does, and NaN where the truth is blank."""
    given, right = (
        pc.replace_substring_regex(table.strings(name, blanks=True), r"^(-?\d+)(\.0+|,00?)$", r"\1")
        for name in (prediction, truth)
    )
    yes_or_no = "^(|[01]|true|false|yes|no|[tfyn])$"
    if not any(
        pc.match_substring_regex(own.unique(), yes_or_no, ignore_case=True).false_count for own in (given, right)
    ):
        differ = to_numbers(given) != to_numbers(right)
    else:
        differ = _mask(pc.not_equal(given, right))
        unseen = ~_mask(pc.is_in(right, given))
        table.refuse(
            unseen & _mask(pc.match_substring_regex(right, f"^({MISSING})$", ignore_case=True)),
            lambda row: (
                f"column {truth!r} has {right[row].as_py()!r}, which may be an answer or no label. Leave a missing label empty"
            ),
        )
        table.refuse(
            unseen & _mask(pc.equal(pc.utf8_lower(given), pc.utf8_lower(right))),
            lambda row: (
                f"{given[row].as_py()!r} and {right[row].as_py()!r} differ only in letter case. Say whether that is wrong "
                f"in SQL, as with lower({prediction}) <> lower({truth})"
            ),
        )
    return np.where(_filled(right), differ, np.nan)


@dataclass(frozen=True)
class Reading:
    """Where a row's score, loss and id are. A name may be dotted, to reach a nested field.

    The score is in `score_column` ("score" if nothing is given), or is `score_sql`. The loss is in `loss_column` ("loss" if
    nothing is given), or is 1 − `correct_column`, or is whether `prediction_column` differs from `truth_column`, or is
    `loss_sql`. With no `id_column`, columns with the usual names of ids are checked for repeats, and with NO_ID none is.
    """

    score_column: str | None = None
    score_sql: str | None = None
    loss_column: str | None = None
    correct_column: str | None = None
    prediction_column: str | None = None
    truth_column: str | None = None
    loss_sql: str | None = None
    id_column: str | None = None

    def __post_init__(self) -> None:
        if self.score_column and self.score_sql:
            raise InputError("give the score as a column or as SQL, not both")
        if bool(self.prediction_column) != bool(self.truth_column):
            raise InputError("a prediction column and a truth column go together")
        if sum(map(bool, (self.loss_column, self.correct_column, self.truth_column, self.loss_sql))) > 1:
            raise InputError(
                "give the loss in one way, not both: as a loss, as correct, as a prediction and truth, or as SQL"
            )

    def to_dict(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        known = [own.name for own in fields(cls)]
        if not isinstance(stored, Mapping) or any(
            key not in known or not isinstance(text, str | None) for key, text in stored.items()
        ):
            raise InputError(f"how a file is read must be given as text under the keys {known}, not as {stored!r}")
        return cls(**stored)

    @property
    def score_name(self) -> str:
        return self.score_sql or self.score_column or "score"

    @property
    def loss_name(self) -> str:
        return self.loss_sql or self.truth_column or self.correct_column or self.loss_column or "loss"

    @property
    def names_loss(self) -> bool:
        """Whether the loss was asked for by name, so that a file without it is a mistake."""
        return bool(self.loss_sql or self.truth_column or self.correct_column or self.loss_column)

    @property
    def score_inputs(self) -> list[str]:
        return _sql_names(self.score_sql) if self.score_sql else [self.score_name]

    @property
    def loss_inputs(self) -> list[str]:
        return _sql_names(self.loss_sql) if self.loss_sql else [*filter(None, [self.prediction_column]), self.loss_name]

    def has_losses(self, table: Table) -> bool:
        return all(name in table for name in self.loss_inputs)

    def scores(self, table: Table) -> NDArray[np.floating]:
        """Each row's score, which may be infinite. A float32 column stays float32, and any other gives the nearest float64."""
        table = _computed(table, self.score_sql) if self.score_sql else table
        return table.numbers(self.score_name, infinite=True, single=True)

    def losses(self, table: Table, *, blanks: bool = True) -> Floats:
        """Each row's loss. With `blanks`, a row without a label has NaN."""
        if self.loss_sql:
            table = _computed(table, self.loss_sql)
        if self.prediction_column:
            losses = _mismatches(table, self.prediction_column, self.loss_name)
            table.refuse(np.isnan(losses) & (not blanks), lambda _: f"column {self.loss_name!r} is empty")
            return losses
        values = table.numbers(self.loss_name, within=(0, 1), blanks=blanks)
        return 1 - values if self.correct_column else values

    def ids(self, table: Table) -> pa.Array:
        """Each row's id, as the text that was written."""
        if not self.id_column:
            raise InputError("this needs a column of ids: name it with --id-column")
        return table.strings(self.id_column)

    def check_ids(self, table: Table) -> None:
        """Refuse repeated ids, since rows that share one are not independent."""
        usual = [name for name in table.columns if matching([name], USUAL_IDS)] if self.id_column is None else []
        for name in [self.id_column] if self.id_column and self.id_column in table else usual:
            try:
                ids = table.strings(name, blanks=name in usual)
            except InputError:
                if name in usual:  # not text, so not an id
                    continue
                raise
            encoded = ids.dictionary_encode()
            if len(encoded.dictionary) == len(ids):
                continue
            codes = np.from_dlpack(encoded.indices)  # they count up as new values appear
            repeats = np.append(False, codes[1:] <= np.maximum.accumulate(codes)[:-1]) & _filled(ids)
            if repeats.any():
                advice = "Keep one row for each" + ", or name the true id with --id-column, or say --no-id-column" * (
                    name in usual
                )
                raise InputError(
                    f"{table.where(int(repeats.argmax()))}: column {name!r} repeats the ids {_listed(ids.filter(repeats))} "
                    f"({repeats.sum():,} rows are repeats), and such rows are not independent. {advice}. "
                    "To certify rows that come in clusters, name the clusters with --unit-column."
                )


def _sql_names(expression: str) -> list[str]:
    from floorcert._core import sql  # DuckDB takes longer to import than a small file takes to read

    return sql.names(expression)


def load(
    paths: Paths, readings: Sequence[Reading], text: Sequence[str] = (), *, repeats: bool = False, needs_id: bool = True
) -> Table:
    """The columns that the readings need, and the columns in `text`.

    Repeated ids are an error unless `repeats` allows them. So is the lack of a named id column, if the caller `needs_id`.
    """
    ids = [
        name
        for own in readings
        for name in (USUAL_IDS if own.id_column is None and not repeats else [own.id_column])
        if name
    ]
    inputs = [name for own in readings for name in (*own.score_inputs, *own.loss_inputs)]
    plain = [own.score_name for own in readings if not own.score_sql]
    plain += [own.loss_name for own in readings if not own.loss_sql and not own.truth_column]
    others = [*text, *ids, *(name for own in readings for name in own.loss_inputs if own.truth_column)]
    table = read_table(
        paths, list(dict.fromkeys([*inputs, *others])), numeric=[name for name in plain if not matching(others, [name])]
    )
    for name in text:
        table.require(name)
    if needs_id and readings[0].id_column:
        table.require(readings[0].id_column)
    if not repeats:
        readings[0].check_ids(table)
    return table


class Labels(NamedTuple):
    """The positions of the rows that files of labels list, each once and rising, and their losses. NaN is unanswered."""

    rows: Ints
    losses: Floats


def _as_number(ids: pa.Array) -> pa.Array:
    """What is left of ids that passed through a spreadsheet: 007, 7.0 and '7 are all 7."""
    return pc.replace_substring_regex(pc.replace_substring_regex(ids, "^'", ""), r"^0*(\d+?)(\.0+)?$", r"\1")


def _find(ids: pa.Array, known: pa.Array) -> pa.Array:
    """Each id's position, or null. One that is not known as it stands is found as a number, if only one id could be it."""
    found = pc.index_in(ids, known)
    if not found.null_count:
        return found
    numbers, sought = _as_number(known), _as_number(ids)
    first, last = pc.index_in(sought, numbers), pc.subtract(len(known) - 1, pc.index_in(sought, numbers[::-1]))
    return pc.coalesce(found, pc.if_else(pc.equal(first, last), first, None))


def join_labels(paths: Paths, reading: Reading, ids: pa.Array | Sequence[str], table: Table | None = None) -> Labels:
    """Find each label's row among `ids`. Columns of the loss that the labels lack, such as a prediction, come from `table`."""
    labels = read_table(paths, [*reading.loss_inputs, reading.id_column or "id"])
    own = reading.ids(labels)
    found = _find(own, ids if isinstance(ids, pa.Array) else pa.array(ids, pa.string()))
    labels.refuse(_mask(found.is_null()), lambda _: f"no row has the ids {_listed(own.filter(found.is_null()))}")
    if (
        table
        and any(name in labels for name in reading.loss_inputs)
        and (reading.loss_sql or reading.loss_name in labels)
    ):
        for name in reading.loss_inputs:
            if name not in labels and name in table:
                arrays = table.arrays(name)
                alike = len({array.type for array in arrays}) == 1
                labels = labels.adding(
                    name, (pa.concat_arrays(arrays) if alike else table.strings(name, blanks=True)).take(found)
                )
    losses = reading.losses(labels)
    rows, inverse = np.unique(np.from_dlpack(found), return_inverse=True)
    least, most = np.full((2, len(rows)), np.nan)
    np.fmin.at(least, inverse, losses)
    np.fmax.at(most, inverse, losses)
    clash = (least < most)[inverse]
    labels.refuse(clash, lambda _: f"the ids {_listed(own.filter(clash))} have labels that disagree")
    return Labels(rows.astype(np.int64), most)


def labelled(paths: Paths, reading: Reading, table: Table) -> tuple[Floats, int]:
    """Each row's loss with the labels joined, and the number of rows that were sent out and left blank.

    Those count as a loss, since people skip the hard ones. A row that is not listed keeps any label of its own.
    """
    ids = reading.ids(table)
    rows, given = join_labels(paths, reading, ids, table)
    losses = reading.losses(table) if reading.has_losses(table) else np.full(len(table), np.nan)
    clash = np.zeros(len(table), bool)
    clash[rows] = np.abs(losses[rows] - given) > 0
    table.refuse(
        clash, lambda _: f"the ids {_listed(ids.filter(clash))} have labels here that disagree with those joined"
    )
    merged = np.fmax(losses[rows], given)
    losses[rows] = np.nan_to_num(merged, nan=1)
    return losses, int(np.isnan(merged).sum())
