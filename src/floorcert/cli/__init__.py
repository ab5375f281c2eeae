"""The `floorcert` command. Each subcommand is a module here with `add_arguments(parser)` and `run(arguments) -> int`."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from floorcert._core.errors import InputError, out_of_memory
from floorcert.cli._options import Parser

CERTIFIED, BAD_INPUT, REFUSED = 0, 2, 3
GO_ON, INTERRUPTED, PIPE_CLOSED = 4, 130, 141

# Only the module of the chosen command is imported, so that quick commands start quickly.
COMMANDS = {
    "certify": "certify or refuse a promise, from files of scores and labels",
    "spotcheck": "pick rows to label in rounds, until the promise is settled",
    "plan": "estimate how many labels and target rows a certificate needs",
    "apply": "mark the rows that a stored certificate accepts",
    "watch": "raise an alarm when batches of traffic show a certified promise broken",
    "example": "write example files to try the other commands on",
    "crc": "choose a threshold by conformal risk control",
    "shield": "certify or refuse a shield, from a log of transitions",
    "claims": "look up the numbers of the paper, and the files that back them",
    "reproduce": "run the paper's workflow in a folder of your own",
    "compare": "run your own method on the paper's benchmark, beside its arms",
    "verify": "check a folder of results against its records and the reference run",
    "diff": "say which settings, numbers and findings differ between two folders of results",
    "archive": "pack code, config, results and their origins into one RO-Crate zip",
}


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"floorcert {version('floorcert')}")
        parser.exit()


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = Parser(
        prog="floorcert",
        description="Certify or refuse a promise on selective risk and coverage under shift.",
        epilog="example: floorcert certify --help",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter)
        if name == chosen:
            module = import_module(f"{__name__}.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console has α and β
    command = argv[0] if argv else None
    try:
        arguments = _parser(command).parse_args(argv)
        status = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `floorcert claims | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (InputError, OSError) as error:
        print(f"floorcert {command}: error: {error}", file=sys.stderr)
        return BAD_INPUT
    except (MemoryError, ImportError) as error:
        if not out_of_memory(error):
            raise
        print(f"floorcert {command}: error: out of memory: {error}".rstrip(": "), file=sys.stderr)
        return BAD_INPUT


def console() -> NoReturn:
    """Leave without the interpreter's teardown, which a reading thread of Arrow's can turn into an abort."""
    gc.set_threshold(200_000)  # imports make many objects and no garbage, and collecting took a fifth of their time
    status = main()
    sys.stderr.flush()
    os._exit(status)
