"""Figure 6, and the figure of the shifts whose truth is known."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert.figures.style import BLUE, GREY, RED, panels, series
from floorcert.names import arm_name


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


def _outcome_bars(axes: Axes, rows: pd.DataFrame, labels: list[str], height: float = 0.8) -> None:
    """A bar for each row, which splits its runs into wrong certificates, right ones and refusals."""
    places, wrong, certified = np.arange(len(rows)), rows["violation_rate"], rows["certify_rate"]
    axes.barh(places, wrong, height, color=RED, label="certified, and wrong")
    axes.barh(places, certified - wrong, height, left=wrong, color=BLUE, label="certified, and right")
    axes.barh(places, 1 - certified, height, left=certified, color="#E3E3E3", label="refused")
    axes.set_yticks(places, labels)
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.4, -0.7), xticks=[0, 0.5, 1], xticklabels=["0", "0.5", "1"])


def claims(audits: list[pd.DataFrame], names: list[str], promise: dict[str, float]) -> Figure:
    figure, grid = panels(len(audits), width=3.6 + 1.8 / len(audits), height=3.2, sharey=True, squeeze=False)
    for axes, name, audit in zip(grid[0], names, audits, strict=True):
        _outcome_bars(axes, audit, [arm_name(arm) for arm in audit["arm"]], height=0.45)
        for place, row in enumerate(audit.to_dict("records")):
            if row["outputs"]:
                note = f"{row['outputs']:,} certified, {row['violations']:,} wrong, risk {row['risk']:.3f}"
                axes.text(0.01, place - 0.24, note, va="bottom", size=8)
        title = f"{name}: α = {promise['alpha']:g}, β = {promise['beta']:g}, frontier {audit['frontier'].iloc[0]:.3f}"
        axes.set(title=title, xlabel=f"share of {audit['resamples'].iloc[0]:,} resamples")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _shift_title(shift: str) -> str:
    return shift.replace("_to_", " → ").replace("_newsqa_", ", NewsQA ").replace("_", " ")


def _method_title(method: str) -> str:
    if method.startswith("exact_"):
        return f"Ours, no assumption:\n{int(method.removeprefix('exact_')):,} target labels"
    return f"Ours, assuming:\n{method}" if method in ("narrowest", "widest") else arm_name(method)


def shifts(table: pd.DataFrame, delta: float) -> Figure:
    methods = table.groupby("method", sort=False)
    height = 1.4 + 0.26 * table["shift"].nunique()
    figure, grid = panels(len(methods), width=1.9, height=height, sharey=True)
    for axes, (method, rows) in zip(grid, methods, strict=True):
        _outcome_bars(axes, rows, [_shift_title(name) for name in rows["shift"]])
        axes.axvline(delta, color="black", linewidth=0.8, linestyle="--", label="δ")
        axes.set_title(_method_title(str(method)), size=9)
        axes.set_xlabel("share of runs")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure
