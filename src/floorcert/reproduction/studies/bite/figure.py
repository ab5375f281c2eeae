"""Figure 4: the bite."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import GREY, MARKERS, PALE, legend_below, log_axes, panels, styled
from floorcert.reproduction.shared.names import Names
from floorcert.reproduction.shared.plots import LABELS, SLACK, arm_style, law, rows_of, signed

FAMILIES = {"headline": "registered sweep", "nontheorem": "non-theorem"}


def _fan(axes: Axes, rows: pd.DataFrame, slopes: Any, **style: Any) -> None:
    """The lines with slopes between two values that pass through the middle of the points."""
    points = rows[["slack", "required_n"]].dropna().astype(float)
    x, y = np.exp(np.log(points).mean())
    span = np.array([points["slack"].min(), x, points["slack"].max()])
    axes.fill_between(span, *(y * (span / x) ** slope for slope in slopes), linewidth=0, **style)


@styled()
def bite(table: pd.DataFrame, fits: pd.DataFrame, band: list[float], names: Names) -> Figure:
    figure, (registered, families, slopes) = panels(3, height=max(3.0, 1 + 0.3 * len(fits)), width_ratios=(5, 5, 3))
    families.sharey(registered)
    banded: dict[str, Any] = {"color": PALE, "label": signed(f"registered band of slopes, {band[0]:g} to {band[1]:g}")}
    slopes.axvspan(*band, **banded)
    ticks: list[str] = []
    for arm in names:
        own = arm_style(arm, names)
        for index, (_, fit) in enumerate(rows_of(fits, arm).iterrows()):
            rows, family = rows_of(table, arm).query("family == @fit.family"), FAMILIES.get(fit.family, fit.family)
            style = (
                own | {"marker": MARKERS[index % len(MARKERS)], "fillstyle": "none", "label": None} if index else own
            )
            if index:
                law(families, rows["slack"], rows["required_n"], fit, **style)
            else:
                _fan(registered, rows, band, zorder=0, **banded)
                ends = fit["slope_low"], fit["slope_high"]
                _fan(registered, rows, ends, color=own["color"], alpha=0.25, label="95% interval of the slope")
                law(registered, rows["slack"], rows["required_n"], fit, **style)
            slopes.hlines(len(ticks), fit["slope_low"], fit["slope_high"], color=own["color"])
            slopes.plot(fit["slope"], len(ticks), **style | {"label": None})
            ticks.append(signed(f"{fit['slope']:.3f}") if pd.notna(fit["slope"]) else "no fit")
            ticks[-1] = f"{family}\n{ticks[-1]}"
    log_axes(registered, title="(a) Labels near the frontier", xlabel=SLACK, ylabel=LABELS)
    log_axes(families, title="(b) Each family of worlds", xlabel=SLACK)
    families.tick_params(labelleft=False)
    slopes.axvline(-2, color=GREY, linewidth=0.6, zorder=1)
    slopes.set_yticks(range(len(ticks)), ticks)
    slopes.set(title="(c) Slopes", xlabel="log–log slope", ylim=(len(ticks) - 0.5, -0.5))
    legend_below(figure, 3)
    return figure
