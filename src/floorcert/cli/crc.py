"""Choose a threshold by conformal risk control.

FILE has a row for each calibration example and a column for each threshold, from
the riskiest to the safest. Every loss lies in [0, BOUND], and no row rises. The
choice is the first column with (column sum + BOUND)/(rows + 1) <= ALPHA.

The guarantee is in expectation. It needs exchangeable rows and a safe last column.

The exit status is 0 if a column passes, 3 if none does and the last is given as a
fallback, and 2 for bad input.

example:
  printf 'loose,middle,strict\\n1,1,0\\n1,0,0\\n1,0,0\\n0,0,0\\n' > losses.csv
  floorcert crc losses.csv --alpha 0.4
"""

import argparse
import json
import textwrap
from pathlib import Path

import numpy as np

from floorcert._core.arrays import Floats
from floorcert._core.errors import InputError
from floorcert._core.reader import MAX_VALUES, Table, read_table
from floorcert._core.reader.source import matching
from floorcert.cli import CERTIFIED, REFUSED
from floorcert.crc import LossError, RiskControl, check_levels, conformal_risk_control

HEADER_HINT = "Add --header if the first row names the columns, or --no-header if it holds losses."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help=f"the losses, as CSV, TSV, JSON Lines or Parquet; at most {MAX_VALUES:,} of them",
    )
    parser.add_argument("--alpha", type=float, required=True, help="the largest expected loss to allow, such as 0.1")
    parser.add_argument("--bound", type=float, default=1.0, help="the largest loss that is possible (default: 1)")
    parser.add_argument(
        "--ignore", action="append", default=[], metavar="COLUMN", help="leave out a column, such as an id; repeatable"
    )
    parser.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns (default: it does, unless it holds only numbers)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _ignored(table: Table, names: list[str]) -> list[str]:
    """The named columns, and a first column that alone has no name, which is how pandas and R write row labels."""
    for name in names:
        if len(matching(table.columns, [name])) > 1:
            raise InputError(f"--ignore {name!r} matches several columns of {table.path}. Rename all but one.")
    labelled = table.columns[0] == "" and "" not in table.columns[1:]
    return [table.columns[table.require(name)] for name in names] + [""] * labelled


def _may_start_with_thresholds(losses: Floats) -> bool:
    """Whether the first row falls at every step, as a header of thresholds would, while none of many others does."""
    if len(losses) <= 10 or losses.shape[1] < 4 or not (np.diff(losses[0]) < 0).all():
        return False
    return not (losses[1:, 1:] < losses[1:, :-1]).all(axis=1).any()


def _control(table: Table, arguments: argparse.Namespace, header_in_doubt: bool) -> tuple[RiskControl, str]:
    """The result, and the name of its column."""
    ignored = _ignored(table, arguments.ignore)
    names, losses = [name for name in table.columns if name not in ignored], table.matrix(without=ignored)
    if header_in_doubt and _may_start_with_thresholds(losses):
        raise InputError(f"{table.where(0)}: this row looks more like thresholds than like the losses below it")
    try:
        result = conformal_risk_control(losses, alpha=arguments.alpha, bound=arguments.bound)
    except LossError as error:
        raise InputError(f"{table.where(error.row)}: column {names[error.column]!r} {error.complaint}") from None
    return result, names[result.index]


def run(arguments: argparse.Namespace) -> int:
    check_levels(arguments.alpha, arguments.bound)
    table = read_table(arguments.file, header=arguments.header)
    numbered = table.columns == [str(number) for number in range(1, len(table.columns) + 1)]
    header_in_doubt = arguments.header is None and numbered
    try:
        result, name = _control(table, arguments, header_in_doubt)
    except InputError as error:
        if header_in_doubt and str(error).startswith(f"{table.where(0)}:"):
            raise InputError(f"{str(error).rstrip('.')}. {HEADER_HINT}") from None
        raise
    if arguments.json:
        print(json.dumps({"column": name} | result.to_dict(), indent=2))
    else:
        print(
            f"Column {name!r} (index {result.index}, counted from 0) of {result.columns:,}, from {result.rows:,} rows."
        )
        print(textwrap.fill(result.verdict, 100), textwrap.fill(result.guarantee, 100), sep="\n\n")
    return REFUSED if result.fallback else CERTIFIED
