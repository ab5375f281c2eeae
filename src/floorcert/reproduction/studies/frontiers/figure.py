"""Figure 2: the budget function, and the relaxed and lattice frontiers."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import GREY, PALE, legend_below, panels, styled
from floorcert.reproduction.shared.plots import LEVEL, WRONG


@styled()
def draw(curve: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, height=3.1)
    value = summary.set_index("quantity")["value"]
    frontier, floor = value["relaxed"], value["relaxed"] - value["slack"]

    left.axhline(0, color=GREY, linewidth=0.6)
    left.plot(curve["coverage"], curve["budget"], color="black", label="all thresholds")
    local = np.array([floor, frontier])
    bound = {"color": WRONG, "linewidth": 4, "alpha": 0.5, "zorder": 1}
    left.plot(local, value["kappa"] * (frontier - local), label="the budget's lower bound κs", **bound)
    left.axvspan(floor, frontier, color=PALE, zorder=0, label="slack s, from β to β*")
    left.set(title="(a) The risk budget runs out at β*", xlabel="target coverage", ylabel="risk budget E[S(α − η)]")

    points = curve[curve["on_lattice"]]
    right.plot(curve["coverage"], curve["risk"], color="black")
    right.plot(points["coverage"], points["risk"], "o", color="black", fillstyle="none", label="a coarse lattice")
    right.axhline(value["alpha"], label="risk level α", **LEVEL)
    right.axvline(frontier, color=WRONG, linewidth=0.8, label=f"frontier β* = {frontier:.3f}")
    right.axvline(value["lattice"], color=WRONG, linestyle=":", label=f"the lattice's frontier, {value['lattice']:.3f}")
    right.set(title="(b) A coarse lattice stops short", xlabel="target coverage", ylabel="selective risk")
    legend_below(figure)
    return figure
