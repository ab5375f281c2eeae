"""The report's sections: each study's words, figures, tables and claims."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from floorcert._core.tables import Table
from floorcert.reproduction.claims.claim import Rows
from floorcert.reproduction.report.tables import readable
from floorcert.reproduction.shared.names import Names
from floorcert.reproduction.workflow.origins import RESULTS

Section = dict[str, Any]


class Shown(NamedTuple):
    """A figure or a table. `typeset` is the stem of a table's Markdown and LaTeX."""

    target: str
    typeset: str
    caption: Path


def _from_markdown(path: Path) -> list[Table]:
    """The tables of a file that `_core.tables.markdown` wrote."""
    blocks = (block.splitlines() for block in path.read_text(encoding="utf-8").split("\n\n") if block.startswith("|"))
    return [
        [[re.sub(r"\\(.)", r"\1", cell) for cell in line[2:-2].split(" | ")] for line in (head, *body)]
        for head, _, *body in blocks
    ]


def _item(shown: Shown, section: Section, names: Names) -> dict[str, Any]:
    """A table that is typeset beside its CSV, as Table 4 is, stands as it was typeset."""
    path, typeset = Path(shown.target), shown.typeset
    name = shown.target.removeprefix(RESULTS).removeprefix("figures/").removesuffix(path.suffix)
    caption = shown.caption.read_text(encoding="utf-8").strip()
    for subject in name.split("/")[1:-1]:  # one caption serves each set of pools, or each of a user's audits
        caption = f"{section.get('words', {}).get(subject, subject)}: {caption}"
    item = {"target": shown.target, "anchor": name.replace("/", "-"), "caption": caption}
    if path.suffix == ".png":
        return item | {"image": path.read_bytes(), "files": {"PDF": path.with_suffix(".pdf"), "PNG": path}}
    whole = Path(typeset) == path.with_suffix("")
    parts = _from_markdown(Path(f"{typeset}.md")) if whole else [readable(path, section, names)]
    return item | {"parts": parts, "files": {"CSV": path, "Markdown": f"{typeset}.md", "LaTeX": f"{typeset}.tex"}}


def sections(
    order: list[str], written: dict[str, Section], shown: list[Shown], claims: Rows, names: Names
) -> Iterator[Section]:
    """The paper's studies in `order`, and then ours. In each, figures come first, and then a table of several parts."""
    studies = [*order, *(claim["study"] for claim in claims), *(one.caption.parent.name for one in shown)]
    for study in dict.fromkeys(studies):
        section = {"study": study, "title": study.capitalize(), "text": ""} | written.get(study, {})
        items = [_item(one, section, names) for one in shown if one.caption.parent.name == study]
        items.sort(key=lambda item: ("image" not in item, len(item.get("parts", [])) == 1))
        if (own := [claim for claim in claims if claim["study"] == study]) or items:
            yield section | {"shown": items, "claims": own, "ours": study not in order}
