"""Figure 2: the budget function, and the relaxed and lattice frontiers."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import BLUE, GREY, ORANGE, RED, panels


def draw(curve: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2)
    value = summary.set_index("quantity")["value"]
    frontier, floor = value["relaxed"], value["relaxed"] - value["slack"]

    left.axhline(0, color=GREY, linewidth=0.6)
    left.plot(curve["coverage"], curve["budget"], color=BLUE, label="budget φ")
    local = np.array([floor, frontier])
    left.plot(local, value["kappa"] * (frontier - local), "--", color=ORANGE, label="its lower bound κs")
    left.axvspan(floor, frontier, color=GREY, alpha=0.12, linewidth=0, label="slack s, from β to β*")
    left.set(title="(a) The risk budget runs out at β*", xlabel="target coverage", ylabel="E[S(α − η)] on the target")
    left.legend(loc="lower left")

    points = curve[curve["on_lattice"]]
    right.plot(curve["coverage"], curve["risk"], color=BLUE, label="all thresholds")
    right.plot(points["coverage"], points["risk"], "o", color=BLUE, label="lattice")
    right.axhline(value["alpha"], color=GREY, linewidth=0.8, label="α")
    right.axvline(frontier, color=RED, label=f"relaxed frontier, {frontier:.3f}")
    right.axvline(value["lattice"], color=ORANGE, linestyle="--", label=f"lattice frontier, {value['lattice']:.3f}")
    right.set(title="(b) A coarse lattice stops short", xlabel="target coverage", ylabel="selective risk")
    right.legend(loc="center left", bbox_to_anchor=(0, 0.38))
    return figure
