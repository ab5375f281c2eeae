"""Figure A4: the envelope of B′."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import legend_below, log_axes, panels, styled
from floorcert.reproduction.shared.names import Names
from floorcert.reproduction.shared.plots import LABELS, SLACK, arm_style, curve, label, law, rows_of, slope

REFERENCE = "oracle_a"


@styled()
def envelope(table: pd.DataFrame, fits: pd.DataFrame, names: Names) -> Figure:
    arms = [arm for arm in names if f"{arm}_bite" in set(table["sweep"])]
    priced = REFERENCE in names and REFERENCE not in arms
    figure, row = panels(3, height=2.9 + 0.15 * len(arms))
    by_cells, by_bound, by_slack = row
    for place, arm in enumerate(arms):
        sweeps, fit = dict(list(rows_of(table, arm).groupby("sweep"))), rows_of(fits, arm).set_index("fit")
        style = arm_style(arm, names)
        for axes, sweep, name, column in (
            (by_cells, f"K_{arm}", "K_premium", "premium" if priced else "onset"),
            (by_bound, "tight_B", "tight_B", "onset"),
            (by_slack, f"{arm}_bite", f"{arm}_bite", "onset"),
        ):
            own = fit.loc[[name]].iloc[0]
            law(axes, sweeps[sweep]["value"], sweeps[sweep][column], own, **style)
            above: dict[str, Any] = {
                "xycoords": "axes fraction",
                "textcoords": "offset points",
                "color": style["color"] if arms[1:] else "black",
            }
            axes.annotate(slope(own), (0, 1), (0, 4 + 10 * (len(arms) - 1 - place)), size=7.5, **above)
        if "loose_B" in sweeps:
            loose = style | {"fillstyle": "none", "label": f"{style['label']}, weights well inside B"}
            curve(by_bound, sweeps["loose_B"]["value"], sweeps["loose_B"]["onset"], linestyle=":", **loose)
    premium = f"labels, over those of {label(REFERENCE, names)}" if priced else LABELS
    log_axes(by_cells, xlabel="cells K", ylabel=premium)
    log_axes(by_bound, xlabel="bound B", ylabel=LABELS)
    log_axes(by_slack, xlabel=SLACK, ylabel=LABELS)
    for axes, title in zip(row, ("(a) A finer partition", "(b) Weights near the bound", "(c) The bite"), strict=True):
        axes.set_title(title, pad=6 + 10 * len(arms))
    legend_below(figure, 3)
    return figure
