"""The findings and headline numbers across seeds."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import BLUE, GREY, RED, panels
from floorcert.reproduction.claims.printed import decimal


def _name_rows(axes: Axes, names: pd.Series) -> np.ndarray:
    rows = np.arange(len(names))
    axes.set_yticks(rows, [textwrap.fill(name, 48) for name in names], fontsize=8)
    axes.set_ylim(len(names) - 0.4, -0.6)
    return rows


def draw(table: pd.DataFrame, headlines: list[str]) -> Figure:
    figure, (left, right) = panels(2, width=6.2, height=6)
    findings = table[table["id"].str.startswith("finding.")]
    bars = left.barh(_name_rows(left, findings["description"]), findings["share"], 0.6, color=BLUE)
    left.bar_label(bars, findings["agreeing"].astype(str) + "/" + findings["seeds"].astype(str), padding=3, fontsize=8)
    left.set(title="(a) Seeds in which a finding holds", xlabel="share of seeds", xlim=(0, 1.15))

    numbers = table[table["id"].isin(headlines)]
    printed = numbers["printed"].astype(str).map(decimal).astype(float)
    low, median, high = (100 * (numbers[column] - printed) / printed.abs() for column in ("low", "median", "high"))
    rows = _name_rows(right, numbers["description"] + " (" + numbers["printed"].astype(str) + ")")
    for within, colour, marker, label in ((True, BLUE, "o", "covers it"), (False, RED, "s", "misses it")):
        own = (numbers["within"] == within).to_numpy()
        right.hlines(rows[own], low[own], high[own], color=colour)
        right.plot(median[own], rows[own], marker, color=colour, label=f"the range {label}")
    right.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    right.set(title="(b) Median and range across seeds", xlabel="difference from the printed value, %")
    figure.legend(loc="outside lower right", ncols=2)
    return figure
