"""Figure A1: measured crossings beside the curve whose constants were fitted on the first level."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import arm_series, legend_below, panels, styled
from floorcert.reproduction.shared.plots import SOURCE, TARGET, label

ARM = "oracle_a"  # the analysis reads its crossings from the grid


def _points(lines: pd.DataFrame, column: str) -> pd.DataFrame:
    found, along_n = np.exp(lines[column]), lines["varied"] == "n"
    return pd.DataFrame({"n": lines["fixed"].mask(along_n, found), "m": lines["fixed"].where(along_n, found)})


@styled()
def draw(crossings: pd.DataFrame, levels: pd.DataFrame) -> Figure:
    figure, [row] = panels(len(levels), height=2.6, sharex=True, sharey=True, squeeze=False)
    crossings = crossings.astype({"fixed": float})
    for axes, (_, level) in zip(row, levels.iterrows(), strict=True):
        lines = crossings[crossings["level"] == level["level"]]
        measured, fitted = _points(lines, "log_crossing"), _points(lines, "stage2").dropna().sort_values("n")
        half = f"{label(ARM)} certifies half the time"
        axes.plot(measured["n"], measured["m"], linestyle="", fillstyle="none", label=half, **arm_series(ARM))
        axes.plot(fitted["n"], fitted["m"], color="black", linewidth=0.9, label="curve fitted on level 1")
        title = f"Level {level['level']}\nr = {level['correlation']:.3f}, off ×{level['factor_error']:.2f}"
        axes.set(title=title, xscale="log", yscale="log", xlabel=SOURCE)
    row[0].set_ylabel(TARGET)
    legend_below(figure)
    return figure
