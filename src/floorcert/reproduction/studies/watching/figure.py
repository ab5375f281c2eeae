"""The flights' weeks: what each certified threshold really did, and when the alarm came."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import legend_below, panels, series, styled
from floorcert.reproduction.shared.rows import Block

NAMES = {"spot_check": "spot check", "widest": "widest, from one look", "assumed": "under the assumption"}


@styled()
def draw(by_week: pd.DataFrame, promise: Block) -> Figure:
    figure, all_axes = panels(3, height=2.9)
    shown = {"risk": ("true risk", promise["alpha"]), "coverage": ("true coverage", promise["beta"])}
    for axes, (column, (label, limit)) in zip(
        all_axes, (shown | {"alarmed": ("runs with an alarm", None)}).items(), strict=True
    ):
        for index, (name, own) in enumerate(by_week.groupby("certificate", sort=False)):
            axes.plot(own["week"].str[5:], own[column], label=NAMES[str(name)], **series(index))
        if limit:
            axes.axhline(limit, color="black", linestyle="--", linewidth=0.8, label="the promise")
        axes.set(ylabel=label, xlabel="first day of the week")
        axes.yaxis.set_major_formatter("{x:.0%}")
        axes.tick_params("x", labelrotation=90)
    legend_below(figure)
    return figure
