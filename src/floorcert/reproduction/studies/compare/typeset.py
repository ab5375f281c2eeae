"""The scoreboard for readers: as Markdown, as LaTeX and as a page."""

from pathlib import Path
from typing import Any

import pandas as pd

from floorcert._core import page
from floorcert._core.tables import DASH, Table, latex, markdown

Row = dict[Any, Any]


def _size(size: float) -> str:
    """Three digits, which is more than the Monte Carlo error leaves."""
    return f"{float(f'{size:.3g}'):,.0f}"


def _labels(point: Row) -> str:
    if pd.isna(point["labels"]):
        return f"> {_size(point['most'])}"
    if point["labels"] <= point["least"]:
        return f"≤ {_size(point['least'])}"
    high = "∞" if pd.isna(point["labels_high"]) else _size(point["labels_high"])
    return f"{_size(point['labels'])} [{_size(point['labels_low'])}, {high}]"


def _rate(row: Row, column: str) -> str:
    if pd.isna(row.get(column)):
        return DASH
    return "{:.3f} [{:.3f}, {:.3f}]".format(*(row[column + end] for end in ("", "_low", "_high")))


def _count(row: Row, column: str) -> str:
    return DASH if pd.isna(row.get(column)) else f"{row[column]:,.0f}"


def _cells(row: Row, points: list[Row]) -> dict[str, dict[str, str]]:
    """An arm's cell under each heading of each table."""
    arm = {"Arm": row["name"] + (" (told the weights)" if row["knows_weights"] else "")}
    onset: str = "none" if pd.isna(row["breakage_onset"]) else f"{row['breakage_onset']:g}"
    breaks = {"Breaks at strength": onset if pd.notna(row.get("breakage_rejections")) else DASH}
    shifts = {"Flight shifts broken": _count(row, "flights_rejections")}
    return {
        "summary": {"Rank": str(row["rank"]), **arm, "Audit": row["verdict"], "Labels needed": _labels(points[0])}
        | {"Holm rejections": _count(row, "holm_rejections"), **breaks, **shifts},
        "validity": {
            **arm,
            "Grid: share certified": f"{row['certify_rate']:.3f} ± {row['certify_rate_error']:.3f}",
            "Grid: violations": f"{_count(row, 'grid_violations')} of {_count(row, 'grid_replications')}",
            "Grid: worst rate": _rate(row, "grid_worst_rate"),
            "Holm rejections": _count(row, "holm_rejections"),
            "Boundary: worst rate": _rate(row, "boundary_worst_rate"),
            "Boundary: rejections": _count(row, "boundary_rejections"),
        },
        "labels": arm | {f"K = {point['cells']}, slack {point['slack']:g}": _labels(point) for point in points},
        "breaks": {**arm, **breaks, "Breakage: worst rate": _rate(row, "breakage_worst_rate")}
        | {**shifts, "Flights: worst rate": _rate(row, "flights_worst_rate")},
    }


def tables(board: pd.DataFrame, labels: pd.DataFrame) -> dict[str, Table]:
    arms = [_cells(row, labels[labels["arm"] == row["arm"]].to_dict("records")) for row in board.to_dict("records")]
    return {name: [list(cells), *(list(arm[name].values()) for arm in arms)] for name, cells in arms[0].items()}


def typeset(
    board: pd.DataFrame,
    labels: pd.DataFrame,
    figure_path: Path,
    template_path: Path,
    promise: Row,
    audit: Row,
    seed: int,
    frequency: float,
    changed: bool,
) -> dict[str, str]:
    made = tables(board, labels)
    note = "Brackets hold 95% Monte Carlo intervals."
    caveat = "This run used a preset or other changes, so it is not the full benchmark." if changed else ""
    values = {"caveat": caveat, "promise": promise, "audit": audit, "seed": seed, "frequency": frequency, "note": note}
    values |= {"has_flights": "flights_worst_rate" in board, "has_rows": (board["reads"] == "rows").any()}
    return {
        "markdown": f"{markdown(made['summary'])}\n{note} {caveat}".rstrip() + "\n",
        "latex": latex(made["summary"]) + "\n",
        "html": page.render(template_path, tables=made, png=figure_path.read_bytes(), **values),
    }
