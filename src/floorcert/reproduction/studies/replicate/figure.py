"""The findings and headline numbers across seeds."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import GREY, legend_below, panels, styled
from floorcert.reproduction.claims.claim import FINDING
from floorcert.reproduction.claims.printed import decimal
from floorcert.reproduction.shared.plots import RIGHT, WRONG, signed


def _name_rows(axes: Axes, names: pd.Series) -> np.ndarray:
    rows = np.arange(len(names))
    axes.set_yticks(rows, [textwrap.fill(name.partition(";")[0], 78) for name in names], fontsize=7)
    axes.set_ylim(len(names) - 0.4, -0.6)
    return rows


@styled()
def draw(table: pd.DataFrame, headlines: list[str]) -> Figure:
    findings, numbers = table[table["id"].str.startswith(FINDING)], table[table["id"].isin(headlines)]
    sizes = len(findings) + 1, len(numbers) + 1
    figure, (top, bottom) = panels(1, 2, height=1 + 0.23 * sum(sizes), height_ratios=sizes)
    bars = top.barh(_name_rows(top, findings["description"]), findings["share"], 0.6, color=RIGHT)
    top.bar_label(bars, findings["agreeing"].astype(str) + "/" + findings["seeds"].astype(str), padding=3, fontsize=7)
    top.set(title="(a) Seeds in which a finding holds", xlabel="share of seeds", xlim=(0, 1.2), xticks=[0, 0.5, 1])

    printed = numbers["printed"].astype(str).map(decimal).astype(float)
    low, median, high = (100 * (numbers[column] - printed) / printed.abs() for column in ("low", "median", "high"))
    rows = _name_rows(bottom, numbers["description"] + " (" + numbers["printed"].astype(str).map(signed) + ")")
    for within, colour, marker, verb in ((True, "black", "o", "covers"), (False, WRONG, "s", "misses")):
        own = (numbers["within"] == within).to_numpy()
        bottom.hlines(rows[own], low[own], high[own], color=colour)
        name = f"the range {verb} the printed value"
        bottom.plot(median[own], rows[own], marker, color=colour, fillstyle="none", label=name)
    bottom.axvline(0, color=GREY, linewidth=0.6, zorder=0)
    bottom.set(title="(b) Median and range across seeds", xlabel="difference from the printed value, %")
    legend_below(figure)
    return figure
