"""The plot of `floorcert watch`."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from floorcert._core.style import BLUE, RED, legend_below, panels, styled
from floorcert.certificate.text import percent
from floorcert.certificate.watching.result import COVERAGE, RISK, Watch

NAME_LENGTH = 18


@styled()
def batches(result: Watch) -> Figure:
    """Each batch's risk and coverage beside the promise, and the stretch that raised an alarm. Each segment has a line."""
    figure, both = panels(rows=2, height=4.6, sharex=True)
    panel, names = dict(zip((RISK, COVERAGE), both, strict=True)), result.batches
    for track in result.tracks:
        axes, rates = panel[track.cause], np.array(track.rates, float)
        marker = "o" if len(names) < 100 else ""
        axes.plot(rates, color=BLUE, marker=marker, label="each batch")
        axes.axhline(track.limit, color="black", linestyle="--", linewidth=0.8, label="the promise")
        if track.raised and track.since:
            ends = names.index(track.since) - 0.5, names.index(track.raised) + 0.5
            axes.axvspan(*ends, color=RED, alpha=0.15, linewidth=0, label="from the likeliest start to the alarm")
    for cause, axes in panel.items():
        axes.set_ylabel("mean loss of accepted rows" if cause == RISK else "share accepted")
        axes.yaxis.set_major_formatter(lambda share, _: percent(share))
    both[0].set_ylim(bottom=0)
    both[0].set_title(result.headline, fontweight="bold", parse_math=False, wrap=True)
    ticks = [int(x) for x in MaxNLocator(8, integer=True).tick_values(0, len(names)) if 0 <= x < len(names)]
    both[1].set_xticks(ticks, [names[tick][-NAME_LENGTH:] for tick in ticks], parse_math=False, rotation=20, ha="right")
    both[1].set(xlabel="batch", xlim=(-0.5, len(names) - 0.5))
    legend_below(figure)
    return figure
