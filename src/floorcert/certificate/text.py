"""How results word their numbers and paragraphs."""

import textwrap
from collections.abc import Sequence

WIDTH = 100


def percent(share: float) -> str:
    """Three digits, counted on the side of whichever end is nearer: 7.25%, 61.3%, 99.95%."""
    return f"{100 - float(f'{100 - 100 * share:.3g}'):.10g}%" if share > 0.99 else f"{100 * share:.3g}%"


def stated(share: float) -> str:
    """A share that the user gave, unrounded."""
    return f"{100 * share:.10g}%"


def paragraph(text: str, indent: str = "  ") -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)


def bullets(heading: str, items: Sequence[str]) -> list[str]:
    """A list. An item's later lines are commands, which are left whole so that they can be copied."""
    lines = ["", heading] if items else []
    for first, *commands in map(str.splitlines, items):
        lines += [paragraph(f"- {first}"), *(f"    {command}" for command in commands)]
    return lines


def columns(heading: str, rows: Sequence[Sequence[str]]) -> list[str]:
    """A table, aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["", heading, *("".join(map(str.rjust, row, (width + 2 for width in widths))) for row in rows)]
