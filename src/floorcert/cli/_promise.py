"""What `certify` and `plan` share: the options of a promise, reading its files, and showing the answer."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert._core.files import save
from floorcert._core.groups import groups
from floorcert._core.reader import Table
from floorcert._core.reader.source import matching
from floorcert._core.reading import USUAL_IDS, Reading, check_separate, labelled, load
from floorcert._core.writer import check_output
from floorcert.certificate.promise import COVARIATE_SHIFT, Promise
from floorcert.cli import CERTIFIED, REFUSED, _inputs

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
        "--drift",
        type=share,
        default=0.0,
        metavar="D",
        help="with --assume, let the target's mean loss be higher by D",
    )

    add = parser.add_argument_group("the files", _inputs.FORMATS).add_argument
    _inputs.add_files(add, "--target", "target rows; a loss may be empty or absent", required=target_required)
    _inputs.add_files(add, "--source", "labelled source rows")
    _inputs.add_files(add, "--labels", "labels of target rows, by id; a blank is a loss")
    add("--lower-is-better", action="store_true", help="accept low scores, as for an entropy or a distance")
    add(
        "--group-column",
        action="append",
        default=[],
        metavar="NAME",
        help="with --assume, compare rows only within this column's values; may be repeated",
    )
    _inputs.add_reading(parser)

    add = parser.add_argument_group("the output").add_argument
    add("--json", action="store_true", help="print JSON in place of text")
    add("--plot", type=Path, metavar="FILE", help="also draw the answer, to a .png or .pdf file")


def promise(arguments: argparse.Namespace) -> dict[str, Any]:
    """The promise, checked along with the plot's name before any file is read."""
    if arguments.plot:
        check_output(arguments.plot, [*arguments.source, *arguments.target, *arguments.labels])
        if arguments.plot.suffix not in PLOT_SUFFIXES:
            raise InputError(f"cannot write {arguments.plot}: a plot's name must end in {' or '.join(PLOT_SUFFIXES)}")
    return vars(Promise(arguments.alpha, arguments.beta, arguments.delta, arguments.assume, arguments.drift))


def _groups(tables: dict[str, Table], names: list[str]) -> tuple[dict[str, Any], tuple[str, ...]]:
    """Each side's groups, with a column for each name, and notes on how they were matched."""
    if not names:
        return {}, ()
    import pandas as pd

    found = {name: groups(list(tables.values()), name) for name in names}
    frames = {
        f"{side}_groups": pd.DataFrame(
            {
                name: pd.Categorical.from_codes(own[index].codes, pd.Index(own[index].names))
                for name, (own, _) in found.items()
            }
        )
        for index, side in enumerate(tables)
    }
    return frames, tuple(note for _, notes in found.values() for note in notes)


def _may_hide_labels(target: Table, source: Table | None, known: list[str]) -> bool:
    """Whether the target has a column that is neither read nor one of the source's."""
    known = [*known, *USUAL_IDS, *(source.columns if source else ())]
    return len(matching(target.columns, [*known, *(name.split(".")[0] for name in known)])) < len(target.columns)


def _target_losses(
    arguments: argparse.Namespace, reading: Reading, tables: dict[str, Table], text: list[str]
) -> tuple[Any, tuple[str, ...]]:
    target = tables["target"]
    if arguments.labels:
        losses, blank = labelled(arguments.labels, reading, target)
        return losses, (f"Rows left blank in the labels: {blank:,}. Each counts as a loss.",) * (blank > 0)
    if reading.has_losses(target) or (reading.names_loss and not arguments.source):
        return reading.losses(target), ()
    absent = next(name for name in reading.loss_inputs if name not in target)
    note = f"{target.absence(absent)}. If one holds labels, name it with --loss-column or --correct-column."
    return None, (note,) * _may_hide_labels(target, tables.get("source"), [*reading.score_inputs, *text])


def read(arguments: argparse.Namespace, weight: str | None = None) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The files' columns as arguments of `certify` or `plan`, and notes on how they were read."""
    if arguments.assume and arguments.target and not arguments.source:
        raise InputError(f"--assume {COVARIATE_SHIFT} needs labelled source rows: give --source")
    (reading,), text, weights = _inputs.readings(arguments), arguments.group_column, [weight] if weight else []
    wanted = [reading.score_name, reading.loss_name, *text, *weights]
    if len(matching(wanted, wanted[:1])) > 1 or len(matching(wanted, wanted[1:2])) > 1:
        raise InputError(f"the score, the label and any groups or weights need a column each, but they are {wanted}")
    sides = {"source": (arguments.source, text + weights), "target": (arguments.target, text)}
    tables = {
        side: load(paths, [reading], own, needs_id=side == "target" or not arguments.target)
        for side, (paths, own) in sides.items()
        if paths
    }
    columns, notes = _groups(tables, text)
    columns |= {f"{side}_scores": reading.scores(table) for side, table in tables.items()}
    if "source" in tables:
        columns["source_losses"] = reading.losses(tables["source"], blanks=False)
        if weight:
            columns["source_weights"] = tables["source"].numbers(weight, within=(0, np.inf))
    if "target" in tables:
        columns["target_losses"], remarks = _target_losses(arguments, reading, tables, text)
        notes += remarks
    if arguments.assume and len(tables) == 2:
        check_separate(*(columns[f"{side}_{name}"] for side in tables for name in ("scores", "losses")))
    return columns | {"lower_is_better": arguments.lower_is_better}, notes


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
