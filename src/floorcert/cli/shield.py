"""Certify or refuse a shield for your own system, from a log of its transitions.

A shield lets an agent take any action that keeps the chance of an unsafe state in
an episode within P_TOTAL, whatever the opponent does. A refusal lists the rows
(state, action, opponent's action) to sample next.

With no opponent, leave out the column opponent_action.

exit status: 0 certified, 3 refused, 2 bad input

example:
  printf 'state,action,next_state\\nbank,cross,home\\nbank,cross,river\\n' > legal.csv
  printf 'state,role\\nbank,reset\\nriver,unsafe\\nhome,terminal\\n' > states.csv
  printf 'state,action,next_state,count\\nbank,cross,home,490\\nbank,cross,river,10\\n' > log.csv
  floorcert shield --legal legal.csv --states states.csv --log log.csv --out shield.json
"""

import argparse
import csv
import io
import json
import textwrap
from pathlib import Path

from floorcert._core.errors import InputError
from floorcert._core.files import atomic
from floorcert._core.writer import check_output, spreadsheet_text, write_table
from floorcert.cli import CERTIFIED, REFUSED, _inputs
from floorcert.shield.bracket import shield_limit
from floorcert.shield.sets import OPTIONS, Method
from floorcert.shield.solver import MAX_SWEEPS
from floorcert.shield.tables import USUAL, Columns, read_counts, read_system
from floorcert.shield.verdict import P_TOTAL, Sample, Verdict, judge

SHOWN_ROWS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the files", _inputs.FORMATS).add_argument
    for option, summary in {
        "--legal": "every transition that can happen: state, action, opponent_action, next_state; or Storm's .tra",
        "--states": "state, role (unsafe, reset or terminal), and optionally each reset state's weight",
        "--log": "the observed transitions: the columns of --legal, and optionally count",
    }.items():
        _inputs.add_files(add, option, summary, required=True)
    add("--allow-unreachable", action="store_true", help="states that nothing leads to are not misspelt")
    add = parser.add_argument_group("other names for the columns of --log, which --legal may use too").add_argument
    for name, usual in USUAL._asdict().items():
        add(f"--{name.replace('_', '-')}-column", default=usual, metavar="NAME")
    parser.add_argument(
        "--p-total", type=float, default=P_TOTAL, help="the most risk to allow in an episode (default: %(default)s)"
    )
    parser.add_argument(
        "--delta-cov",
        type=float,
        default=Method.delta_cov,
        help="the part of P_TOTAL set aside for a misleading log (default: %(default)s)",
    )
    parser.add_argument(
        "--sets",
        choices=OPTIONS["sets"],
        default=Method.sets,
        help="the confidence sets; binomial (the default) is never wider than weissman, and pooled assumes that all rows "
        "share the noise declared in a column noise of --legal",
    )
    parser.add_argument(
        "--mode",
        choices=OPTIONS["mode"],
        default=Method.mode,
        help="whether a row never seen may go to any legal successor (support, the default) or counts as unsafe (sink)",
    )
    parser.add_argument(
        "--max-sweeps",
        type=int,
        default=MAX_SWEEPS,
        metavar="N",
        help="refuse if either bound on the risk has not settled after N sweeps (default: %(default)s)",
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="write the verdict, with any shield, to a .json file")
    parser.add_argument("--next", type=Path, metavar="FILE", help="write all the rows to sample next, as a table")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")


def _check_outputs(arguments: argparse.Namespace) -> None:
    outputs = [path for path in (arguments.out, arguments.next) if path]
    for path in outputs:
        check_output(path, [*arguments.legal, *arguments.states, *arguments.log])
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("--out and --next name the same file")
    if arguments.out and arguments.out.suffix != ".json":
        raise InputError(f"--out must end in .json, not {arguments.out}")


def _as_csv(rows: list[Sample]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Sample.__annotations__)
    writer.writerows([spreadsheet_text(str(value)) for value in row.values()] for row in rows)
    return text.getvalue()


def _as_json(verdict: Verdict) -> str:
    """A line for each key. To indent a large shield would take longer than to find it."""
    return "{\n" + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in verdict.items()) + "\n}"


def _describe(verdict: Verdict, starts: int) -> str:
    size = f"{verdict['states']:,} states, {verdict['rows']:,} rows, {verdict['transitions']:,} observed transitions"
    if verdict["certified"]:
        risk = "mean risk" if starts > 1 else "risk"
        head = f"CERTIFIED: the safest play has a {risk} of at most {verdict['reset_demand']:.6g} ({size})."
    else:
        head = f"REFUSED ({size})."
    parts, rows = [head, textwrap.fill(verdict["reason"], 100)], verdict["sample"]
    if rows:
        rest = f" ({SHOWN_ROWS} of {len(rows):,}; --next writes them all)" if len(rows) > SHOWN_ROWS else ""
        parts.append(f"Rows to sample next{rest}:\n{_as_csv(rows[:SHOWN_ROWS]).rstrip()}")
    return "\n\n".join(parts)


def run(arguments: argparse.Namespace) -> int:
    shield_limit(arguments.p_total, arguments.delta_cov)
    if arguments.max_sweeps < 1:
        raise InputError(f"--max-sweeps must be at least 1, not {arguments.max_sweeps}")
    _check_outputs(arguments)
    columns = Columns(*(getattr(arguments, f"{name}_column") for name in Columns._fields))
    system = read_system(
        arguments.legal, arguments.states, arguments.sets == "pooled", columns, arguments.allow_unreachable
    )
    method = Method(arguments.sets, arguments.delta_cov, arguments.mode)
    verdict = judge(
        system, read_counts(arguments.log, system, columns), method, arguments.p_total, arguments.max_sweeps
    )
    if arguments.out:
        with atomic(arguments.out) as scratch:
            scratch.write_text(_as_json(verdict) + "\n", encoding="utf-8")
    if arguments.next:
        rows = {name: [row[name] for row in verdict["sample"]] for name in Sample.__annotations__}  # type: ignore[literal-required]
        write_table(rows, arguments.next, default=".csv")
    print(_as_json(verdict) if arguments.json else _describe(verdict, len(system.reset)))
    return CERTIFIED if verdict["certified"] else REFUSED
