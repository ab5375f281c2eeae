"""Figure 6: the frontier against the floor, and what the arms claimed on the pools."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from floorcert.figures.style import GREY, RED, panels, series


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
