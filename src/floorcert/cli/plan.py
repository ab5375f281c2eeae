"""Estimate the labels and target rows at which `floorcert certify` has a chosen chance
of certifying a promise, or say that no amount will do.

Give a guessed --risk, or pilot files as you would to certify. The labels are a random
sample of the target, or with --assume covariate-shift they are source labels.

examples:
  floorcert plan --alpha 0.1 --beta 0.6 --risk 0.06
  floorcert example demo
  floorcert plan --source demo/source.csv --target demo/target.csv \\
      --alpha 0.1 --beta 0.6 --assume covariate-shift --plot plan.png

exit status: 0 there is a plan, 3 there is none, 2 bad input
"""

import argparse

from floorcert.certificate.planning import plan
from floorcert.cli import _promise, _samples
from floorcert.cli._commands import errors_in_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s --alpha ALPHA --beta BETA (--risk RISK | --target FILE) [OPTION ...]"
    _promise.add_arguments(parser, certifying=False)
    add = parser.add_argument_group("the plan").add_argument
    add("--power", type=_promise.share, default=0.8, help="the wanted chance of a certificate (default: 0.8)")
    add("--target-rows", type=int, metavar="M", help="plan for this many target rows (default: suggest a number)")
    add(
        "--risk",
        type=_promise.share,
        needs="no --target and no --source",
        help="in place of files, the guessed mean loss of the rows that you would accept",
    )
    add(
        "--coverage",
        type=_promise.share,
        needs="--risk",
        help="the share of rows that --risk holds over; the rest count as wrong (default: 1)",
    )


def run(arguments: argparse.Namespace) -> int:
    promise = _promise.promise(arguments)
    columns, _, notes = _samples.read(arguments)
    options = {name: getattr(arguments, name) for name in ("power", "target_rows", "risk", "coverage")}
    with errors_in_options():
        result = plan(**promise, **columns, **options)
    return _promise.show(_promise.worded(result, notes), arguments)
