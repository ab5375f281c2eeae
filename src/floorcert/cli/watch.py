"""Say whether traffic since a certificate shows its promise broken, by risk or by coverage.

Give all the batches so far, in order, or files with a column of dates. Coverage needs
no labels. While the promise holds, the chance of ever raising an alarm is at most
delta, however often you run this.

examples:
  floorcert example demo
  floorcert certify --target demo/audited.csv --alpha 0.1 --beta 0.6 --out certificate.json
  floorcert watch certificate.json demo/drifted.csv
  floorcert watch certificate.json weeks/*.csv --labels labels/*.csv --pick 200 --sheet next.csv

exit status: 0 no alarm, 3 the promise is shown broken, 2 bad input
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.files import save
from floorcert._core.groups import groups
from floorcert._core.reader import Table
from floorcert._core.reader.source import Input
from floorcert._core.reading import USUAL_IDS, Reading, join_labels, load
from floorcert._core.writer import check_output, check_table_name, write_table
from floorcert.certificate import rows
from floorcert.certificate.watching import periods
from floorcert.certificate.watching.alarm import judge, watchable
from floorcert.certificate.watching.result import Watch
from floorcert.cli import CERTIFIED, REFUSED, _inputs, _promise, _sheets
from floorcert.cli._commands import errors_in_options
from floorcert.cli.apply import segments_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("certificate", type=Path, metavar="CERTIFICATE", help="a file from certify or spotcheck")
    parser.add_argument(
        "files", type=Input, nargs="+", metavar="BATCH", help=f"all rows, accepted or not: {_inputs.FORMATS}"
    )
    add = parser.add_argument_group("the batches").add_argument
    add("--date-column", metavar="NAME", help="batch the rows by this date, time or number, and not by file")
    add("--every", choices=periods.PERIODS, needs="--date-column", help="the length of a batch of dates (default: day)")
    add("--by", metavar="NAME", help="the segment, if not in the column that the certificate names")
    add("--delta", type=_promise.share, help="the chance of ever raising a false alarm (default: the certificate's)")
    _inputs.add_reading(parser)
    group = parser.add_argument_group("labelling")
    add = group.add_argument
    _inputs.add_files(add, "--labels", "filled sheets, joined by id")
    add("--pick", type=int, metavar="N", needs="--sheet", help="pick N accepted rows of the latest batch to label")
    add("--sheet", type=Path, metavar="FILE", needs="--pick", help="a new .csv or .xlsx file for those rows")
    _sheets.add_show(group, needs="--sheet")
    add = parser.add_argument_group("the output").add_argument
    add("--json", action="store_true", help="print JSON in place of text")
    add("--plot", type=Path, metavar="FILE", help="also draw the batches, to a .png or .pdf file")


def _in_order(files: list[Path]) -> list[Path]:
    """As given, unless that is a shell's order, in which week-10 comes before week-2."""
    names = list(map(str, files))
    return sorted(files, key=lambda path: periods.natural(str(path))) if names == sorted(names) else files


def _file_batches(files: list[Path], table: Table) -> tuple[Ints, list[str]]:
    """A batch for each file or folder."""
    sizes = dict.fromkeys(map(id, table.sources), 0)
    for piece in table.pieces:
        sizes[id(piece.source)] += len(piece.batch)
    names = [own.name for own in table.sources]
    given = {"standard input" if str(path) == "-" else str(path): place for place, path in enumerate(files)}
    places = [next(given[own] for own in (name, *map(str, Path(name).parents)) if own in given) for name in names]
    short = [path.name for path in files]
    return np.repeat(places, list(sizes.values())), short if len(set(short)) == len(short) else list(map(str, files))


def _date_batches(table: Table, column: str, every: str | None) -> tuple[Ints, list[str]]:
    days = pc.replace_substring_regex(table.strings(column), rf"^({periods.DATE})[T ].*", r"\1")
    [(names, codes)], _ = groups([table.adding(column, days)], column)
    places, names = periods.in_order(names, every)
    return places[codes], names


