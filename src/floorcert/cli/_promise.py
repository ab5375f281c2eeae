"""What `certify` and `plan` share: the options of a promise, reading its files, and showing the answer."""

import argparse
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert._core.files import save
from floorcert._core.reader import Table, check_output, read_table
from floorcert._core.reader.source import matching
from floorcert.certificate.promise import COVARIATE_SHIFT, Promise
from floorcert.cli import CERTIFIED, REFUSED

PLOT_SUFFIXES = (".png", ".pdf")


def share(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"wants a fraction such as 0.1, not {text!r}") from None


def add_arguments(parser: argparse.ArgumentParser, target_required: bool) -> None:
    add = parser.add_argument_group("the promise").add_argument
    add("--alpha", type=share, required=True, help="the highest mean loss of accepted rows, as a fraction")
    add("--beta", type=share, required=True, help="the least share of the target to accept, as a fraction")
    add("--delta", type=share, default=0.05, help="the chance of a wrong certificate (default: 0.05)")
    add(
        "--assume",
        choices=[COVARIATE_SHIFT],
        help="let source labels speak for target rows of the same score and group (default: assume nothing)",
    )
    add(
        "--drift", type=share, default=0.0, metavar="D", help="with --assume, let the target's mean loss be higher by D"
    )

    add = parser.add_argument_group("the files (CSV, TSV, JSON Lines or Parquet, gzipped or not)").add_argument
    add(
        "--target",
        type=Path,
        required=target_required,
        metavar="FILE",
        help="target rows; a loss may be empty or absent",
    )
    add("--source", type=Path, metavar="FILE", help="labelled source rows")
    add("--score-column", default="score", metavar="NAME", help="the column of scores (default: score)")
    add("--loss-column", metavar="NAME", help="the column of losses from 0 to 1 (default: loss)")
    add("--correct-column", metavar="NAME", help="in place of a loss, a column where 1 or true means correct")
    add("--lower-is-better", action="store_true", help="accept low scores, as for an entropy or a distance")
    add(
        "--group-column",
        action="append",
        default=[],
        metavar="NAME",
        help="with --assume, compare rows only within this column's values; may be repeated",
    )

    add = parser.add_argument_group("the output").add_argument
    add("--json", action="store_true", help="print JSON in place of text")
    add("--plot", type=Path, metavar="FILE", help="also draw the answer, to a .png or .pdf file")


def promise(arguments: argparse.Namespace) -> dict[str, Any]:
    """The promise, checked along with the plot's name before any file is read."""
    if arguments.plot:
        check_output(arguments.plot, [arguments.source, arguments.target])
        if arguments.plot.suffix not in PLOT_SUFFIXES:
            raise InputError(f"cannot write {arguments.plot}: a plot's name must end in {' or '.join(PLOT_SUFFIXES)}")
    return vars(Promise(arguments.alpha, arguments.beta, arguments.delta, arguments.assume, arguments.drift))


def _group_key(text: str) -> str:
    """Spellings of one group differ in letter case or width, or by a final "." or ".0"."""
    return re.sub(r"(?<=.)\.0?$", "", unicodedata.normalize("NFKC", text).casefold())


def _groups(tables: dict[str, Table], names: list[str]) -> tuple[dict[str, np.ndarray], tuple[str, ...]]:
    """Each side's groups as numbers, which mean the same in both, and a note of spellings that were taken as one."""
    columns: dict[str, list[np.ndarray]] = {side: [] for side in tables}
    notes = []
    for name in names:
        read = {side: table.categories(name, blanks=True) for side, table in tables.items()}
        spellings = defaultdict(list)
        for text in sorted({text for own in read.values() for text in own.names}):
            spellings[_group_key(text)].append(text)
        rank = {text: code for code, key in enumerate(sorted(spellings)) for text in spellings[key]}
        for side, own in read.items():
            columns[side].append(np.array([rank[text] for text in own.names], np.int32)[own.codes])
        if merged := [" and ".join(map(repr, texts[:3])) for texts in spellings.values() if len(texts) > 1]:
            notes.append(f"In column {name!r}, spellings such as {merged[0]} were read as one group.")
    return {f"{side}_groups": np.column_stack(own) for side, own in columns.items() if own}, tuple(notes)


def _has_other_columns(target: Table, source: Table | None, wanted: list[str]) -> bool:
    """Whether the target has a column that is neither read nor one of the source's, and so might hold its labels."""
    unread = len(target.columns) > sum(name in target for name in wanted)
    return unread and not (source and all(name in source for name in target.columns))


def read(arguments: argparse.Namespace, weight: str | None = None) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The files' columns as arguments of `certify` or `plan`, and notes on how they were read."""
    if arguments.loss_column and arguments.correct_column:
        raise InputError("give --loss-column or --correct-column, not both")
    if arguments.assume and arguments.target and not arguments.source:
        raise InputError(f"--assume {COVARIATE_SHIFT} needs labelled source rows: give --source")
    if arguments.group_column and not arguments.assume:
        raise InputError(f"--group-column applies only with --assume {COVARIATE_SHIFT}")
    label = arguments.correct_column or arguments.loss_column or "loss"
    wanted = [arguments.score_column, label, *arguments.group_column, *filter(None, [weight])]
    if len(matching(wanted, wanted[:1])) > 1 or len(matching(wanted, [label])) > 1:
        raise InputError(f"the score, the label and any groups or weights need a column each, but they are {wanted}")
    paths = {"source": arguments.source, "target": arguments.target}
    tables = {
        side: read_table(path, wanted, numeric=[arguments.score_column, label]) for side, path in paths.items() if path
    }
    if len(tables) == 2 and arguments.assume and arguments.source.samefile(arguments.target):
        raise InputError(
            "--source and --target are one file, but they must be separate samples. Try it without --assume."
        )
    groups, notes = _groups(tables, arguments.group_column)
    columns: dict[str, Any] = {"lower_is_better": arguments.lower_is_better, **groups}
    for side, table in tables.items():
        columns[f"{side}_scores"] = table.numbers(arguments.score_column)
        named_for_it = not arguments.source and (arguments.correct_column or arguments.loss_column)
        if side == "source" or label in table or named_for_it:
            values = table.numbers(label, within=(0, 1), blanks=side == "target")
            columns[f"{side}_losses"] = 1 - values if arguments.correct_column else values
        elif _has_other_columns(table, tables.get("source"), wanted):
            notes += (f"{table.absence(label)}. If one holds labels, name it with --loss-column or --correct-column.",)
    if weight and "source" in tables:
        columns["source_weights"] = tables["source"].numbers(weight, within=(0, np.inf))
    return columns, notes


def show(result: Any, arguments: argparse.Namespace, draw: Callable[[Any], Any]) -> int:
    """Write the plot, print the result, and return the exit status."""
    if arguments.plot:
        save(draw(result), arguments.plot)
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if arguments.json else result)
    return CERTIFIED if result else REFUSED


def figures() -> Any:
    """Matplotlib takes longer to import than a small file takes to certify, so it waits until a plot is asked for."""
    from floorcert.certificate import plots as certificate

    return certificate
