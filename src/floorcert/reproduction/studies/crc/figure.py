"""Conformal risk control: what it guarantees, and what it does not."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import GREY, legend_below, panels, series, styled
from floorcert.reproduction.shared.names import world_name
from floorcert.reproduction.shared.plots import LEVEL, SOURCE


@styled()
def guarantee(conditional: pd.DataFrame, gap: pd.DataFrame, alpha: float) -> Figure:
    figure, (left, right) = panels(2, height=3)
    sets = conditional["training_set"] + 1
    error = 2 * conditional["standard_error"]
    left.errorbar(
        sets,
        conditional["expected_loss"],
        error,
        linestyle="",
        label="calibrated on fresh rows",
        markersize=2,
        capsize=2,
        **series(0),
    )
    reused = conditional["loss_if_calibrated_on_training_rows"]
    left.plot(sets, reused, linestyle="", label="calibrated on the training rows", **series(3))
    left.axhline(alpha, label="α", **LEVEL)
    left.set(title="(a) Given the training set", xlabel="training set", ylabel="expected false-negative rate")
    left.set_ylim(bottom=0)
    left.locator_params("x", integer=True)

    right.loglog(
        gap["n"], gap["gap"], linestyle="", label="α − expected loss", fillstyle="none", color="black", marker="o"
    )
    right.loglog(gap["n"], gap["limit"], color=GREY, label="bound/(n + 1), and a step of the grid")
    right.set(title="(b) The price of the correction", xlabel="calibration rows n", ylabel="gap")
    legend_below(figure, 3)
    return figure


@styled()
def limits(table: pd.DataFrame, promise: dict[str, float]) -> Figure:
    figure, axes = panels(3, height=2.9)
    shown = (
        ("target_marginal_risk", "(a) Marginal risk", "expected S·L on the target", "alpha"),
        ("above_alpha", "(b) Selective risk", "chance of selective risk above α", "delta"),
        ("below_floor", "(c) The floor", "chance of coverage below β", "delta"),
    )
    worlds = table.groupby("world", sort=False)
    for panel, (column, title, label, level) in zip(axes, shown, strict=True):
        for index, (world, rows) in enumerate(worlds):
            dashes = (0, (1 + 2 * index, 1.5)) if index else "-"
            panel.plot(rows["n"], rows[column], linestyle=dashes, label=world_name(str(world)))
        panel.axhline(promise[level], label="α in (a), δ in (b) and (c)", **LEVEL)
        panel.set(title=title, xscale="log", xlabel=SOURCE, ylabel=label)
    legend_below(figure, 3)
    return figure
