"""Mark the rows that a stored certificate lets you answer automatically.

The score is read as it was when the certificate was made, unless you say otherwise.
The output has every column of the input, and one more that is true or false.

example:
  floorcert example demo
  floorcert certify --target demo/audited.csv --alpha 0.1 --beta 0.6 --out certificate.json
  floorcert apply certificate.json demo/target.csv --out marked.csv

exit status: 0 done, 3 the certificate is a refusal, 2 bad input
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa

from floorcert._core.errors import InputError
from floorcert._core.groups import groups, spelling_key
from floorcert._core.reader import Table
from floorcert._core.reader.source import Input, matching
from floorcert._core.reading import NO_ID, Reading, load
from floorcert._core.writer import check_output, check_table_name, original_rows, write_table
from floorcert.certificate.result import Certificate
from floorcert.certificate.text import percent, stated
from floorcert.cli import CERTIFIED, REFUSED, _commands, _inputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("certificate", type=Path, metavar="CERTIFICATE", help="a file from certify or spotcheck")
    parser.add_argument("files", type=Input, nargs="+", metavar="FILE", help=f"the rows: {_inputs.FORMATS}")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="a .csv, .xlsx, .parquet or .jsonl file to write"
    )
    parser.add_argument(
        "--mark", default="accepted", metavar="NAME", help="the name of the new column (default: accepted)"
    )
    add = parser.add_argument_group("the columns, if they are not those of the certificate").add_argument
    add("--score-column", metavar="NAME", help="the score")
    add("--score-sql", metavar="SQL", help="or an expression for it")
    add("--by", metavar="NAME", help="the segment, for a certificate by segment")


def segments_of(certificate: Certificate, table: Table, column: str) -> tuple[np.ndarray, list[str]]:
    """Each row's segment as the certificate spells it, and the segments that have no threshold."""
    [(names, codes)], _ = groups([table], column)
    known = {spelling_key(str(part.name)): str(part.name) for part in certificate.parts if part}
    spelt = np.array([known.get(spelling_key(name), name) for name in names], dtype=object)
    return spelt[codes], [name for name in names if spelling_key(name) not in known]


def run(arguments: argparse.Namespace) -> int:
    check_table_name(arguments.out)
    check_output(arguments.out, [arguments.certificate, *arguments.files])
    certificate = Certificate.load(arguments.certificate)
    if not (certificate or any(certificate.parts)):
        print(f"{arguments.certificate} is a refusal ({certificate.reason}), so nothing was marked.", file=sys.stderr)
        return REFUSED
    stored = Reading.from_dict(certificate.reading or {"score_column": certificate.name})
    [own] = _inputs.readings(arguments, stored)
    reading, by = Reading(own.score_column, own.score_sql, id_column=NO_ID), arguments.by or certificate.segment_column
    table = load(arguments.files, [reading], [by] if by else [], repeats=True)
    if matching(table.columns, [arguments.mark]):
        raise InputError(f"the rows already have a column {arguments.mark!r}. Name the new one with --mark.")
    segments, unknown = segments_of(certificate, table, by) if by else (None, [])
    scores = reading.scores(table)
    with _commands.errors_in_options():
        accepted = certificate.accepts(scores, segments)
    write_table(
        original_rows(arguments.files, reading.score_inputs).append_column(arguments.mark, pa.array(accepted)),
        arguments.out,
    )
    print(
        f"Accepted {accepted.sum():,} of {len(accepted):,} rows ({percent(accepted.mean())}), and wrote {arguments.out}."
    )
    if unknown:
        print(
            f"No row is accepted in the {len(unknown):,} segments without a certified threshold, such as {unknown[0]!r}."
        )
    elif certificate.beta and accepted.mean() < certificate.beta:
        print(
            f"That is below the floor of {stated(certificate.beta)}. `floorcert watch` can tell whether this is chance."
        )
    if certificate.scope == "rows":
        print("This certificate holds only for the rows that were checked, and not for new ones.")
    return CERTIFIED