def _check_once(reading: Reading, table: Table, scores: Floats) -> None:
    """A row that is there twice can raise a false alarm. Ids may start again in each batch, but then the scores differ."""
    if not (reading.id_column and reading.id_column in table):
        return
    ids = table.strings(reading.id_column, blanks=True)
    _, first, code = np.unique(np.from_dlpack(ids.dictionary_encode().indices), return_index=True, return_inverse=True)
    again = first[code] < np.arange(len(code))
    if again.any():
        same = again & (scores == scores[first[code]])
        by_chance = np.square(np.unique_counts(scores).counts / len(scores)).sum()
        table.refuse(
            same & (same.sum() / again.sum() > (1 + by_chance) / 2),
            lambda row: (
                f"an earlier row has the id {ids[row].as_py()!r} and this score too. Give each row once, or if these are "
                "different rows, say --no-id-column"
            ),
        )


def _losses(arguments: argparse.Namespace, reading: Reading, table: Table, named: bool) -> tuple[Floats, Bools]:
    """Each row's loss, and whether it was sent out for one."""
    present = reading.has_losses(table) or (named and not arguments.labels and not arguments.pick)
    losses, sent = reading.losses(table) if present else np.full(len(table), np.nan), np.zeros(len(table), bool)
    if arguments.labels:
        places, given = join_labels(arguments.labels, reading, reading.ids(table), table)
        clash = np.zeros(len(table), bool)
        clash[places] = np.abs(losses[places] - given) > 0
        table.refuse(clash, lambda _: "this row's label disagrees with the one that --labels gives it")
        losses[places], sent[places] = np.fmax(losses[places], given), True
    return losses, sent


def _pick(arguments: argparse.Namespace, files: list[Path], result: Watch, reading: Reading, table: Table) -> str:
    path, picked = arguments.sheet, result.to_label(arguments.pick)
    if not len(picked):
        return f"The rows picked from batch {result.batches[-1]} all have labels, so no sheet was written."
    if path.exists():
        return f"{path} exists and may hold labels, so it was left as it is. Give each batch's sheet its own name."
    ids = reading.ids(table).take(pa.array(picked))
    write_table(_sheets.sheet(files, reading, table, picked, ids, arguments.show, []), path)
    instruction = _sheets.instruction(reading, _sheets.to_fill(reading, table))
    return f"{path} has {len(picked):,} rows to label. {instruction} Then give it with --labels in every later run."


def run(arguments: argparse.Namespace) -> int:
    files = arguments.files if arguments.date_column else _in_order(arguments.files)
    _promise.check_outputs(arguments, [arguments.certificate, *files, *arguments.labels])
    if arguments.sheet:
        check_table_name(arguments.sheet)
        check_output(arguments.sheet, [arguments.certificate, *files])
    certificate = watchable(arguments.certificate)
    stored = Reading.from_dict(certificate.reading or {"score_column": certificate.name})
    [reading], by = _inputs.readings(arguments, stored), arguments.by or certificate.segment_column
    possible = [replace(reading, id_column=name) for name in USUAL_IDS if reading.id_column is None]
    table = load(
        files, [reading, *possible], [*filter(None, [arguments.date_column, by])], repeats=True, needs_id=False
    )
    reading = _sheets.with_id(reading, table)
    scores = rows.scores("scores", reading.scores(table))
    with errors_in_options():
        dated = arguments.date_column, arguments.every
        batch, names = _date_batches(table, *dated) if arguments.date_column else _file_batches(files, table)
        _check_once(reading, table, scores)
        if arguments.labels or arguments.pick is not None:
            reading.ids(table)
            reading.check_ids(table)
        losses, sent = _losses(arguments, reading, table, _inputs.readings(arguments)[0].names_loss)
        segments = segments_of(certificate, table, by)[0] if by else None
        result = judge(certificate, scores, losses, batch, names, segments, sent, arguments.delta)
        if not arguments.labels and not reading.has_losses(table):
            absent = next(name for name in reading.loss_inputs if name not in table)
            result = result.noting(f"{table.absence(absent)}. If one holds labels, name it with --loss-column.")
        if arguments.pick is not None:
            result = result.noting(_pick(arguments, files, result, reading, table))
    if arguments.plot:
        from floorcert.certificate.watching import plots  # Matplotlib takes longer to import than a run takes

        save(plots.batches(result), arguments.plot)
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if arguments.json else result)
    return CERTIFIED if result else REFUSED
