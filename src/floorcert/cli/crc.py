"""Choose a threshold by conformal risk control.

FILE has a row for each calibration example and a column for each threshold, from
the riskiest to the safest. Every loss lies in [0, BOUND], and no row rises. The
choice is the first column with (column sum + BOUND)/(rows + 1) <= ALPHA.

The guarantee is in expectation. It needs exchangeable rows, and a last column whose
loss is never above ALPHA.

exit status: 0 with the guarantee; 3 without it, if no column passes or the last one
shows a loss above ALPHA; 2 for bad input

example:
  printf 'loose,middle,strict\\n1,1,0\\n1,0,0\\n1,0,0\\n0,0,0\\n' > losses.csv
  floorcert crc losses.csv --alpha 0.4
"""

import argparse
import json
import re
import textwrap
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from floorcert._core.errors import InputError
from floorcert._core.reader import Table, read_table
from floorcert._core.reader.source import matching
from floorcert._core.reader.values import MISSING, kind
from floorcert.cli import CERTIFIED, REFUSED
from floorcert.crc import LossError, RiskControl, check_levels, conformal_risk_control

HEADER_HINT = "Add --header if the first row names the columns, or --no-header if it holds losses."
COMPARED_ROWS = 1_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, nargs="+", metavar="FILE", help="the losses, in any format that certify reads, or as .npy")
    add("--alpha", type=float, required=True, help="the largest expected loss to allow, such as 0.1")
    add("--bound", type=float, default=1.0, help="the largest loss that is possible (default: 1)")
    add("--ignore", action="append", default=[], metavar="COLUMN", help="leave out a column, such as an id; repeatable")
    add("--header", action="store_true", default=None, help="the first row names the columns (default: if it has text)")
    add("--no-header", action="store_false", dest="header", default=None, help="the first row holds losses")
    add("--json", action="store_true", help="print the result as JSON")


def _holds_words(table: Table, name: int) -> bool:
    """Whether a column has text and no number, as remarks do. A spreadsheet's errors, such as #REF!, are failed numbers."""
    if all(str(array.type) not in ("binary", "string", "large_string") for array in table.arrays(name)):
        return False
    cells = table.strings(name, blanks=True).unique().to_pylist()
    return all(kind(cell) != "number" for cell in cells) and any(
        re.fullmatch(f"(?i)(?!({MISSING})$)[^#].*", cell) for cell in cells
    )


def _loss_columns(table: Table, ignored: list[str]) -> list[int]:
    """All but those named, those of words, the row labels of pandas and R, and what spare separators leave at the ends."""
    columns = table.columns
    for name in ignored:
        table.require(name)
        if len(matching(columns, [name])) > 1:
            raise InputError(f"--ignore {name!r} matches several columns of {table.path}. Rename all but one.")
    left_out = matching(columns, [*ignored, *table.sources[0].row_labels])
    left_out += [0] * (columns[0] in ("", "Unnamed: 0") and any(columns[1:]))
    kept = [index for index in range(len(columns)) if index not in left_out]
    kept = [index for index in kept if not _holds_words(table, index)]
    for end in (0, -1):
        while kept and columns[kept[end]] in ("", str(kept[end] + 1)):
            if not np.isnan(table.numbers(kept[end], blanks=True)).all():
                break
            kept.pop(end)
    return kept


def _may_be_thresholds(losses: NDArray[np.floating]) -> bool:
    """Whether the first row falls at every step, as thresholds would, and is in some way unlike all the rows under it."""
    steps = np.diff(losses[:COMPARED_ROWS])
    if len(losses) < 2 or not steps.size or not (steps[0] < 0).all():
        return False
    rows, columns = losses[:COMPARED_ROWS], losses.shape[1]
    traits: list[Any] = [rows[:, -1] > 0]
    if len(losses) > 10 and columns > 2:
        even, short = np.isclose(steps, steps[:, :1], rtol=0.05).all(axis=1), (rows == rows.round(2)).all(axis=1)
        falls = (steps < 0).all(axis=1)
        traits += [falls & even, falls & short, falls & (columns > 3)]
    return any(trait[0] and trait[1:].mean() < 0.02 for trait in traits)


def _control(table: Table, arguments: argparse.Namespace, header_in_doubt: bool) -> tuple[RiskControl, str]:
    """The result, and the name of its column."""
    kept, names = _loss_columns(table, arguments.ignore), table.columns
    kinds = [kind(names[index]) for index in kept]
    if arguments.header is None and table.sources[0].untyped and 0 < kinds.count("text") <= kinds.count("number"):
        raise InputError(
            f"{table.path}: the first row has both numbers and {names[kept[kinds.index('text')]]!r}. {HEADER_HINT}"
        )
    single = all(str(array.type) == "float" for index in kept for array in table.arrays(index))
    losses = np.empty((len(table), len(kept)), np.float32 if single else float, order="F")
    for position, index in enumerate(kept):
        losses[:, position] = table.numbers(index)
    if header_in_doubt and _may_be_thresholds(losses):
        raise InputError(f"{table.where(0)}: this row looks more like thresholds than like the losses below it")
    try:
        result = conformal_risk_control(losses, alpha=arguments.alpha, bound=arguments.bound)
    except LossError as error:
        raise InputError(f"{table.where(error.row)}: column {names[kept[error.column]]!r} {error.complaint}") from None
    return result, names[kept[result.index]]


def run(arguments: argparse.Namespace) -> int:
    check_levels(arguments.alpha, arguments.bound)
    table = read_table(arguments.file, header=arguments.header, numeric=None)
    has_lines = all(source.untyped for source in table.sources)
    if arguments.header is not None and not any(source.untyped for source in table.sources):
        raise InputError(f"--header and --no-header apply only to CSV files and workbooks, which {table.path} is not")
    numbered = table.columns == [str(number) for number in range(1, len(table.columns) + 1)]
    header_in_doubt = arguments.header is None and numbered and has_lines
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
        print(*(textwrap.fill(line, 100) for line in str(result).splitlines()), sep="\n\n")
    return CERTIFIED if result.guarantee else REFUSED
