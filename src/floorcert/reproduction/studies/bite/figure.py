"""Figure 4: the bite."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import log_axes, panels
from floorcert.reproduction.shared.plots import LABELS, SLACK, law

FAMILIES = {"headline": "registered sweep", "nontheorem": "non-theorem"}


def bite(table: pd.DataFrame, fits: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, sharey=True)
    for index, (_, fit) in enumerate(fits.iterrows()):
        rows = table[table["family"] == fit["family"]]
        law(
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
