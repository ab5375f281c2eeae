"""The shell of every page that we write: one file that needs no other, for a phone, a dark screen or paper."""

import base64
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from floorcert._core.tables import numeric_columns

SHELL = [Path(__file__).with_name(name) for name in ("shell.html.j2", "parts.html.j2", "base.css")]


def _image_address(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def _image_width(png: bytes) -> int:
    return int.from_bytes(png[16:20])  # the first field of a PNG's header


def render(template: Path, **values: Any) -> str:
    """Fill a Jinja template, in which every value stays text.

    It may extend `shell.html.j2`, which has the blocks `title`, `style`, `body` and `script`, and import the macros
    `table(rows, name)` and `image(png, description)` from `parts.html.j2`. Files beside it can be included.
    """
    loader = FileSystemLoader([template.parent, Path(__file__).parent])
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters |= {"image_address": _image_address, "image_width": _image_width, "numeric_columns": numeric_columns}
    return jinja.get_template(template.name).render(values)
