"""Conformal risk control: what it guarantees, and what it does not."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import GREY, panels, series


def _level(axes: Axes, value: float, label: str) -> None:
    axes.axhline(value, color=GREY, linewidth=0.8, linestyle="--", label=label)


def guarantee(conditional: pd.DataFrame, gap: pd.DataFrame, alpha: float) -> Figure:
    figure, (left, right) = panels(2)
    sets = conditional["training_set"] + 1
    error = 2 * conditional["standard_error"]
    left.errorbar(
        sets, conditional["expected_loss"], error, linestyle="", label="calibrated on fresh rows", **series(0)
    )
    reused = conditional["loss_if_calibrated_on_training_rows"]
    left.plot(sets, reused, linestyle="", label="calibrated on the training rows", **series(3))
    _level(left, alpha, "α")
    left.set(title="(a) Given the training set", xlabel="training set", ylabel="expected false-negative rate")
    left.set_ylim(0, 1.45 * max(reused.max(), alpha))
    left.locator_params("x", integer=True)
    left.legend(loc="upper left")

    right.loglog(gap["n"], gap["gap"], linestyle="", label="α − expected loss", **series(0))
    right.loglog(gap["n"], gap["limit"], color=GREY, label="bound/(n + 1), and a step of the grid")
    right.set(title="(b) The price of the correction", xlabel="calibration rows n", ylabel="gap")
    right.legend(loc="upper right")
    right.set_ylim(top=10 * gap["limit"].max())
    return figure


def limits(table: pd.DataFrame, promise: dict[str, float]) -> Figure:
    figure, axes = panels(3, width=3.5)
    for panel, (column, title, label, level) in zip(
        axes,
        (
            (
                "target_marginal_risk",
                "(a) Marginal risk holds only without shift",
                "expected S·L on the target",
                "alpha",
            ),
            ("above_alpha", "(b) Selective risk is not controlled", "chance of selective risk above α", "delta"),
            ("below_floor", "(c) Nor is the floor", "chance of coverage below β", "delta"),
        ),
        strict=True,
    ):
        for index, (world, rows) in enumerate(table.groupby("world", sort=False)):
            panel.semilogx(rows["n"], rows[column], label=world, **series(index))
        _level(panel, promise[level], "α in (a), δ in (b) and (c)")
        panel.set(title=title, xlabel="labelled source rows n", ylabel=label)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=6)
    return figure
