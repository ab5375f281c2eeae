"""Pick the rows to label, take their labels in rounds, and stop as soon as the promise is settled.

`start` makes a folder for the check, with a first sheet for your labellers. Hand each
filled sheet to `add`, which certifies, refuses, or writes the next one. `status`
replays the check from its folder, and changes nothing.

example:
  floorcert example demo
  floorcert spotcheck start check --target demo/target.csv --alpha 0.1 --beta 0.6
  floorcert spotcheck add check check/round-1.csv
  floorcert spotcheck status check --out certificate.json

exit status: 0 certified, 3 refused, 4 go on, 2 bad input
"""

import argparse
import json
import shlex
import sys
from dataclasses import replace
from pathlib import Path

from floorcert._core.files import save
from floorcert._core.reading import Reading
from floorcert._core.writer import check_output, check_table_name, write_table
from floorcert.certificate import text
from floorcert.certificate.promise import whole
from floorcert.certificate.refusals import roughly
from floorcert.certificate.result import Certificate
from floorcert.certificate.spot.check import LARGEST_BUDGET, SpotCheck
from floorcert.certificate.spot.design import SCOPES, TRAFFIC
from floorcert.cli import CERTIFIED, GO_ON, _inputs, _promise, _sheets
from floorcert.cli._commands import errors_in_options
from floorcert.cli.spotcheck import rounds

BAR = 30


def _start_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the promise").add_argument
    add("--alpha", type=_promise.share, required=True, help="the highest mean loss of accepted rows")
    add("--beta", type=_promise.share, required=True, help="the least share of rows to accept")
    add("--delta", type=_promise.share, default=0.05, help="the chance of a wrong certificate (default: 0.05)")
    add(
        "--scope", choices=SCOPES, default=TRAFFIC, help="future rows like the pool's (the default), or the pool itself"
    )
    add("--seed", type=int, help="fix the shuffle (default: a fresh seed, which is recorded)")
    add = parser.add_argument_group("the files", _inputs.FORMATS.replace(", or - for standard input", "")).add_argument
    _inputs.add_files(add, "--target", "the pool of unlabelled rows", required=True)
    add("--lower-is-better", action="store_true", help="accept low scores, as for an entropy or a distance")
    _inputs.add_reading(parser)
    add = parser.add_argument_group("help from elsewhere, which never weakens the guarantee").add_argument
    add("--hint-column", metavar="NAME", help="a guess of each row's loss, such as a judge model's verdict")
    _inputs.add_files(add, "--source", "or labelled rows from elsewhere, to guess it from", needs="no --hint-column")
    add("--after-certify", action="store_true", help="go on from a refusal by certify, with the labels that it had")
    _inputs.add_files(add, "--labels", "those labels, if not in the pool", needs="--after-certify and --id-column")


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="*", default=[], metavar="FILE", help="filled sheets, in any order and any format")
    add("--skip-blanks", action="store_true", needs="files", help="blank rows cannot be labelled, and count as losses")
    add("--correct", action="store_true", needs="files", help="let these labels replace earlier ones of the same rows")
    _inputs.add_files(add, "--target", "the pool, if it has moved or grown")
    add("--extend", action="store_true", help="take in the pool's new rows, for a check that has run out")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True, metavar="STEP")
    for name, summary, own in (
        ("start", "start a check in a new folder, and write its first sheet", _start_arguments),
        ("add", "hand in labels, and get the answer or the next sheet", _add_arguments),
        ("status", "replay a check from its folder, and give its answer so far", None),
    ):
        step = steps.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        step.add_argument("folder", type=Path, metavar="FOLDER", help="the check's own folder")
        if own:
            own(step)
            group = step.add_argument_group("the labelling")
            add = group.add_argument
            add("--budget", type=int, metavar="N", help="spend up to N labels in all on the widest threshold")
            add("--round-size", type=int, metavar="N", help="the new rows in a sheet (default: a part of what is left)")
            add("--format", choices=("csv", "xlsx"), help="the format of sheets (default: csv)")
            _sheets.add_show(group)
        add = step.add_argument_group("the output").add_argument
        add("--json", action="store_true", help="print JSON in place of text")
        add("--plot", type=Path, metavar="FILE", help="also draw the progress, to a .png or .pdf file")
        add("--out", type=Path, metavar="FILE", help="also store the answer so far, in a .json file")
        add("--report", type=Path, metavar="FILE", help="also write the evidence for a reviewer, as one .html page")
        add("--record", type=Path, metavar="FILE", help="also list every label handed in, in a .csv or .xlsx file")


def _command(step: str, folder: Path, *more: object) -> str:
    return shlex.join(["floorcert", "spotcheck", step, *map(str, (folder, *more))])


def _with_commands(result: Certificate, check: SpotCheck, folder: Path) -> Certificate:
    """The advice, with the command that follows it."""
    budget = 2 * max(len(check.asked), check.budget or 0, 50)
    ways = {
        "`budget`": _command("add", folder, "--budget", budget),
        "`extend`": _command("add", folder, "--extend", "--target", "POOL", "MORE-ROWS"),
    }
    advice = ["\n".join([item, *(way for word, way in ways.items() if word in item)]) for item in result.advice]
    return replace(result, advice=tuple(advice))


def _go_on(check: SpotCheck, result: Certificate, folder: Path) -> tuple[str, dict[str, object]]:
    """What to label next and how far the check has come, as text and as data."""
    command, needed, labels = check.command, check.labels_needed, len(check.search.ledger.seen)
    sheet = folder / command["sheet"] if command and command["sheet"] else None
    if sheet and sheet.exists():
        lines = [
            f"GO ON: label the {len(command['rows']):,} rows in {sheet}",
            _sheets.instruction(Reading.from_dict(command["reading"]), command["fill"]) + " Then hand it in:",
            f"    {_command('add', folder, sheet)}",
        ]
    else:
        lines = [
            "GO ON: the check needs more labels",
            *(["Write its sheet:", f"    {_command('add', folder)}"] * bool(command)),
        ]
    done = len(check.asked) - len(check.waiting)
    share, kind = (min(done / check.budget, 1), "budget") if check.budget else (check.progress, "evidence needed")
    outlook = (
        "So far the risk looks too high, and more labels will probably show that." if needed is None
        else f"Up to {needed:,} more will be asked for." if check.budget
        else f"About {roughly(needed)} more may settle it."
    )  # fmt: skip
    lines += [
        "",
        f"[{'#' * round(BAR * share):.<{BAR}}] {share:.0%} of the {kind}",
        f"Labels so far: {labels:,}. {outlook}",
    ]
    if result:
        lines.append(f"Certified so far: {result.rule}, which accepts about {text.percent(result.range[-1].coverage)}.")
    data = {"format_version": 1, "certified": False, "reason": "go-on", "sheet": sheet and str(sheet), "labels": labels}
    data |= {"waiting": len(check.waiting), "labels_needed": needed, "progress": share, "so_far": result.to_dict()}
    return "\n".join(lines), data


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    given = [path for name in ("target", "labels", "source", "files") for path in getattr(arguments, name, ())]
    inputs = [*given, *folder.glob("check.json"), *folder.glob("round-*"), *rounds.pool_paths(folder)]
    _promise.check_outputs(arguments, inputs)
    if arguments.record:
        check_table_name(arguments.record)
        check_output(arguments.record, inputs)
    with errors_in_options():
        if getattr(arguments, "round_size", None) is not None:
            whole("--round-size", arguments.round_size, 1, LARGEST_BUDGET)
        steps = {"start": rounds.start, "add": rounds.add, "status": lambda _: (SpotCheck.load(folder), [])}
        check, notes = steps[arguments.step](arguments)
    result = _promise.worded(_with_commands(check.result(), check, folder), ())
    if arguments.record:
        write_table(rounds.record(check, folder), arguments.record)
    if arguments.plot:
        from floorcert.certificate.spot import plots  # Matplotlib takes longer to import than a round takes

        save(plots.progress(check, result.headline if check.settled else "GO ON"), arguments.plot)
        arguments.plot = None
    replay, status = _command("status", folder), GO_ON
    _promise.store(result, arguments, replay)
    if not check.settled:
        words, data = _go_on(check, result, folder)
        print(json.dumps(data, indent=2) if arguments.json else words)
    elif (status := _promise.show(result, arguments)) == CERTIFIED and not (arguments.out or arguments.json):
        notes.append(f"To store the certificate:\n{replay} --out certificate.json")
    # These are about this run, and are no part of an answer that a replay must give again.
    for line in text.bullets("This run:", notes):
        print(line, file=sys.stderr if arguments.json else sys.stdout)
    return status
