"""Figure A3: the smallest certifiable slack shrinks with the floor."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import arm_series, log_axes, panels
from floorcert.reproduction.shared.names import arm_name


def vanishing(table: pd.DataFrame) -> Figure:
    figure, axes = panels(width=5.2, height=3.5)
    ladder = table[table["part"] == "vanishing"]
    for index, arm in enumerate(("oracle_a", "bprime")):
        axes.plot(ladder["beta"], ladder[arm], label=arm_name(arm), **arm_series(arm))
        censored = ladder.loc[ladder[arm].isna(), "beta"]
        top = {
            "transform": axes.get_xaxis_transform(),
            "markerfacecolor": "white",
            "label": f"{arm_name(arm)}, censored",
        }
        axes.plot(censored, np.full(len(censored), 0.92 + 0.05 * index), linestyle="", **top, **arm_series(arm))
    title = f"The certifiable slack vanishes with the floor (n = m = {ladder['n'].max():,})"
    log_axes(axes, title=title, xlabel="floor β", ylabel="smallest certifiable slack s*")
    axes.legend(loc="center left")
    return figure
