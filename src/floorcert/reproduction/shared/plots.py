"""What the figures of several studies draw alike."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from floorcert._core.style import BLUE, RED, series

SLACK, LABELS = "slack s = β* − β", "labelled source rows needed"


def law(axes: Axes, x: pd.Series, y: pd.Series, fit: Any, name: str, index: int) -> None:
    """Points, and the fitted line over those that are not censored."""
    interval = (
        f": slope {fit['slope']:.3f} [{fit['slope_low']:.2f}, {fit['slope_high']:.2f}]"
        if pd.notna(fit["slope"])
        else ""
    )
    axes.plot(x, y, linestyle="", label=name + interval.replace("-", "−"), **series(index))
    span = x[y.notna()].to_numpy(float)
    axes.plot(span, np.exp(fit["intercept"]) * span ** fit["slope"], color=series(index)["color"], linewidth=1)


def outcome_bars(axes: Axes, rows: pd.DataFrame, labels: list[str], height: float = 0.8) -> None:
    """A bar for each row, which splits its runs into wrong certificates, right ones and refusals."""
    places, wrong, certified = np.arange(len(rows)), rows["violation_rate"], rows["certify_rate"]
    axes.barh(places, wrong, height, color=RED, label="certified, and wrong")
    axes.barh(places, certified - wrong, height, left=wrong, color=BLUE, label="certified, and right")
    axes.barh(places, 1 - certified, height, left=certified, color="#E3E3E3", label="refused")
    axes.set_yticks(places, labels)
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.4, -0.7), xticks=[0, 0.5, 1], xticklabels=["0", "0.5", "1"])
