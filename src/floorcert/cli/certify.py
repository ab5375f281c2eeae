"""Certify a score threshold that accepts at least beta of the target's traffic with a
mean loss of at most alpha, or refuse and say what would help.

By default the only evidence is a uniformly random sample of labelled target rows.
With --assume covariate-shift, source labels stand in for them, and any target labels
test that assumption.

examples:
  floorcert example demo
  floorcert certify --target demo/audited.csv --alpha 0.1 --beta 0.6
  floorcert certify --target demo/audited.csv --alpha 0.1 --by channel --report evidence.html
  floorcert certify --source demo/source.csv --target demo/target.csv \\
      --alpha 0.1 --beta 0.6 --assume covariate-shift

exit status: 0 certified, 3 refused, 2 bad input
"""

import argparse
from dataclasses import fields, replace

from floorcert._core.reading import Reading
from floorcert.certificate.decision import certify
from floorcert.certificate.options import BANDS, PREFERENCES, SOURCE_METHODS
from floorcert.certificate.result import Certificate
from floorcert.cli import _promise, _samples
from floorcert.cli._commands import command, errors_in_options

PAPER = "--method bprime or --method oracle"
METHOD = ("prefer", "thresholds", "method", "weight_bound", "cells", "seed")
# The options that say which rows and which promise. A spot check takes them too.
ROWS = (
    "target",
    "labels",
    "source",
    *(own.name for own in fields(Reading)),
    "lower_is_better",
    "alpha",
    "beta",
    "delta",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s --target FILE --alpha ALPHA --beta BETA [OPTION ...]"
    _promise.add_arguments(parser, certifying=True)
    add = parser.add_argument_group(
        "other questions (to compare models, repeat the options of the columns)"
    ).add_argument
    add("--by", metavar="NAME", help="certify each segment of this column, such as each customer, all together")
    add(
        "--unit-column",
        metavar="NAME",
        needs="--alpha and no --assume",
        help="the user, document or day, if rows that share one are not independent",
    )

    add = parser.add_argument_group("the choice of threshold").add_argument
    add(
        "--prefer",
        choices=PREFERENCES,
        needs="--alpha and --beta",
        help="the narrowest certified threshold, or the widest (default: safety with --assume, else coverage)",
    )
    add(
        "--thresholds",
        type=float,
        nargs="+",
        metavar="T",
        help="consider only these, chosen without a look at the files",
    )

    add = parser.add_argument_group("the paper's methods, which need --assume and far more labels").add_argument
    add(
        "--method",
        choices=SOURCE_METHODS,
        needs="--assume",
        help="floorcert's own certificate (the default), or one of the paper's",
    )
    add(
        "--weight-bound",
        type=float,
        metavar="B",
        needs=PAPER,
        help="the most that the target's density can be over the source's",
    )
    add(
        "--weight-column",
        metavar="NAME",
        needs="--method oracle",
        help="for the oracle, the source's column of true ratios (default: weight)",
    )
    add(
        "--cells",
        type=int,
        metavar="K",
        needs="--method bprime",
        help=f"for bprime, the number of score bands (default: {BANDS})",
    )
    add(
        "--seed",
        type=int,
        needs=PAPER,
        help="repeat an earlier run's random split (default: a fresh seed, which is reported)",
    )


def _with_spot_check(result: Certificate, arguments: argparse.Namespace) -> Certificate:
    """The library's advice to go on ends in a call, whose place a command takes."""
    advice = []
    for item in result.advice:
        words, _, call = item.partition("\nfloorcert.spot_check(")
        start = "floorcert spotcheck start check" + " --after-certify" * ("after_certify" in call)
        advice.append(f"{words}\n{command(start, arguments, ROWS)}" if call else item)
    return replace(result, advice=tuple(advice))


def run(arguments: argparse.Namespace) -> int:
    promise = _promise.promise(arguments)
    weight = arguments.weight_column or ("weight" if arguments.method == "oracle" else None)
    columns, readings, notes = _samples.read(arguments, weight, arguments.by, arguments.unit_column)
    with errors_in_options():
        result = certify(**promise, **columns, **{name: getattr(arguments, name) for name in METHOD})
    reading = readings[result.name] if result.name else next(iter(readings.values()))
    result = replace(result, reading=reading.to_dict(), segment_column=arguments.by)
    arguments.seed = result.seed
    others = ("by", "unit_column", "assume", "drift", "group_column", "weight_column")
    again = command("floorcert certify", arguments, (*ROWS, *others, *METHOD))
    result = _with_spot_check(_promise.worded(result, notes), arguments)
    _promise.store(result, arguments, again)
    return _promise.show(result, arguments)
