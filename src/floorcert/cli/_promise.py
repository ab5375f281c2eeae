"""What `certify` and `plan` share: the options of a promise, and showing the answer."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from floorcert._core.errors import InputError
from floorcert._core.files import save
from floorcert._core.writer import check_output
from floorcert.certificate.planning import Plan
from floorcert.certificate.promise import COVARIATE_SHIFT, Promise
from floorcert.certificate.result import Certificate
from floorcert.cli import CERTIFIED, REFUSED, _inputs
from floorcert.cli._commands import errors_in_options, in_options

_Result = TypeVar("_Result", Certificate, Plan)
OUTPUTS = {"plot": (".png", ".pdf"), "out": (".json",), "report": (".html", ".htm")}


def share(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"wants a fraction such as 0.1, not {text!r}") from None


def add_arguments(parser: argparse.ArgumentParser, certifying: bool) -> None:
    """When `certifying`, a target is needed, either half of the promise may be left out, and there may be candidates."""
    add, sought = parser.add_argument_group("the promise").add_argument, "; leave it out to find the {}" * certifying
    add(
        "--alpha",
        type=share,
        required=not certifying,
        help="the highest mean loss of accepted rows" + sought.format("least"),
    )
    add("--beta", type=share, required=not certifying, help="the least share of rows to accept" + sought.format("most"))
    add("--delta", type=share, default=0.05, help="the chance of a wrong certificate (default: 0.05)")

    add, files = parser.add_argument_group("the files", _inputs.FORMATS).add_argument, "--target or --source"
    _inputs.add_files(add, "--target", "target rows; a loss may be empty or absent", required=certifying)
    _inputs.add_files(
        add, "--labels", "labels of target rows, by id; a blank is a loss", needs="--target and --id-column"
    )
    add(
        "--lower-is-better", action="store_true", needs=files, help="accept low scores, as for an entropy or a distance"
    )
    _inputs.add_reading(parser, candidates=certifying, needs=files)

    add = parser.add_argument_group("labels from elsewhere, under an assumption").add_argument
    _inputs.add_files(add, "--source", "labelled rows from before the shift")
    add("--assume", choices=[COVARIATE_SHIFT], help="let them speak for target rows of the same score band and group")
    add(
        "--drift",
        type=share,
        default=0.0,
        metavar="D",
        needs="--assume",
        help="let the target's mean loss be higher by D",
    )
    add(
        "--group-column",
        action="append",
        default=[],
        metavar="NAME",
        needs=f"--assume and {files}",
        help="compare rows only within this column's values; may be repeated",
    )

    add = parser.add_argument_group("the output").add_argument
    add("--json", action="store_true", help="print JSON in place of text")
    add("--plot", type=Path, metavar="FILE", help="also draw the answer, to a .png or .pdf file")
    if certifying:
        add("--out", type=Path, metavar="FILE", help="also store the answer, in a .json file")
        add("--report", type=Path, metavar="FILE", help="also write the evidence for a reviewer, as one .html page")


def check_outputs(arguments: argparse.Namespace, inputs: list[Path]) -> None:
    for name, suffixes in OUTPUTS.items():
        if path := getattr(arguments, name, None):
            check_output(path, inputs)
            if path.suffix not in suffixes:
                raise InputError(f"cannot write {path}: the name for --{name} must end in {' or '.join(suffixes)}")


def promise(arguments: argparse.Namespace) -> dict[str, Any]:
    """The promise, checked along with the names of outputs before any file is read."""
    check_outputs(arguments, [*arguments.source, *arguments.target, *arguments.labels])
    given = {name: getattr(arguments, name) for name in ("alpha", "beta", "delta", "assume", "drift")}
    with errors_in_options():
        Promise(**given)
    return given


def worded(result: _Result, notes: tuple[str, ...]) -> _Result:
    """The result with the notes on its files, and with options in place of Python's arguments."""
    if isinstance(result, Certificate) and result.parts:
        result = replace(result, parts=tuple(worded(part, ()) for part in result.parts))
    return replace(result, advice=notes + tuple(map(in_options, result.advice)))


def store(result: Certificate, arguments: argparse.Namespace, command: str | None) -> None:
    """Write --out and --report. `command` is what checks the result again."""
    if arguments.out:
        result.save(arguments.out)
    if arguments.report:
        save(result.to_html(command), arguments.report)


def show(result: Certificate | Plan, arguments: argparse.Namespace) -> int:
    """Write the plot, print the result, and return the exit status."""
    if arguments.plot:
        from floorcert.certificate import plots  # Matplotlib takes longer to import than a small file takes to certify

        save(plots.certificate(result) if isinstance(result, Certificate) else plots.plan(result), arguments.plot)
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if arguments.json else result)
    return CERTIFIED if result else REFUSED
