"""Figure 1, and the figure of a user's own audit."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from floorcert._core.style import GREY, PAGE, arm_series, legend_below, panels, styled
from floorcert.reproduction.shared.names import Names, world_name
from floorcert.reproduction.shared.plots import SOURCE, TARGET, WRONG, label

SHADES = LinearSegmentedColormap.from_list("shades", ["#F7F7F7", "#6B7885"])  # no arm's colour


def _edges(sizes: pd.Series) -> np.ndarray:
    logs = np.log(np.unique(sizes).astype(float))
    return np.exp(np.concatenate([logs[:1] - 0.3, (logs[1:] + logs[:-1]) / 2, logs[-1:] + 0.3]))


def region(axes: Axes, cells: pd.DataFrame, arm: str) -> QuadMesh:
    frequency = cells.assign(f=cells[f"{arm}_outputs"] / cells["replications"]).pivot_table("f", "m", "n")
    axes.set(xscale="log", yscale="log", xlabel=SOURCE)
    return axes.pcolormesh(_edges(cells["n"]), _edges(cells["m"]), frequency, vmin=0, vmax=1, cmap=SHADES)


def outline(axes: Axes, cells: pd.DataFrame, chosen: pd.Series, **style: Any) -> None:
    """A frame around each chosen cell, which leaves its shade to be seen."""
    (left, right), (low, high) = (
        _edges(cells[size])[np.searchsorted(_edges(cells[size]), cells.loc[chosen, size]) + np.array([[-1], [0]])]
        for size in "nm"
    )
    if chosen.any():
        axes.bar(left, high - low, right - left, low, align="edge", fill=False, linewidth=0.9, clip_on=False, **style)


@styled()
def region_and_audit(grid: pd.DataFrame, table: pd.DataFrame, names: Names) -> Figure:
    """The region is the first arm's, with the second arm's cells framed."""
    figure, (left, right) = panels(2, height=max(3.2, 1 + 0.36 * len(table)))
    level, (first, *others) = min(2, grid["level"].max()), table["arm"]
    cells = grid[grid["level"] == level]
    figure.colorbar(region(left, cells, first), label=f"share in which {label(first, names)} certifies")
    for arm in others[:1]:
        colour, name = arm_series(arm, names)["color"], f"{label(arm, names)} certifies too"
        outline(left, cells, cells[f"{arm}_outputs"] > 0, edgecolor=colour, label=name)
    left.set(title=f"(a) The certifiable region at shift level {level}", ylabel=TARGET)

    rows, colours = np.arange(len(table)), [arm_series(arm, names)["color"] for arm in table["arm"]]
    keys = left.get_legend_handles_labels()[0]
    for column, offset, hatch, name in (
        ("certifying_cells", -0.2, None, "cells with an output"),
        ("holm_rejections", 0.2, "/////", "cells rejected as invalid"),
    ):
        fill: dict[str, Any] = {"fill": not hatch, "hatch": hatch, "linewidth": 0.5}
        bars = right.barh(rows + offset, table[column], 0.34, color=colours, edgecolor=colours, **fill)
        right.bar_label(bars, fmt="{:,.0f}", padding=2, fontsize=7)
        keys.append(Patch(color=GREY, label=name, **fill))
    violations = zip(table["arm"], table["violations"], strict=True)
    right.set_yticks(
        rows, [f"{label(arm, names)}\n{count:,} violation" + "s" * (count != 1) for arm, count in violations]
    )
    most = table["cells"].max()
    right.set(title="(b) The validity audit", xlabel=f"cells, of {most:,}", xlim=(0, 1.2 * most))
    right.invert_yaxis()
    figure.legend(handles=keys, loc="outside lower center", ncols=3)
    return figure


@styled()
def own_audit(grid: pd.DataFrame, table: pd.DataFrame, audit: dict[str, float], names: Names) -> Figure:
    """A panel for each world and arm, in rows of up to three."""
    shown = [(str(world), cells, arm) for world, cells in grid.groupby("world", sort=False) for arm in table["arm"]]
    columns = min(len(shown), 2 if len(table) % 2 == 0 else 3)
    rows = -(-len(shown) // columns)
    figure, axes = panels(columns, rows, PAGE, 0.5 + 2.2 * rows, squeeze=False)
    invalid = f"violations in more than {audit['tolerance']:.2%} of replications"
    for panel in axes.flat[len(shown) :]:
        panel.set_axis_off()
    for panel, (world, cells, arm) in zip(axes.flat, shown, strict=False):
        mesh = region(panel, cells, arm)
        broken = cells[f"{arm}_violations"] > audit["tolerance"] * cells["replications"]
        outline(panel, cells, broken, edgecolor=WRONG, label=invalid)
        panel.set(title=f"{label(arm, names)}\non {world_name(world)}", ylabel=TARGET)
    figure.colorbar(mesh, ax=axes, label="share that certify", aspect=20 * rows)
    legend_below(figure)
    return figure
