"""The scoreboard's figure."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from floorcert._core.style import legend_below, panels, styled
from floorcert.reproduction.shared.plots import LABELS, LEVEL, SLACK, arm_style, curve, label

TITLES = {"grid": "worst cell of the grid", "boundary": "worst boundary world", "flights": "worst shift of the flights"}
RATE = "share of runs that violate"


def _bars(axes: Axes, x: pd.Series, points: pd.DataFrame, column: str, style: dict[str, Any]) -> None:
    low, high = (points[f"{column}_{end}"].astype(float) for end in ("low", "high"))
    axes.vlines(x, low, high, color=style["color"], linewidth=0.8)


def _worst(axes: Axes, board: pd.DataFrame, part: str, styles: dict[str, Any], delta: float) -> None:
    axes.set(xlim=(-0.04, 1.04), ylim=(len(board) - 0.5, -0.5), xlabel=RATE, yticks=[])
    if f"{part}_worst_rate" not in board:
        axes.text(0.5, 0.5, "not run", transform=axes.transAxes, ha="center")
        return
    for place, row in enumerate(board.to_dict("records")):
        style = styles[row["arm"]]
        axes.hlines(place, row[f"{part}_worst_rate_low"], row[f"{part}_worst_rate_high"], color=style["color"])
        axes.plot(row[f"{part}_worst_rate"], place, color=style["color"], marker=style["marker"])
    axes.axvline(delta, **LEVEL)


def _labels(axes: Axes, labels: pd.DataFrame, moved: str, held: str, styles: dict[str, Any]) -> None:
    sweep = labels[labels[held] == labels[held].iloc[0]].sort_values(moved)
    axes.set(xscale="log", yscale="log", ylabel=LABELS)
    for arm, style in styles.items():
        points = sweep[sweep["arm"] == arm]
        curve(axes, points[moved], points["labels"].astype(float), **style)
        _bars(axes, points[moved], points, "labels", style)
    ticks = np.unique(sweep[moved])
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xmargin(0.15)


def _breakage(axes: Axes, violations: pd.DataFrame, styles: dict[str, Any], delta: float) -> None:
    rows = violations[violations["part"] == "breakage"].astype({"place": float})
    worst = rows.sort_values(["place", "rate_low", "rate"]).groupby(["arm", "place"]).tail(1)
    for place, (arm, style) in enumerate(styles.items()):
        points = worst[worst["arm"] == arm]
        # Arms often agree exactly here, so each is moved a little to the side.
        x = points["place"] + np.ptp(worst["place"]) * 0.16 * (place / len(styles) - 0.5)
        axes.plot(x, points["rate"], **style)
        _bars(axes, x, points, "rate", style)
    axes.axhline(delta, **LEVEL, label=f"δ = {delta:g}")
    axes.set(xticks=np.unique(worst["place"]), xlabel="strength of the shift inside cells", ylabel=RATE)


@styled()
def draw(tables: list[pd.DataFrame], names: dict[str, str], delta: float) -> Figure:
    """Bars are 95% intervals. An arm that is not valid has a dotted line."""
    board, labels, violations = tables
    styles = {
        arm: arm_style(arm, names) | {"linestyle": "-" if valid else ":"}
        for arm, valid in zip(board["arm"], board["valid"], strict=True)
    }
    figure, spare = panels(height=4.6 + 0.17 * len(board))
    spare.remove()
    halves: Any = figure.subfigures(2, height_ratios=[0.6 + 0.15 * len(board), 2.9])
    above, below = (half.subplots(1, 3) for half in halves)
    for axes, letter, (part, title) in zip(above, "abc", TITLES.items(), strict=True):
        _worst(axes, board, part, styles, delta)
        axes.set_title(f"({letter}) {title}")
    above[0].set_yticks(range(len(board)), [label(arm, names) for arm in styles])
    _labels(below[0], labels, "cells", "slack", styles)
    below[0].set(title=f"(d) labels at slack {labels['slack'].iloc[0]:g}", xlabel="cells K")
    _labels(below[1], labels, "slack", "cells", styles)
    below[1].set(title=f"(e) labels with K = {labels['cells'].iloc[0]}", xlabel=SLACK)
    _breakage(below[2], violations, styles, delta)
    below[2].set_title("(f) the breakage world")
    legend_below(figure)
    return figure
