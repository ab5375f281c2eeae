"""Figure 5: required labels against the localized functional and against the global ESS."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import arm_series, legend_below, panels, styled
from floorcert.reproduction.shared.names import Names
from floorcert.reproduction.shared.plots import curve, label, signed

FUNCTIONALS = {"localized": "localized functional", "ess": "global ESS, as a share"}


@styled()
def draw(table: pd.DataFrame, correlations: pd.DataFrame, names: Names) -> Figure:
    """A row for each arm, and two panels for each family."""
    shown = [(family, name) for family in correlations["family"].unique() for name in FUNCTIONALS]
    figure, grid = panels(
        len(shown), len(names), height=0.6 + 2.1 * len(names), sharex="col", sharey="row", squeeze=False
    )
    for row, arm in zip(grid, names, strict=True):
        style = {"color": arm_series(arm, names)["color"], "marker": ".", "markersize": 2.5, "linestyle": ""}
        for axes, (family, name) in zip(row, shown, strict=True):
            worlds, fit = (own[(own["family"] == family) & (own["arm"] == arm)] for own in (table, correlations))
            curve(axes, worlds[name], worlds["required_n"], alpha=0.5, **style)
            value, low, high, censored = fit.iloc[0][[name, f"{name}_low", f"{name}_high", "censored"]]
            title = f"Family {family}" + f", {censored} censored" * bool(censored)
            axes.set_title(signed(f"{title}\nSpearman {value:.3f}\n[{low:.3f}, {high:.3f}]"), size=7.5)
            axes.set(yscale="log", xlabel=FUNCTIONALS[name])
            axes.label_outer()
        row[0].set_ylabel(f"labels that {label(arm, names)} needs")
    legend_below(figure)
    return figure
