"""Figure A4: the envelope of B′."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import log_axes, panels, series
from floorcert.reproduction.shared.plots import LABELS, SLACK, law


def envelope(table: pd.DataFrame, fits: pd.DataFrame) -> Figure:
    figure, (by_cells, by_bound, by_slack) = panels(3, width=3.7)
    sweeps, fit = dict(list(table.groupby("sweep"))), fits.set_index("fit")
    law(by_cells, sweeps["K_bprime"]["value"], sweeps["K_bprime"]["premium"], fit.loc["K_premium"], "B′", 0)
    log_axes(
        by_cells,
        title="(a) The price of a finer partition",
        xlabel="cells K",
        ylabel="onset of B′ over that of oracle-A",
    )
    by_bound.plot(sweeps["loose_B"]["value"], sweeps["loose_B"]["onset"], label="weights well inside B", **series(1))
    law(by_bound, sweeps["tight_B"]["value"], sweeps["tight_B"]["onset"], fit.loc["tight_B"], "weights near B", 0)
    log_axes(by_bound, title="(b) The declared bound", xlabel="bound B", ylabel=LABELS)
    law(by_slack, sweeps["bprime_bite"]["value"], sweeps["bprime_bite"]["onset"], fit.loc["bprime_bite"], "B′", 0)
    log_axes(by_slack, title="(c) The bite of B′", xlabel=SLACK, ylabel=LABELS)
    for axes in (by_cells, by_bound, by_slack):
        axes.margins(y=0.3)
        axes.legend(loc="upper left")
    return figure
