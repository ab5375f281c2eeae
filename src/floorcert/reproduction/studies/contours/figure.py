"""Figure A1: measured crossings beside the curve whose constants were fitted on the first level."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import panels, series


def _points(lines: pd.DataFrame, column: str) -> pd.DataFrame:
    found, along_n = np.exp(lines[column]), lines["varied"] == "n"
    return pd.DataFrame({"n": lines["fixed"].mask(along_n, found), "m": lines["fixed"].where(along_n, found)})


def draw(crossings: pd.DataFrame, levels: pd.DataFrame) -> Figure:
    figure, [row] = panels(len(levels), width=2.8, height=3.2, sharex=True, sharey=True, squeeze=False)
    crossings = crossings.astype({"fixed": float})
    for axes, (_, level) in zip(row, levels.iterrows(), strict=True):
        lines = crossings[crossings["level"] == level["level"]]
        curve = _points(lines, "stage2").dropna().sort_values("n")
        axes.plot(
            "n", "m", "", data=_points(lines, "log_crossing"), linestyle="", label="oracle-A crosses ½", **series(0)
        )
        axes.plot("n", "m", "", data=curve, color=series(1)["color"], label="curve fitted on level 1")
        title = f"Level {level['level']}: r = {level['correlation']:.3f}, off ×{level['factor_error']:.2f}"
        axes.set(title=title, xscale="log", yscale="log", xlabel="labelled source rows n")
    row[0].set_ylabel("unlabelled target rows m")
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure
