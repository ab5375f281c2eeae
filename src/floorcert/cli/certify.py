"""Certify a score threshold that accepts at least beta of the target's traffic with a
mean loss of at most alpha, or refuse and say what would help.

By default the only evidence is a uniformly random sample of labelled target rows.
With --assume covariate-shift, source labels stand in for them, and any target labels
test that assumption.

examples:
  floorcert example demo
  floorcert certify --target demo/audited.csv --alpha 0.1 --beta 0.6
  floorcert certify --source demo/source.csv --target demo/target.csv \\
      --alpha 0.1 --beta 0.6 --assume covariate-shift

exit status: 0 certified, 3 refused, 2 bad input
"""

import argparse
from dataclasses import replace

from floorcert.certificate.decision import certify
from floorcert.certificate.options import BANDS, PREFERENCES, SOURCE_METHODS
from floorcert.cli import _promise


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _promise.add_arguments(parser, target_required=True)
    add = parser.add_argument_group("the choice of threshold").add_argument
    add(
        "--prefer",
        choices=PREFERENCES,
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
        help="floorcert's own certificate (the default), or one of the paper's",
    )
    add(
        "--weight-bound",
        type=float,
        metavar="B",
        help="the most that the target's density can be over the source's",
    )
    add(
        "--weight-column",
        metavar="NAME",
        help="for the oracle, the source's column of true ratios (default: weight)",
    )
    add(
        "--cells",
        type=int,
        metavar="K",
        help=f"for bprime, the number of score bands (default: {BANDS})",
    )
    add(
        "--seed",
        type=int,
        help="repeat an earlier run's random split (default: a fresh seed, which is reported)",
    )


def run(arguments: argparse.Namespace) -> int:
    promise = _promise.promise(arguments)
    columns, notes = _promise.read(
        arguments, arguments.weight_column or ("weight" if arguments.method == "oracle" else None)
    )
    options = {
        name: getattr(arguments, name) for name in ("prefer", "thresholds", "method", "weight_bound", "cells", "seed")
    }
    result = certify(**promise, **columns, **options)
    result = replace(result, advice=notes + result.advice)
    return _promise.show(result, arguments, lambda result: _promise.figures().certificate(result))
