"""The outcomes of certificates on shifts whose truth is known."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import legend_below, panels, styled
from floorcert.reproduction.shared.plots import label, outcome_bars


def _shift_title(shift: str) -> str:
    return shift.replace("_to_", " → ").replace("_newsqa_", ", NewsQA ").replace("_", " ").replace(" leg", " leg ")


def _method_title(method: str) -> str:
    if method.startswith("exact_"):
        return f"Ours, with\n{int(method.removeprefix('exact_')):,} target\nlabels"
    return f"Ours, under the\nassumption:\n{method}" if method in ("narrowest", "widest") else label(method)


@styled()
def shifts(table: pd.DataFrame, delta: float) -> Figure:
    methods = table.groupby("method", sort=False)
    height = 1.2 + 0.2 * table["shift"].nunique()
    figure, grid = panels(len(methods), height=height, sharey=True)
    for axes, (method, rows) in zip(grid, methods, strict=True):
        outcome_bars(axes, rows, [_shift_title(name) for name in rows["shift"]])
        axes.axvline(delta, color="black", linewidth=0.8, linestyle="--", label="δ, the most that may be wrong")
        axes.set_title(_method_title(str(method)), size=7.5)
        axes.set_xlabel("share of runs")
    legend_below(figure)
    return figure
