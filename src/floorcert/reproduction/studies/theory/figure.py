"""Corollary 1's phase diagram, Theorem 5's window, and the worlds of Theorem 6 and Proposition 4."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import PALE, legend_below, log_axes, panels, styled
from floorcert.reproduction.shared.plots import LEVEL, RIGHT, SOURCE, TARGET, WRONG, arm_style, curve, label
from floorcert.reproduction.studies.grid.figure import outline, region


def _schematic(axes: Axes, cells: pd.DataFrame, limits: pd.Series) -> None:
    (left, right), (bottom, top) = (cells[size].agg(["min", "max"]) * [1 / 8, 1] for size in "nm")
    strip = max(limits["risk_n"], limits["floor_n"])
    axes.fill_between(
        [limits["risk_n"], right], limits["floor_m"], top, color=RIGHT, label="target rows clear the floor"
    )
    axes.fill_between([strip, right], bottom, limits["floor_m"], color=WRONG, alpha=0.5, label="labels alone clear it")
    risk, floor = cells.groupby("n")["risk_radius"].first(), cells.groupby("m")["floor_radius"].first()
    balanced = np.exp(np.interp(-np.log(risk), -np.log(floor), np.log(floor.index), left=np.nan, right=np.nan))
    axes.plot(risk.index, balanced, "k--", linewidth=1, label="equal radii: above, buy labels")
    axes.set(xscale="log", yscale="log", xlim=(left, right), ylim=(bottom, top), xlabel=SOURCE, ylabel=TARGET)


@styled()
def phase_diagram(grid: pd.DataFrame, cells: pd.DataFrame, levels: pd.DataFrame) -> Figure:
    figure, (theory, released, printed) = panels(3, height=2.9)
    level = min(2, levels["level"].max())
    grid, cells = grid[grid["level"] == level], cells[cells["level"] == level]
    _schematic(theory, cells, levels[levels["level"] == level].iloc[0])
    region(released, grid, "oracle_a")
    figure.colorbar(region(printed, grid, "oracle_printed"), label="share that certify")
    outline(
        printed, cells, cells["half_strip"], edgecolor=WRONG, label="only the printed oracle certifies half the time"
    )
    theory.set_title(f"(a) Corollary 1, shift level {level}")
    released.set_title("(b) The oracle, as released")
    printed.set_title("(c) The oracle, as printed")
    legend_below(figure, 2)
    return figure


@styled()
def window(onsets: pd.DataFrame) -> Figure:
    figure, axes = panels(2, height=5, sharey=True)
    titles = {"n": "(a) Labelled source rows n, with m ample", "m": "(b) Unlabelled target rows m, with n ample"}
    for panel, (axis, rows) in zip(axes, onsets.groupby("axis", sort=False), strict=True):
        edges, arms = rows.drop_duplicates("slack").sort_values("slack"), rows.groupby("arm", sort=False)
        panel.fill_between(edges["slack"], 0, edges["exact_window"], color=PALE, label="window, by the exact KL")
        panel.fill_between(edges["slack"], 0, edges["window"], color="0.7", label="window, as Theorem 5 states it")
        for arm, own in arms:
            curve(panel, own["slack"], own["onset"], linewidth=0.8, fillstyle="none", **arm_style(str(arm)))
        log_axes(panel, title=titles[str(axis)], xlabel="slack s")
    axes[0].set(ylabel="rows to certify half the time", ylim=(0.5, None))
    legend_below(figure, 3)
    return figure


@styled()
def counterexamples(coarse: pd.DataFrame, separation: pd.DataFrame, delta: float) -> Figure:
    """A row for each arm, since several arms often have the very same curve."""
    infeasible = coarse[coarse["world"] == "infeasible"]
    shown = {
        "(a) Theorem 6, coarse cells": infeasible[infeasible["partition"] == "coarse"],
        "(b) Theorem 6, true cells": infeasible[infeasible["partition"] == "true"],
        "(c) Proposition 4": separation,
    }
    arms = pd.concat(shown)["arm"].unique()
    figure, grid = panels(3, len(arms), height=1 + 0.7 * len(arms), sharex=True, sharey=True, squeeze=False)
    for column, (title, rows) in zip(grid.T, shown.items(), strict=True):
        for panel, arm in zip(column, arms, strict=True):
            own = rows[rows["arm"] == arm]
            panel.semilogx(own["n"], own["frequency"], markersize=3, **arm_style(arm) | {"label": None})
            if own.empty:
                panel.text(0.5, 0.5, "not run", ha="center", va="center", transform=panel.transAxes)
            elif rows is not separation:
                panel.axhline(delta, label="δ, the most that a valid arm may certify on an infeasible world", **LEVEL)
        column[0].set_title(title)
        column[-1].set(xlabel="rows n = m", ylim=(-0.15, 1.15), yticks=[0, 1])
    for panel, arm in zip(grid[:, 0], arms, strict=True):
        panel.set_ylabel(label(arm), rotation=0, ha="right", va="center")
    figure.supylabel("share that certify", size=8)
    legend_below(figure)
    return figure
