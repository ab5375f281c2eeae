"""The outcomes of certificates on shifts whose truth is known."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import panels
from floorcert.reproduction.shared.names import arm_name
from floorcert.reproduction.shared.plots import outcome_bars


def _shift_title(shift: str) -> str:
    return shift.replace("_to_", " → ").replace("_newsqa_", ", NewsQA ").replace("_", " ")


def _method_title(method: str) -> str:
    if method.startswith("exact_"):
        return f"Ours, no assumption:\n{int(method.removeprefix('exact_')):,} target labels"
    return f"Ours, assuming:\n{method}" if method in ("narrowest", "widest") else arm_name(method)


def shifts(table: pd.DataFrame, delta: float) -> Figure:
    methods = table.groupby("method", sort=False)
    height = 1.4 + 0.26 * table["shift"].nunique()
    figure, grid = panels(len(methods), width=1.9, height=height, sharey=True)
    for axes, (method, rows) in zip(grid, methods, strict=True):
        outcome_bars(axes, rows, [_shift_title(name) for name in rows["shift"]])
        axes.axvline(delta, color="black", linewidth=0.8, linestyle="--", label="δ")
        axes.set_title(_method_title(str(method)), size=9)
        axes.set_xlabel("share of runs")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure
