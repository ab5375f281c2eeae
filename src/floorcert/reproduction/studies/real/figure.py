"""Figure 6."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import GREY, RED, panels, series
from floorcert.reproduction.shared.names import arm_name
from floorcert.reproduction.shared.plots import outcome_bars


def frontier(table: pd.DataFrame, curve: pd.DataFrame, legs: dict[str, Any], promise: dict[str, float]) -> Figure:
    figure, axes = panels(width=5.2, height=3.6)
    for index, (leg, about) in enumerate(legs.items()):
        line, points, style = curve[curve["leg"] == leg], table[table["leg"] == leg], series(index)
        axes.plot(line["alpha"], line["frontier"], color=style["color"])
        axes.vlines(points["alpha"], points["low"], points["high"], color=style["color"], linewidth=5, alpha=0.3)
        axes.plot(points["alpha"], points["frontier"], linestyle="", label=f"{leg}: {about['model']}", **style)
    axes.axhline(promise["beta"], color=GREY, linestyle="--", linewidth=0.9, label=f"floor β = {promise['beta']:g}")
    axes.plot(promise["alpha"], promise["beta"], "*", color=RED, markersize=11, label="the promise")
    axes.set(title="The frontier on NewsQA, with 95% intervals", xlabel="risk level α", ylim=(0, 1))
    axes.set(ylabel="largest coverage with risk ≤ α")
    axes.legend(loc="upper left", ncols=2)
    return figure


def claims(audits: list[pd.DataFrame], names: list[str], promise: dict[str, float]) -> Figure:
    figure, grid = panels(len(audits), width=3.6 + 1.8 / len(audits), height=3.2, sharey=True, squeeze=False)
    for axes, name, audit in zip(grid[0], names, audits, strict=True):
        outcome_bars(axes, audit, [arm_name(arm) for arm in audit["arm"]], height=0.45)
        for place, row in enumerate(audit.to_dict("records")):
            if row["outputs"]:
                note = f"{row['outputs']:,} certified, {row['violations']:,} wrong, risk {row['risk']:.3f}"
                axes.text(0.01, place - 0.24, note, va="bottom", size=8)
        title = f"{name}: α = {promise['alpha']:g}, β = {promise['beta']:g}, frontier {audit['frontier'].iloc[0]:.3f}"
        axes.set(title=title, xlabel=f"share of {audit['resamples'].iloc[0]:,} resamples")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure
