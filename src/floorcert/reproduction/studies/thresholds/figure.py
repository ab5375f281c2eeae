"""Figure A3: the smallest certifiable slack shrinks with the floor."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import COLUMN, legend_below, log_axes, panels, styled
from floorcert.reproduction.shared.names import Names
from floorcert.reproduction.shared.plots import arm_style, curve


@styled()
def vanishing(table: pd.DataFrame, names: Names) -> Figure:
    figure, axes = panels(width=COLUMN, height=3 + 0.15 * len(names))
    ladder = table[table["part"] == "vanishing"]
    for arm in names:
        curve(axes, ladder["beta"], ladder[arm], **arm_style(arm, names))
    log_axes(axes, title=f"n = m = {ladder['n'].max():,}", xlabel="floor β", ylabel="smallest certifiable slack s*")
    legend_below(figure, 1)
    return figure
