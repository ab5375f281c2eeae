"""A result table in readers' words, by the `tables` and `words` of its study's section.yaml."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from floorcert._core.tables import DASH, Table, latex, markdown
from floorcert.reproduction.claims.claim import read_rows
from floorcert.reproduction.claims.printed import decimal
from floorcert.reproduction.shared.names import Names, arm_name, world_name

Words = Mapping[str, str]
_SLOT = re.compile(r"\{(?:arm|n)\}")  # in a key and in its words, an arm or a number


def read_yaml(path: Path) -> dict[str, Any]:
    """Every value is text, so that `no` and `1.10` stay as they are written."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def _entry(name: str, words: Words) -> str | None:
    """The key of `words` that covers a name: the name itself, or else the first that fits with its slot filled."""
    fitting = (key for key in words if re.fullmatch(".+".join(map(re.escape, _SLOT.split(key))), name))
    return name if name in words else next(fitting, None)


def _word(name: str, words: Words, names: Names) -> str | None:
    if (key := _entry(name, words)) is None:
        return None
    before, *after = _SLOT.split(key)
    filling = name.removeprefix(before).removesuffix("".join(after))
    return words[key].replace("{n}", figure(filling) or filling).replace("{arm}", arm_name(filling, names))


def figure(text: str) -> str | None:
    """A number to four digits, or a large one in full. Zeros at the end are kept only where they come of rounding."""
    if (value := decimal(text)) is None:
        return None
    shown = f"{float(value):.4g}" if value == decimal(f"{value:.4g}") else f"{float(value):#.4g}".removesuffix(".")
    shown = f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else re.sub(r"e([-+])0", r"e\1", shown)
    return re.sub("^-", "−", shown)


def readable(path: Path, section: dict[str, Any], names: Names) -> Table:
    """The columns that the section lists, in its order, or else all. A column of arms is always shown."""
    rows, words = read_rows(path), {"": DASH, "True": "yes", "False": "no"} | section.get("words", {})
    columns = list(rows[0]) if rows else []
    headings = section.get("tables", {}).get(path.stem) or {
        name: name.replace("_", " ").capitalize() for name in columns
    }
    headings = headings if "arm" in headings else {"arm": "Arm"} | headings
    shown = [column for key in headings for column in columns if _entry(column, headings) == key]

    def cell(column: str, text: str) -> str:
        plain = arm_name(text, names) if column in ("arm", "method") else world_name(text).replace("_", " ")
        return figure(text) or _word(text, words, names) or plain

    head = [_word(column, headings, names) or column for column in shown]
    return [head, *([cell(column, row[column]) for column in shown] for row in rows)]


def typeset(table_path: Path, section_paths: list[Path], names: Names) -> dict[str, str]:
    """A study need not have a section.yaml."""
    table = readable(table_path, next(map(read_yaml, section_paths), {}), names)
    return {"markdown": markdown(table), "latex": f"% Needs \\usepackage{{booktabs}}.\n{latex(table)}\n"}
