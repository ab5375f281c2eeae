"""The breakage sweep."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import legend_below, panels, styled
from floorcert.reproduction.shared.names import Names
from floorcert.reproduction.shared.plots import LEVEL, arm_style, curve, label
from floorcert.reproduction.shared.rows import principal

STRENGTH = "strength ε of the hidden shift"


@styled()
def draw(table: pd.DataFrame, promise: dict[str, float], names: Names) -> Figure:
    figure, grid = panels(3, 2, height=3.6, sharex="col")
    sweep, growth = table[table["part"] == "strength"], table[table["part"] == "growth"]
    frontier, risk = grid[:, 0]
    frontier.plot(sweep["strength"], sweep["frontier"], ".-", color="black")
    frontier.set(title="(a) The truth moves, unseen", ylabel="frontier β*")
    risk.plot(sweep["strength"], sweep["locked_risk"], ".-", color="black")
    risk.axhline(promise["alpha"], label="risk level α", **LEVEL)
    locked = label(principal(list(names)), names)
    risk.set(xlabel=STRENGTH, ylabel=f"risk of the usual\noutput of {locked}")
    for pair, rows, x in ((grid[:, 1], sweep, "strength"), (grid[:, 2], growth, "n")):
        for axes, column, verb in zip(pair, ("frequency", "violation_rate"), ("certify", "violate"), strict=True):
            for arm in names:
                curve(axes, rows[x], rows[f"{arm}_{column}"], **arm_style(arm, names))
            axes.set(ylabel=f"share that {verb}", ylim=(-0.06, 1.06), xmargin=0.04 * len(names))
    grid[0, 1].set_title(f"(b) At n = m = {sweep['n'].max():,}")
    grid[0, 2].set_title(f"(c) More data, at ε = {growth['strength'].max():g}")
    grid[1, 1].set_xlabel(STRENGTH)
    grid[1, 2].set(xlabel="rows n = m", xscale="log")
    legend_below(figure)
    return figure
