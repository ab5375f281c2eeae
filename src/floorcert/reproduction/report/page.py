"""The report: one page that holds the verdicts, tables and figures, and needs no other file to be read."""

import base64
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, StrictUndefined

from floorcert.reproduction.claims.claim import read_rows
from floorcert.reproduction.claims.printed import shorten
from floorcert.reproduction.claims.verdicts import ERRATUM, count

PACKAGES = ("floorcert", "numpy", "scipy", "pandas", "statsmodels", "matplotlib", "snakemake")
MOST_ROWS = 60


def _link(target: str | Path) -> str:
    return Path(target).relative_to("results").as_posix()


def _item(path: Path, caption: Path) -> dict[str, Any]:
    item = {"link": _link(path), "caption": caption.read_text(encoding="utf-8").strip()}
    if path.suffix == ".png":
        return item | {"image": base64.b64encode(path.read_bytes()).decode()}
    rows = read_rows(path)
    return item | {"rows": rows[:MOST_ROWS], "length": len(rows)}


def render(
    template_path: Path,
    claims_path: Path,
    shown_paths: list[Path],
    caption_paths: list[Path],
    categories: list[str],
    config: dict[str, Any],
    changed: list[str],
    replication_paths: list[Path],
) -> str:
    """Each shown file has a caption and a category. `changed` names the config blocks that differ from the shipped ones."""
    claims = read_rows(claims_path)
    sections: dict[str, list[dict[str, Any]]] = {category: [] for category in categories}
    for path, caption, category in zip(shown_paths, caption_paths, categories, strict=True):
        sections[category].append(_item(path, caption))
    errata: dict[str, list[dict[str, str]]] = {}
    for claim in claims:
        if claim["verdict"] == ERRATUM:
            errata.setdefault(claim["reason"], []).append(claim)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"short": shorten, "link": _link}
    return environment.from_string(template_path.read_text(encoding="utf-8")).render(
        claims=claims,
        verdicts=count(claims),
        errata=errata,
        sections={name: sorted(items, key=lambda item: "image" not in item) for name, items in sections.items()},
        across_seeds={row["id"]: row for path in replication_paths for row in read_rows(path)},
        versions={"Python": platform.python_version()} | {package: version(package) for package in PACKAGES},
        config=yaml.safe_dump(config, sort_keys=False, default_flow_style=None, allow_unicode=True, width=120),
        changed=changed,
    )
