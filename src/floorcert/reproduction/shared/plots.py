"""What the figures of several studies draw alike."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.transforms import ScaledTranslation, Transform

from floorcert._core.style import GREY, PALE, arm_series
from floorcert.reproduction.shared.names import Names, arm_name

SLACK, LABELS = "slack s = β* − β", "labelled source rows needed"
SOURCE, TARGET = "labelled source rows n", "unlabelled target rows m"
CENSORED = "censored: beyond all that was probed"
LEVEL: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 0.8}  # a limit, such as α or δ
RIGHT, WRONG = "#8FB8D8", "#B2182B"


def label(arm: str, names: Names | None = None) -> str:
    """An arm's name as text. Matplotlib would read $ as mathematics, and keep a leading _ out of the legend."""
    return arm_name(arm, names).replace("$", r"\$").lstrip("_")


def arm_style(arm: str, names: Names | None = None) -> dict[str, Any]:
    return arm_series(arm, names or ()) | {"label": label(arm, names)}


def rows_of(table: pd.DataFrame, arm: str) -> pd.DataFrame:
    """A table has a column of arms only if it holds several."""
    return table[table["arm"] == arm] if "arm" in table else table


def signed(text: str) -> str:
    return text.replace("-", "−")


def slope(fit: pd.Series) -> str:
    if pd.isna(fit["slope"]):
        return "too few points for a slope"
    return signed(f"slope {fit['slope']:.3f} [{fit['slope_low']:.2f}, {fit['slope_high']:.2f}]")


def _marks(axes: Axes, points: np.ndarray, transform: Transform, **style: Any) -> None:
    """Markers, of which one that would cover an earlier series' is moved a little to the right."""
    earlier = [line.get_xydata() for line in axes.lines if line.get_gid() == "marks"]
    covered = np.zeros(len(points), int)
    for others in earlier:
        close = np.isclose(points[:, None], others, rtol=0.03, atol=[0, 0.005])
        covered += np.any(np.all(close, axis=2), axis=1)
    for steps in np.unique(covered):
        [line] = axes.plot(*points[covered == steps].T, linestyle="", gid="marks", transform=transform, **style)
        line.set_transform(transform + ScaledTranslation(steps * 4.4 / 72, 0, axes.figure.dpi_scale_trans))
        line.set(clip_on=False, in_layout=False, zorder=3)


def curve(axes: Axes, x: Any, y: Any, **style: Any) -> None:
    """A series whose markers hide no other's. A missing value is censored, and gets an arrow in a strip above the data."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    axes.plot(x, y, markevery=[], **style)
    marks = {name: value for name, value in style.items() if name not in ("label", "linestyle")}
    _marks(axes, np.c_[x, y][~np.isnan(y)], axes.transData, **marks)
    if (censored := x[np.isnan(y)]).size:
        arrow: dict[str, Any] = {"marker": r"$\uparrow$", "markersize": 6.5, "markeredgewidth": 0.3}
        _marks(axes, np.c_[censored, 0 * censored + 0.965], axes.get_xaxis_transform(), color=style["color"], **arrow)
        axes.plot([], [], linestyle="", color="black", label=CENSORED, **arrow)
        axes.add_artist(Rectangle((0, 0.93), 1, 0.07, transform=axes.transAxes, color="0.95", zorder=0))
        axes.set_ymargin(0.14)


def law(axes: Axes, x: pd.Series, y: pd.Series, fit: pd.Series, **style: Any) -> None:
    """Points, and the fitted line over those that are not censored."""
    span = x[y.notna()].to_numpy(float)
    axes.plot(span, np.exp(fit["intercept"]) * span ** fit["slope"], color=style["color"], linewidth=0.8)
    curve(axes, x, y, linestyle="", **style)


def outcome_bars(axes: Axes, rows: pd.DataFrame, labels: list[str], height: float = 0.8) -> None:
    """A bar for each row, which splits its runs into wrong certificates, right ones and refusals."""
    places, wrong, certified = np.arange(len(rows)), rows["violation_rate"], rows["certify_rate"]
    axes.barh(places, wrong, height, color=WRONG, label="certified, and wrong")
    axes.barh(places, certified - wrong, height, left=wrong, color=RIGHT, label="certified, and right")
    axes.barh(places, 1 - certified, height, left=certified, color=PALE, label="refused")
    axes.set_yticks(places, labels)
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.4, -0.7), xticks=[0, 0.5, 1], xticklabels=["0", "0.5", "1"])
