"""Run your own method on the paper's benchmark, and rank it beside the built-in ones.

A method is one Python file, which defines decide(counts, setting), or
choose_threshold(source_scores, source_losses, target_scores, setting). The scoreboard is written
to results/compare/. Run the command again after an edit, and only that method is run again.

example:
  floorcert example --arms
  floorcert compare my_arm.py --preset small

The exit status is 0 if the scoreboard was built, 1 if a job failed, and 2 for a mistake that the quick trial finds.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from floorcert._core.errors import InputError
from floorcert.arms import built_in, is_file
from floorcert.reproduction.workflow import own

# These go to `floorcert reproduce` as they are.
OPTIONS = {
    "--preset": ("NAME", None, "`small` cuts the benchmark down to seconds"),
    "--directory": ("DIR", None, "write results/ and logs/ there (default: here)"),
    "--cores": ("N", None, "the cores to use (default: all)"),
    "--configfile": ("FILE", "+", "change the benchmark's settings"),
    "--workflow-profile": ("NAME", None, "`slurm` submits the jobs to a cluster"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arms", nargs="*", metavar="FILE.py", help="your methods, or the names of more built-in ones")
    for option, (metavar, count, words) in OPTIONS.items():
        parser.add_argument(option, dest=option, metavar=metavar, nargs=count or 1, help=words)
    parser.add_argument("--seed", type=int, help="draw from another seed")


def _entry(given: str, files: dict[str, str]) -> str:
    if is_file(given):
        return str(Path(own.add_arm(files, own.locate(given))).resolve())
    if given not in built_in():
        raise InputError(f"{given} is neither a file that ends in .py nor one of {', '.join(built_in())}")
    return given


def _python(*arguments: str) -> int:
    with subprocess.Popen([sys.executable, "-P", "-m", *arguments]) as process:
        return process.wait()


def run(arguments: argparse.Namespace) -> int:
    files: dict[str, str] = {}
    entries, given = [_entry(arm, files) for arm in arguments.arms], vars(arguments)
    # A process for each, since the modules beside two arms may have the same names.
    if any(_python("floorcert.reproduction.engine.quick_trial", path) for path in files.values()):
        return 2
    words = [word for option in OPTIONS if given[option] for word in (option, *given[option])]
    changes = [f"compare={json.dumps({'own_arms': entries}, ensure_ascii=False)}"] if entries else []
    changes += [] if arguments.seed is None else [f"master_seed={arguments.seed}"]
    if status := _python("floorcert", "reproduce", "compare", *words, *(["--config", *changes] if changes else [])):
        return status
    folder = Path(*given["--directory"] or [], "results", "compare")
    print(
        f"\n{(folder / 'scoreboard.md').read_text(encoding='utf-8')}\nThe whole scoreboard is in {folder / 'scoreboard.html'}."
    )
    return 0
