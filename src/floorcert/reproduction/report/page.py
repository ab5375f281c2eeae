"""The report: one page that holds the verdicts, tables and figures, and needs no other file to be read."""

import re
from pathlib import Path
from typing import Any

import yaml
from markupsafe import Markup

from floorcert._core import page
from floorcert.reproduction.claims import search, verdicts
from floorcert.reproduction.claims.claim import KINDS, PAPER, Claim, read_rows
from floorcert.reproduction.claims.printed import shorten
from floorcert.reproduction.report import manuscript, summary, tables
from floorcert.reproduction.report.sections import Shown, sections
from floorcert.reproduction.shared.names import Names
from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.origins import RESULTS, Folder


def _quoting(text: str, claims: dict[str, dict[str, str]]) -> Markup:
    """A text in which each `{id}` has become that claim's value in this run, linked to its row."""

    def link(name: str) -> Markup:
        value = manuscript.typographic(manuscript.value(claims[name])) or "(no value)"
        return Markup('<a href="#{}">{}</a>').format(name, value)

    pieces = re.split(r"\{([a-z0-9._-]+)\}", text)
    return Markup("").join(link(piece) if place % 2 else piece for place, piece in enumerate(pieces))


def render(
    template_path: Path,
    paper_path: Path,
    claims_path: Path,
    section_paths: list[Path],
    caption_paths: list[Path],
    replication_paths: list[Path],
    shown: dict[str, str],
    config: dict[str, Any],
    changes: reference.Changes,
    names: Names,
) -> str:
    """`shown` maps each figure and table to the stem of its typeset files, if any, in the order of `caption_paths`."""
    paper, rows, folder = tables.read_yaml(paper_path), read_rows(claims_path), Folder()
    claims = {row["id"]: row for row in rows}
    plain = [Claim(**{name: row[name] for name in Claim._fields}) for row in rows]
    written = {path.parent.name: tables.read_yaml(path) for path in section_paths}
    items = [Shown(*pair, caption) for pair, caption in zip(shown.items(), caption_paths, strict=True)]

    seeds = {row["id"]: row for path in replication_paths for row in read_rows(path)}
    # The reference's tallies say nothing about a run under other settings.
    tallies = seeds or ({} if changes else {row["id"]: row for row in reference.findings()})
    answers = []
    for finding in paper["findings"]:
        found = [claims[claim.id] for claim in search.look_up(plain, finding["query"]).found if claim.group == PAPER]
        answers.append(finding | {"status": summary.reproduction(found), "seeds": summary.robustness(found, tallies)})

    origins = {
        target: folder.origin(target) for target in [*shown, *(row["target"] for row in rows if row["computed"])]
    }
    records = list(filter(None, origins.values()))
    return page.render(
        template_path,
        paper=paper,
        answers=answers,
        sections=list(sections(paper["order"], written, items, rows, names)),
        claims=claims,
        counts=verdicts.tally(rows),
        verdicts=verdicts.VERDICTS,
        kinds=KINDS,
        failing=[row for row in rows if row["verdict"] in verdicts.FAILING and row["group"] == PAPER],
        seeds=seeds,
        tallies=tallies,
        origins=origins,
        commits=list(dict.fromkeys(record["commit"] for record in records if record["commit"])),
        versions=list(dict.fromkeys(pair for record in records for pair in record["versions"].items())),
        seed=config["master_seed"],
        config=yaml.safe_dump(config, sort_keys=False, default_flow_style=None, allow_unicode=True, width=120),
        changes=changes,
        index=search.index(plain),
        quoting=lambda text: _quoting(text, claims),
        link=lambda target: Path(target).relative_to(RESULTS).as_posix(),
        computed=lambda claim: manuscript.typographic(shorten(claim["computed"], claim["printed"]).lower()),
        figure=tables.figure,
        stated=manuscript.typographic,
        abridged=lambda digest: re.sub(r"^(\w{10})\w+", r"\1", digest),
        tone=summary.tone,
    )
