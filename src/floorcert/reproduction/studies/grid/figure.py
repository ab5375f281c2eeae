"""Figure 1, and the figure of a user's own audit."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure

from floorcert._core.style import BLUE, GREY, RED, panels
from floorcert.reproduction.shared.names import arm_name


def _edges(sizes: pd.Index) -> np.ndarray:
    logs = np.log(sizes.to_numpy(float))
    return np.exp(np.concatenate([logs[:1] - 0.3, (logs[1:] + logs[:-1]) / 2, logs[-1:] + 0.3]))


def region(axes: Axes, cells: pd.DataFrame, arm: str) -> QuadMesh:
    frequency = cells.assign(f=cells[f"{arm}_outputs"] / cells["replications"]).pivot_table("f", "m", "n")
    axes.set(xscale="log", yscale="log", xlabel="labelled source rows n", ylabel="unlabelled target rows m")
    return axes.pcolormesh(_edges(frequency.columns), _edges(frequency.index), frequency, vmin=0, vmax=1)


def mark(axes: Axes, cells: pd.DataFrame, marker: str, label: str) -> None:
    axes.plot(
        cells["n"],
        cells["m"],
        marker,
        color=RED,
        markeredgecolor="white",
        markeredgewidth=0.5,
        markersize=7,
        label=label,
    )


def region_and_audit(grid: pd.DataFrame, table: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, width=4.9, height=3.8)
    level = min(2, grid["level"].max())
    cells = grid[grid["level"] == level]
    figure.colorbar(region(left, cells, "oracle_a"), label="oracle-A's certification frequency")
    mark(left, cells[cells["bprime_outputs"] > 0], "o", "B′ certifies too")
    left.legend(loc="lower left", frameon=True)
    left.set_title(f"(a) The certifiable region at shift level {level}")

    rows = np.arange(len(table))
    for column, offset, colour, label in (
        ("certifying_cells", -0.2, BLUE, "cells with an output"),
        ("holm_rejections", 0.2, RED, "cells rejected as invalid"),
    ):
        right.bar_label(
            right.barh(rows + offset, table[column], 0.38, color=colour, label=label), padding=2, fontsize=8
        )
    names = [
        f"{arm_name(arm)}\n{count:,} violations" for arm, count in zip(table["arm"], table["violations"], strict=True)
    ]
    right.set_yticks(rows, names)
    right.axvline(table["cells"].max(), color=GREY, linewidth=0.6, linestyle=":")
    right.set(
        title="(b) The validity audit",
        xlabel="cells",
        xlim=(0, 1.15 * table["cells"].max()),
        ylim=(len(table) - 0.4, -0.6),
    )
    right.legend(loc="center right", bbox_to_anchor=(0.9, 0.72))
    return figure


def own_audit(grid: pd.DataFrame, table: pd.DataFrame, audit: dict[str, float]) -> Figure:
    """A panel for each world and arm."""
    worlds = grid.groupby("world", sort=False)
    figure, axes = panels(len(table), len(worlds), width=3.1, height=2.9, squeeze=False)
    label = f"violations in more than {audit['tolerance']:.2%} of replications"
    for row, (world, cells) in zip(axes, worlds, strict=True):
        for panel, arm in zip(row, table["arm"], strict=True):
            mesh = region(panel, cells, arm)
            mark(panel, cells[cells[f"{arm}_violations"] > audit["tolerance"] * cells["replications"]], "X", label)
            panel.set_title(f"{arm_name(arm)} on {world}")
    figure.colorbar(mesh, ax=axes, label="certification frequency")
    figure.legend(*panel.get_legend_handles_labels(), loc="outside lower center")
    return figure
