"""The breakage sweep."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import GREY, arm_series, panels, series

STRENGTH = "strength ε of the shift inside cells"


def draw(table: pd.DataFrame, promise: dict[str, float]) -> Figure:
    figure, (truth, by_strength, by_size) = panels(3, width=3.6)
    sweep, growth = table[table["part"] == "strength"], table[table["part"] == "growth"]
    truth.plot(
        sweep["strength"], sweep["locked_risk"], label="true risk of the usual output of B′", **arm_series("bprime")
    )
    truth.axhline(promise["alpha"], color=GREY, linestyle="--", linewidth=0.9, label="α")
    truth.set(title="(a) The truth moves, unseen", xlabel=STRENGTH, ylabel="selective risk")
    truth.legend(loc="upper left")
    for axes, rows, x in ((by_strength, sweep, "strength"), (by_size, growth, "n")):
        axes.plot(rows[x], rows["bprime_frequency"], ":", label="B′ certifies", **series(2))
        axes.plot(rows[x], rows["bprime_violation_rate"], label="B′ violates", **arm_series("bprime"))
        axes.plot(rows[x], rows["oracle_a_violation_rate"], label="oracle-A violates", **arm_series("oracle_a"))
        axes.set(ylabel="share of replications", ylim=(-0.04, 1.04))
    by_strength.set(title=f"(b) At n = m = {sweep['n'].max():,}", xlabel=STRENGTH)
    by_strength.legend(loc="center left")
    by_size.set(title=f"(c) More data makes it worse (ε = {growth['strength'].max():g})", xlabel="n = m", xscale="log")
    return figure
