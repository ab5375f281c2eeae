"""The labels that a spot check needs."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import COLOURS, GREY, legend_below, panels, styled
from floorcert.reproduction.studies.spotcheck.labels import NO_HINTS


@styled()
def draw(labels: pd.DataFrame) -> Figure:
    figure, axes = panels(height=2.9)
    kinds, plain = labels.groupby("hints", sort=False), labels[labels["hints"] == NO_HINTS]
    places, width = np.arange(len(plain)), 0.8 / (kinds.ngroups + 1)
    axes.bar(places, plain["one_look"], width, color=GREY, label="one look, with 90% power")
    for index, ((hints, own), colour) in enumerate(zip(kinds, COLOURS, strict=False), 1):
        name = "spot check" + ("" if hints == NO_HINTS else f", {hints}")
        axes.bar(places + index * width, own["mean_labels"], width, yerr=2 * own["error"], color=colour, label=name)
    ends = places - width / 2, places - width / 2 + 0.8
    axes.hlines(plain["limit"], *ends, color="black", linestyle="--", linewidth=0.9, label="the limit without hints")
    axes.set_xticks(places + 0.4 - width / 2, plain["curve"], parse_math=False)
    axes.set(xlabel="how the loss rate grows as the score falls", ylabel="mean labels to a certificate")
    legend_below(figure, 3)
    return figure
