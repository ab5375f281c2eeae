"""The stratified certificate beside the paper's B′ and oracle."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import arm_series, legend_below, log_axes, panels, styled
from floorcert.reproduction.shared.cells import arms_of
from floorcert.reproduction.shared.plots import LEVEL, arm_style, curve


@styled()
def draw(
    grid: pd.DataFrame, onsets: pd.DataFrame, surplus: pd.DataFrame, breakage: pd.DataFrame, promise: dict[str, float]
) -> Figure:
    figure, ((by_cells, by_labels), (by_surplus, broken)) = panels(2, 2, height=5.2)
    lines, growth = dict(zip(onsets["ratio"].unique(), "-:", strict=False)), breakage[breakage["part"] == "growth"]
    for arm in arms_of(grid):
        style = arm_style(arm)
        half = (2 * grid[f"{arm}_outputs"] >= grid["replications"]).groupby(grid["n"]).sum().cumsum()
        by_labels.plot(half, markevery=[-1], drawstyle="steps-post", **style)
        if arm in onsets:
            for ratio, line in lines.items():
                own = onsets[onsets["ratio"] == ratio]
                curve(
                    by_cells, own["cells"], own[arm], linestyle=line, fillstyle="none", linewidth=0.8, **arm_series(arm)
                )
            curve(by_surplus, surplus["n"], surplus[arm], **style)
        if f"{arm}_violation_rate" in growth:
            curve(broken, growth["n"], growth[f"{arm}_violation_rate"], **style)
    for ratio, line in lines.items():
        by_cells.plot([], [], line, color="black", label=f"(a) m = {ratio}n".replace(" 1n", " n"))
    log_axes(by_cells, title="(a) Labels to certify half the time", xlabel="declared cells K", ylabel="labels n")
    by_labels.set(title=f"(b) Of the audit grid's {len(grid):,} cells", xscale="log", xlabel="labels n")
    by_labels.set(ylabel="cells up to n that\ncertify half the time")
    by_surplus.set(title=f"(c) More labels, for m = {surplus['m'].max():,}", xscale="log", xlabel="labels n")
    by_surplus.set(ylabel="share that certify")
    broken.axhline(promise["delta"], label="δ", **LEVEL)
    broken.set(title=f"(d) A false assumption: breakage at ε = {growth['strength'].max():g}", xscale="log")
    broken.set(xlabel="rows n = m", ylabel="share that violate")
    legend_below(figure)
    return figure
