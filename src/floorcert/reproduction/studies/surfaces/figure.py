"""Figure A2: which form fits the surface of smallest certifiable slacks."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import log_axes, panels, series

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
