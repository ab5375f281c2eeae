"""Figure A2: which form fits the surface of smallest certifiable slacks."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import GREY, MARKERS, legend_below, log_axes, panels, styled
from floorcert.reproduction.claims.claim import read_map, read_rows
from floorcert.reproduction.claims.verdicts import cell
from floorcert.reproduction.shared.plots import WRONG

FORMS = {
    "additive": "additive",
    "max_converged": "max, converged",
    "max_form": "max, as in the paper",
    "n_only": "n only",
    "m_only": "m only",
    "floor_free": "floor-free",
}


def _printed(map_path: Path, trajectory_path: Path) -> tuple[list[int], list[float]]:
    """The paper's shares, at those of its sizes that this run has."""
    rows, shares = read_rows(trajectory_path), [one for one in read_map([map_path]) if one.column == "share_paper"]
    points = {int(size): float(one.printed) for one in shares if (size := cell(one._replace(column="cells"), rows))}
    return list(points), list(points.values())


@styled()
def comparison(registered: pd.DataFrame, dense: pd.DataFrame, trajectory_path: Path, map_path: Path) -> Figure:
    figure, (left, right) = panels(2, height=3.4)
    surfaces = pd.concat([registered, dense]).groupby("surface", sort=False)
    for index, (_, rows) in enumerate(surfaces):
        rows, shade = rows.set_index("form").loc[list(FORMS)], str(0.6 * (1 - (index + 1) / len(surfaces)))
        height = np.arange(len(FORMS)) + 0.24 * (index - (len(surfaces) - 1) / 2)
        left.hlines(height, rows["low"], rows["high"], color=shade)
        marker, name = MARKERS[index % len(MARKERS)], f"{rows['cells'].max()} cells"
        left.plot(rows["rmse"], height, marker, color=shade, markersize=3, label=name)
    left.set_yticks(range(len(FORMS)), FORMS.values())
    left.set(title="(a) Held-out error, with 95% intervals", xlabel="test RMSE of s*", xlim=0)
    left.invert_yaxis()

    # As in the paper, a denser surface takes over only beyond the whole of the one before it.
    shares = pd.read_csv(trajectory_path)
    shares = shares[shares["cells"] > shares["cells"].cummax().shift(fill_value=0)]
    printed = _printed(map_path, trajectory_path)
    right.plot(*printed, "o", color=WRONG, fillstyle="none", markersize=7, label="printed in the paper")
    right.plot(shares["cells"], shares["share_paper"], ".-", color="black", label="this run, with the paper's max fit")
    right.plot(
        shares["cells"], shares["share_converged"], "x--", color=GREY, label="this run, with a converged max fit"
    )
    log_axes(right, "linear", title="(b) How often the additive form separates", xlabel="cells used")
    right.set(ylabel="share of splits", ylim=(-0.04, 1.06))
    legend_below(figure, 2)
    return figure
