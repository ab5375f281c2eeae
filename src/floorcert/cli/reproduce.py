"""Run the paper's workflow, writing results/ and logs/ in the current folder. With no target, it builds Table 4.

A target is a file, such as results/figures/figure4.png, or a name: `paper` is every table and figure, and the report.
Run the same command again to finish an interrupted run.

Apart from --preset and --help, every option goes to Snakemake (see snakemake --help). The most useful:
  --preset small            cut the studies down to seconds, to try the workflow; the numbers are not the paper's
  --directory FOLDER        work in FOLDER instead of the current folder
  --cores N                 use N cores instead of all
  --dry-run                 only list what would be done
  --config master_seed=N    draw from another seed
  --configfile FILE         change any setting, or add a study of your own
  --workflow-profile slurm  submit the jobs to SLURM (or: lsf, generic); needs floorcert[cluster]

examples:
  floorcert reproduce
  floorcert reproduce paper --preset small --directory trial

The exit status is 0 if every target was built, 1 if not, and 2 for a bad option.
"""

import argparse
import os
import sys

from floorcert.reproduction.workflow.location import root


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [TARGET ...] [--preset NAME] [SNAKEMAKE OPTION ...]"
    parser.add_argument("words", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    # Only Snakemake's parser can tell a target from the value of one of its options, so nothing is an option to this one.
    parser.prefix_chars = ""
    parser.set_defaults(print_help=parser.print_help)


def run(arguments: argparse.Namespace) -> int:
    if {"-h", "--help"}.isdisjoint(arguments.words):
        os.execv(sys.executable, [sys.executable, str(root() / "scripts" / "reproduce.py"), *arguments.words])
    arguments.print_help()
    return 0
