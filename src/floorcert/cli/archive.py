"""Pack the code, config, pinned packages, results and their origins into one RO-Crate zip, as for Zenodo.

Unpacked anywhere, it is a checkout that verifies and rebuilds; its ARCHIVE.md
gives the commands. Outside data and files without a record are left out.

example:
  floorcert archive --output my-run.zip

exit status: 0 written, 2 bad input or results that are edited or stale
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from floorcert.reproduction.review.archive import archive
from floorcert.reproduction.review.verification import open_folder


def add_arguments(parser: ArgumentParser) -> None:
    holds = "a results/ folder, or the one that holds it (default: this one)"
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="FOLDER", help=holds)
    default = Path("floorcert-run.zip")
    parser.add_argument("--output", "-o", type=Path, default=default, metavar="FILE", help=f"default: {default}")


def run(arguments: Namespace) -> int:
    results, lacking = archive(open_folder(arguments.folder), arguments.output)
    print(f"Wrote {arguments.output}, with {results} results, in {arguments.output.stat().st_size / 1e6:.1f} MB.")
    if lacking:
        print("It names this data, but does not hold it:", *lacking, sep="\n  ")
    return 0
