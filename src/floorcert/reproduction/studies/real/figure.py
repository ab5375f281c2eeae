"""Figure 6."""

import re
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import COLUMN, PAGE, legend_below, panels, series, styled
from floorcert.reproduction.shared.plots import LEVEL, label, outcome_bars


def _leg(name: str) -> str:
    return re.sub(r"^leg(?=\d)", "Leg ", name).replace("$", r"\$")


@styled()
def frontier(table: pd.DataFrame, curve: pd.DataFrame, legs: dict[str, Any], promise: dict[str, float]) -> Figure:
    figure, axes = panels(width=COLUMN, height=3.1)
    for index, (leg, about) in enumerate(legs.items()):
        line, points, style = curve[curve["leg"] == leg], table[table["leg"] == leg], series(index + 3)
        axes.plot(line["alpha"], line["frontier"], color=style["color"])
        axes.vlines(points["alpha"], points["low"], points["high"], color=style["color"], linewidth=5, alpha=0.3)
        axes.plot(points["alpha"], points["frontier"], linestyle="", label=f"{_leg(leg)}: {about['model']}", **style)
    axes.axhline(promise["beta"], label=f"floor β = {promise['beta']:g}", **LEVEL)
    axes.plot(promise["alpha"], promise["beta"], "*", color="black", markersize=7, label="the promise")
    axes.set(title="The frontier, with 95% intervals", xlabel="risk level α", ylim=(0, None))
    axes.set(ylabel="largest coverage with risk ≤ α")
    legend_below(figure, 2)
    return figure


@styled()
def claims(audits: list[pd.DataFrame], names: list[str], promise: dict[str, float]) -> Figure:
    figure, grid = panels(
        min(len(audits), 2), (len(audits) + 1) // 2, PAGE, 2.8 * ((len(audits) + 1) // 2), sharey=True, squeeze=False
    )
    for axes in grid.flat[len(audits) :]:
        axes.set_axis_off()
    for axes, name, audit in zip(grid.flat, names, audits, strict=False):
        outcome_bars(axes, audit, [label(arm) for arm in audit["arm"]], height=0.45)
        for place, row in enumerate(audit.to_dict("records")):
            if row["outputs"]:
                note = f"{row['outputs']:,} certified, {row['violations']:,} wrong, risk {row['risk']:.3f}"
                axes.text(0.01, place - 0.24, note, va="bottom", size=7)
        title = (
            f"{_leg(name)}: α = {promise['alpha']:g}, β = {promise['beta']:g}, frontier {audit['frontier'].iloc[0]:.3f}"
        )
        axes.set(title=title, xlabel=f"share of {audit['resamples'].iloc[0]:,} resamples")
    legend_below(figure)
    return figure
