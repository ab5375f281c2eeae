"""Corollary 1's phase diagram, Theorem 5's window, and the worlds of Theorem 6 and Proposition 4."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import GREY, ORANGE, SKY, arm_series, log_axes, panels
from floorcert.reproduction.shared.names import arm_name
from floorcert.reproduction.studies.grid.figure import mark, region


def _schematic(axes: Axes, cells: pd.DataFrame, limits: pd.Series) -> None:
    (left, right), (bottom, top) = (cells[size].agg(["min", "max"]) * [1 / 8, 1] for size in "nm")
    strip = max(limits["risk_n"], limits["floor_n"])
    axes.fill_between([limits["risk_n"], right], limits["floor_m"], top, color=SKY, label="target rows clear the floor")
    axes.fill_between([strip, right], bottom, limits["floor_m"], color=ORANGE, label="labels alone clear it")
    risk, floor = cells.groupby("n")["risk_radius"].first(), cells.groupby("m")["floor_radius"].first()
    balanced = np.exp(np.interp(-np.log(risk), -np.log(floor), np.log(floor.index), left=np.nan, right=np.nan))
    axes.plot(risk.index, balanced, "k--", linewidth=1, label="equal radii: above, buy labels")
    axes.set(xscale="log", yscale="log", xlim=(left, right), ylim=(bottom, top))
    axes.set(xlabel="labelled source rows n", ylabel="unlabelled target rows m")
    axes.legend(loc="upper left", frameon=True, framealpha=0.95)


def phase_diagram(grid: pd.DataFrame, cells: pd.DataFrame, levels: pd.DataFrame) -> Figure:
    figure, (theory, released, printed) = panels(3, width=3.9, height=3.7)
    level = min(2, levels["level"].max())
    grid, cells = grid[grid["level"] == level], cells[cells["level"] == level]
    _schematic(theory, cells, levels[levels["level"] == level].iloc[0])
    region(released, grid, "oracle_a")
    figure.colorbar(region(printed, grid, "oracle_printed"), label="certification frequency")
    mark(printed, cells[cells["half_strip"]], "o", "labels alone clear the floor")
    printed.legend(loc="upper left", frameon=True, framealpha=0.95)
    theory.set_title(f"(a) Corollary 1 at shift level {level}, constants 1")
    released.set_title("(b) The oracle, as released")
    printed.set_title("(c) The oracle, as printed")
    return figure


def window(onsets: pd.DataFrame) -> Figure:
    figure, axes = panels(2, width=4.6, height=4.8, sharey=True)
    titles = {"n": "(a) Labelled source rows n, with m ample", "m": "(b) Unlabelled target rows m, with n ample"}
    for panel, (axis, rows) in zip(axes, onsets.groupby("axis", sort=False), strict=True):
        edges = rows.drop_duplicates("slack").sort_values("slack")
        panel.fill_between(edges["slack"], 0, edges["exact_window"], color="0.9", label="window, by the exact KL")
        panel.fill_between(edges["slack"], 0, edges["window"], color="0.7", label="window, as Theorem 5 states it")
        for arm, own in rows.groupby("arm", sort=False):
            label = arm_name(str(arm)) + (
                ": never certifies" if onsets[onsets["arm"] == arm]["onset"].isna().all() else ""
            )
            panel.plot(own["slack"], own["onset"], label=label, fillstyle="none", **arm_series(str(arm)))
        log_axes(panel, title=titles[str(axis)], xlabel="slack s")
    axes[0].set(ylabel="rows to certify half the time", ylim=(1, None))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


def counterexamples(coarse: pd.DataFrame, separation: pd.DataFrame, delta: float) -> Figure:
    figure, axes = panels(3, width=3.7, height=3.5, sharey=True)
    infeasible = coarse[coarse["world"] == "infeasible"]
    shown = {
        "(a) Theorem 6, infeasible: coarse cells": infeasible[infeasible["partition"] == "coarse"],
        "(b) The same world: true cells": infeasible[infeasible["partition"] == "true"],
        "(c) Proposition 4, feasible": separation,
    }
    lines = {}
    for panel, (title, rows) in zip(axes, shown.items(), strict=True):
        for arm, own in rows.groupby("arm", sort=False):
            [lines[arm_name(str(arm))]] = panel.semilogx(
                own["n"], own["frequency"], fillstyle="none", **arm_series(str(arm))
            )
        panel.set(title=title, xlabel="rows n = m")
    for panel in axes[:2]:
        lines["δ"] = panel.axhline(delta, color=GREY, linewidth=0.8, linestyle="--")
    axes[0].set_ylabel("certification frequency")
    figure.legend(lines.values(), lines, loc="outside lower center", ncols=len(lines))
    return figure
