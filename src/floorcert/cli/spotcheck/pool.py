"""The pool's files, which every round reads again and holds against what the check was started on."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert._core.files import atomic
from floorcert._core.reader import Table
from floorcert._core.reader.values import indexes, to_numpy
from floorcert._core.reading import Reading, load
from floorcert.certificate import rows
from floorcert.certificate.spot.check import SpotCheck
from floorcert.cli import _sheets

ROW_NUMBER = "row_number"


def stored_ids(folder: Path, count: int) -> pa.Array:
    """The id at each position of the check's pool."""
    path = folder / "pool-ids.arrow"
    try:
        ids = pa.ipc.open_file(pa.py_buffer(path.read_bytes())).get_batch(0)[0]
        ids.validate(full=True)
    except pa.ArrowException as error:
        raise InputError(f"{path} is damaged: {error}") from None
    return ids[:count]


@dataclass(frozen=True)
class Pool:
    """`reading` names the sheets' column of ids, which is the row's number if the files have none.

    `places` has the row of the files that each position of the check's pool now is.
    """

    paths: list[Path]
    reading: Reading
    table: Table
    ids: pa.Array
    scores: Floats
    hints: Floats | None
    places: Ints

    @classmethod
    def read(cls, paths: list[Path], reading: Reading, hint: str | None, first: bool) -> Self:
        for path in paths:
            if str(path) == "-" or (path.exists() and not (path.is_file() or path.is_dir())):
                raise InputError("each round reads the pool again, so it must be a file and not a pipe")
            if not first and not path.exists():
                raise InputError(f"the pool {path} is gone. If it has moved, say where with --target.")
        table = load(paths, [reading], [hint] if hint else [], repeats=not first)
        reading = _sheets.with_id(reading, table) if first else reading
        ids = reading.ids(table) if reading.id_column else pa.arange(1, len(table) + 1).cast(pa.string())
        scores = rows.scores("scores", reading.scores(table))
        hints = table.numbers(hint, within=(0, 1)) if hint else None
        named = replace(reading, id_column=reading.id_column or ROW_NUMBER)
        return cls(paths, named, table, ids, scores, hints, np.arange(len(table)))

    def remember(self, folder: Path, check: SpotCheck) -> None:
        """Note where the files are, from the folder, so that both can move together."""
        home, paths = folder.resolve(), [path.resolve() for path in self.paths]
        inside = [Path(os.path.relpath(path, home)) if path.drive == home.drive else path for path in paths]
        check.command |= {"pool": [path.as_posix() for path in inside], "stamps": self.stamps}

    @property
    def stamps(self) -> list[list[int]]:
        return [[own.st_size, own.st_mtime_ns] for own in map(Path.stat, self.paths)]

    def store_ids(self, folder: Path) -> None:
        batch = pa.record_batch([self.ids.take(indexes(self.places))], ["id"])
        with atomic(folder / "pool-ids.arrow") as scratch, pa.ipc.new_file(str(scratch), batch.schema) as file:
            file.write(batch)

    def matched(self, folder: Path, check: SpotCheck, extend: bool) -> Self:
        """The pool in the check's order, after which come any new rows. Any other change is an error."""
        search, count = check.search, check.sizes[-1]
        known, places = stored_ids(folder, count), self.places
        changed = f"the pool has changed since the check began, so nothing was taken. In {self.table.path}"
        if not self.ids.equals(known):
            self.reading.check_ids(self.table)
            found = pc.index_in(known, self.ids)
            if found.null_count:
                missing = known.filter(found.is_null())
                raise InputError(f"{changed}, {len(missing):,} rows are missing, such as {missing[0].as_py()!r}.")
            places = np.append(to_numpy(found), np.setdiff1d(places, to_numpy(found), assume_unique=True))
        for name, now, then in (("score", self.scores, check.sign * search.scores), ("hint", self.hints, search.hints)):
            if now is None or then is None:
                continue
            if (differ := ~np.isclose(now[places[:count]], then, rtol=1e-14, atol=0)).any():
                example = known[int(differ.argmax())].as_py()
                raise InputError(f"{changed}, {differ.sum():,} rows have another {name}, such as {example!r}.")
        if len(places) > count and not extend:
            raise InputError(f"{changed}, {len(places) - count:,} rows are new. To take them in, add --extend.")
        if extend and len(places) == count:
            raise InputError(f"{self.table.path} has no new rows. Name the pool and the new rows with --target.")
        return replace(self, places=places)

    def sheet(self, positions: Ints, show: list[str], hint: str | None) -> pa.Table:
        own = self.places[positions]
        ids = self.ids.take(indexes(own))
        return _sheets.sheet(self.paths, self.reading, self.table, own, ids, show, [hint] if hint else [])
