"""The figures of fitted power laws: 3 (the three models), 4 (the bite) and A4 (the envelope)."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert.figures.style import BLUE, GREY, ORANGE, log_axes, panels, series

SLACK, LABELS = "slack s = β* − β", "labelled source rows needed"
FAMILIES = {"headline": "registered sweep", "nontheorem": "non-theorem"}


def _law(axes: Axes, x: pd.Series, y: pd.Series, fit: Any, name: str, index: int) -> None:
    """Points, and the fitted line over those that are not censored."""
    interval = (
        f": slope {fit['slope']:.3f} [{fit['slope_low']:.2f}, {fit['slope_high']:.2f}]"
        if pd.notna(fit["slope"])
        else ""
    )
    axes.plot(x, y, linestyle="", label=name + interval.replace("-", "−"), **series(index))
    span = x[y.notna()].to_numpy(float)
    axes.plot(span, np.exp(fit["intercept"]) * span ** fit["slope"], color=series(index)["color"], linewidth=1)


def bite(table: pd.DataFrame, fits: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, sharey=True)
    for index, (_, fit) in enumerate(fits.iterrows()):
        rows = table[table["family"] == fit["family"]]
        _law(
            right if index else left,
            rows["slack"],
            rows["required_n"],
            fit,
            FAMILIES.get(fit["family"], fit["family"]),
            index,
        )
    for axes, title in (
        (left, "(a) Oracle-A's labels diverge near the frontier"),
        (right, "(b) Three families of worlds"),
    ):
        log_axes(axes, title=title, xlabel=SLACK)
        axes.legend(loc="lower left")
    left.set(ylabel=LABELS, ylim=(table["required_n"].min() / 3, None))
    return figure


def envelope(table: pd.DataFrame, fits: pd.DataFrame) -> Figure:
    figure, (by_cells, by_bound, by_slack) = panels(3, width=3.7)
    sweeps, fit = dict(list(table.groupby("sweep"))), fits.set_index("fit")
    _law(by_cells, sweeps["K_bprime"]["value"], sweeps["K_bprime"]["premium"], fit.loc["K_premium"], "B′", 0)
    log_axes(
        by_cells,
        title="(a) The price of a finer partition",
        xlabel="cells K",
        ylabel="onset of B′ over that of oracle-A",
    )
    by_bound.plot(sweeps["loose_B"]["value"], sweeps["loose_B"]["onset"], label="weights well inside B", **series(1))
    _law(by_bound, sweeps["tight_B"]["value"], sweeps["tight_B"]["onset"], fit.loc["tight_B"], "weights near B", 0)
    log_axes(by_bound, title="(b) The declared bound", xlabel="bound B", ylabel=LABELS)
    _law(by_slack, sweeps["bprime_bite"]["value"], sweeps["bprime_bite"]["onset"], fit.loc["bprime_bite"], "B′", 0)
    log_axes(by_slack, title="(c) The bite of B′", xlabel=SLACK, ylabel=LABELS)
    for axes in (by_cells, by_bound, by_slack):
        axes.margins(y=0.3)
        axes.legend(loc="upper left")
    return figure


def _diagram(axes: Axes) -> None:
    boxes = (
        (0.86, BLUE, "Model A: weights known\nenough: n ≳ β log|Λ| / (κs)²,  m ≳ β log|Λ| / s²"),
        (
            0.50,
            GREY,
            "Model B: only w ≤ B known\nneeded: n ≳ β / (κs)²,  m ≳ β / s²\nno method matches over the whole class",
        ),
        (0.12, ORANGE, "Model B′: weights constant on K cells\nenough: the same, and ρ ≲ κs, at a cost ∝ B²K"),
    )
    for height, colour, text in boxes:
        axes.text(
            0.5, height, text, ha="center", va="center", bbox={"boxstyle": "round,pad=0.6", "fc": "white", "ec": colour}
        )
    for start, end, text in ((0.77, 0.62, "same rates, up to logs"), (0.21, 0.38, "same two axes")):
        axes.annotate("", (0.4, end), (0.4, start), arrowprops={"arrowstyle": "<->", "color": "black"})
        axes.text(0.43, (start + end) / 2, text, va="center", fontsize=8)
    axes.set_title("(a) The bounds match across models")
    axes.set_axis_off()


def models(bite: pd.DataFrame, bite_fits: pd.DataFrame, envelope: pd.DataFrame, envelope_fits: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, width=4.4, height=3.5)
    _diagram(left)
    oracle, bprime = bite[bite["family"] == "headline"], envelope[envelope["sweep"] == "bprime_bite"]
    _law(right, oracle["slack"], oracle["required_n"], bite_fits.iloc[0], "oracle-A, continuum", 0)
    _law(right, bprime["value"], bprime["onset"], envelope_fits.set_index("fit").loc["bprime_bite"], "B′, kcell", 1)
    right.plot(oracle["slack"], oracle["slack"] ** -2.0, "--", color=GREY, label="1/s², the lower bound's rate")
    log_axes(right, title="(b) Both methods follow that rate", xlabel=SLACK, ylabel=LABELS)
    right.set_ylim(bottom=0.5)
    right.legend(loc="lower left")
    return figure
