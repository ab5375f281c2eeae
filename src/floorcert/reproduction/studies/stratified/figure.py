"""The stratified certificate beside the paper's B′ and oracle."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import GREY, arm_series, log_axes, panels
from floorcert.reproduction.shared.cells import arms_of
from floorcert.reproduction.shared.names import arm_name


def draw(
    grid: pd.DataFrame, onsets: pd.DataFrame, surplus: pd.DataFrame, breakage: pd.DataFrame, promise: dict[str, float]
) -> Figure:
    figure, ((by_cells, by_labels), (by_surplus, broken)) = panels(2, 2)
    ratios, growth = onsets["ratio"].unique()[:2], breakage[breakage["part"] == "growth"]
    for arm in arms_of(grid):
        half = (2 * grid[f"{arm}_outputs"] >= grid["replications"]).groupby(grid["n"]).sum().cumsum()
        by_labels.plot(half, label=arm_name(arm), markevery=[-1], drawstyle="steps-post", **arm_series(arm))
        if arm in onsets:
            for ratio, line in zip(ratios, ("-", ":"), strict=False):
                by_cells.plot("cells", arm, linestyle=line, data=onsets[onsets["ratio"] == ratio], **arm_series(arm))
            by_surplus.plot(surplus["n"], surplus[arm], **arm_series(arm))
        if f"{arm}_violation_rate" in growth:
            broken.plot(growth["n"], growth[f"{arm}_violation_rate"], **arm_series(arm))
    lines = ", ".join(
        f"{name}: m = {ratio}n".replace(" 1n", " n") for name, ratio in zip(("solid", "dotted"), ratios, strict=False)
    )
    log_axes(by_cells, title="(a) Labels for half power", xlabel=f"declared cells K ({lines})", ylabel="labels n")
    by_labels.set(title=f"(b) Of the audit grid's {len(grid):,} cells", xscale="log", xlabel="labels n")
    by_labels.set(ylabel="cells at half power, up to n")
    by_surplus.set(
        title=f"(c) More labels, for m = {surplus['m'].max():,}", xscale="log", xlabel="labels n", ylabel="power"
    )
    broken.axhline(promise["delta"], color=GREY, linestyle="--", linewidth=0.9)
    broken.annotate("δ", (growth["n"].min(), promise["delta"]), xytext=(-6, 3), textcoords="offset points", color=GREY)
    broken.set(title=f"(d) A false assumption: breakage at ε = {growth['strength'].max():g}", xscale="log")
    broken.set(xlabel="n = m", ylabel="share of replications that violate")
    figure.legend(*by_labels.get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return figure
