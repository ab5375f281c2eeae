"""The figures of smallest certifiable slacks: A2 (which form fits) and A3 (the floor shrinks)."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert.figures.style import arm_series, log_axes, panels, series
from floorcert.names import arm_name

FORMS = {
    "additive": "additive",
    "max_converged": "max, converged",
    "max_form": "max, as in the paper",
    "n_only": "n only",
    "m_only": "m only",
    "floor_free": "floor-free",
}


def comparison(registered: pd.DataFrame, dense: pd.DataFrame, trajectory: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, width=4.7, height=3.7)
    surfaces = dict(list(pd.concat([registered, dense]).groupby("surface", sort=False)))
    for index, (name, rows) in enumerate(surfaces.items()):
        rows, style = rows.set_index("form").loc[list(FORMS)], series(index)
        height = np.arange(len(FORMS)) + 0.22 * (index - (len(surfaces) - 1) / 2)
        left.hlines(height, rows["low"], rows["high"], color=style["color"])
        left.plot(rows["rmse"], height, linestyle="", label=f"{rows['cells'].max()} cells", **style)
        if len(own := trajectory[trajectory["surface"] == name]):
            right.plot(own["cells"], own["share_paper"], label=f"of {own['cells'].max()}, paper's max fit", **style)
            label = f"of {own['cells'].max()}, converged max fit"
            right.plot(own["cells"], own["share_converged"], "--", markerfacecolor="white", label=label, **style)
    left.set_yticks(range(len(FORMS)), FORMS.values())
    left.set(
        title="(a) Held-out error, with 95% intervals", xlabel="test RMSE of s*", ylim=(len(FORMS) - 0.5, -0.5), xlim=0
    )
    left.legend(loc="upper right")
    log_axes(
        right,
        "linear",
        title="(b) How often the additive form separates",
        xlabel="cells used",
        ylabel="share of splits",
    )
    right.set(ylim=(-0.03, 1.3), yticks=np.linspace(0, 1, 6))
    right.legend(loc="upper left", ncols=2, columnspacing=0.8, fontsize=7.5)
    return figure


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
