"""The figures of the shield study."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import BLUE, GREY, ORANGE, RED, legend_below, panels, series, styled
from floorcert.reproduction.shared.plots import curve

_LIMIT: dict[str, Any] = {"color": "black", "linestyle": "--", "linewidth": 0.9, "label": "the risk limit"}
_SMALL: dict[str, Any] = {"markersize": 3.2, "linewidth": 0.7}
_WIDTHS = {"share_seen": "share of rows seen", "share_at_radius_one": "share at radius 1", "radius_mean": "mean radius"}
_SAMPLING = {"stream": "random play", "uniform": "every row alike", "aimed": "aimed"}


def _title(game: str) -> str:
    return game.replace("_", " ").title().replace(" Easy", "-easy")


@styled()
def sweep(summary: pd.DataFrame) -> Figure:
    summary = summary[summary["delta_cov"] == summary["delta_cov"].iloc[0]]
    games = summary["game"].unique()
    figure, axes = panels(len(games), 2, height=4, sharex=True, sharey=True, squeeze=False)
    curves = (
        ("certified", "sink", ":"),
        ("certified", "support", "-"),
        ("estimated", "support", "-"),
        ("structural", "support", "-"),
    )
    for game, (top, bottom) in zip(games, axes.T, strict=True):
        rows = summary[summary["game"] == game]
        means = rows.groupby(["reference", "mode", "budget"]).mean(numeric_only=True)
        for index, (reference, mode, line) in enumerate(curves):
            label = f"certified, {mode} mode" if reference == "certified" else reference
            demand = means.loc[reference, mode]["reset_demand"]
            curve(top, demand.index, demand, linestyle=line, label=label, **_SMALL, **series(index))
        top.axhline(rows["p_shield"].iloc[0], **_LIMIT)
        widths = means.loc["certified", "support"]
        for index, (column, label) in enumerate(_WIDTHS.items()):
            curve(bottom, widths.index, widths[column], label=label, **_SMALL, **series(index + 4))
        top.set(title=_title(game), ylim=(-0.06, 1.06))
        bottom.set(xscale="log", xlabel="transitions seen", xmargin=0.25)
    for row, label in zip(axes, ("reset demand", "share, or radius"), strict=True):
        row[0].set(ylabel=label)
    legend_below(figure)
    return figure


def _stack(axes: Axes, ends: dict[tuple[str, str], pd.Series]) -> None:
    """Horizontal bars, each from the end of the one before."""
    left = 0 * next(iter(ends.values()))
    for (label, colour), end in ends.items():
        axes.barh(end.index, end - left, left=left, color=colour, label=label, height=0.6)
        left = end


@styled()
def causes(attribution: pd.DataFrame) -> Figure:
    figure, (demand, rows) = panels(2, height=1.5 + 0.36 * len(attribution), sharey=True)
    data = attribution["data"].map({"budget": "steps of random play", "per_row": "samples of every row"})
    labels = [
        f"{_title(str(case.game))}, {case.mode} mode\n{case.size:,} {kind}"
        for case, kind in zip(attribution.itertuples(), data, strict=True)
    ]
    parts = {("unavoidable", GREY): "structural", ("scarce visits", ORANGE): "scarce_rows_only"}
    parts["statistical uncertainty", BLUE] = "certified"
    _stack(demand, {key: attribution[column] for key, column in parts.items()})
    demand.plot(
        attribution["estimated"],
        attribution.index - 0.42,
        "v",
        color="black",
        label="estimated (no bound)",
        clip_on=False,
        zorder=3,
    )
    demand.axvline(attribution["p_shield"].iloc[0], **_LIMIT)
    demand.set(title="(a) What the demand is made of", xlabel="reset demand", xlim=(0, 1))
    demand.set_yticks(attribution.index, labels)
    demand.invert_yaxis()
    parts = {("never seen", RED): "critical_unseen", ("seen, still at radius 1", ORANGE): "critical_at_radius_one"}
    parts["radius below 1", BLUE] = "critical_rows"
    counts = attribution["critical_rows"]
    _stack(rows, {key: attribution[column] / counts.clip(lower=1) for key, column in parts.items()})
    for place, count in enumerate(counts):
        rows.text(1.02, place, f"{count:,} rows", va="center")
    rows.set(title="(b) The critical rows", xlabel="share of the critical rows", xlim=(0, 1))
    figure.legend(*demand.get_legend_handles_labels(), loc="outside lower left", ncols=2)
    figure.legend(*rows.get_legend_handles_labels(), loc="outside lower right", ncols=2)
    return figure


def _samples(axes: Axes, samples: pd.DataFrame) -> None:
    for place, row in enumerate(samples.to_dict("records")):
        middle, reached = row["median_samples"], row["certified"] == row["seeds"]
        axes.plot([row["least_samples"], row["most_samples"]], [place, place], color=BLUE)
        axes.plot(middle, place, "o" if reached else ">", color=BLUE if reached else GREY)
        note = f"{middle:,.0f}" if reached else f"not by {row['most_samples']:,.0f}"
        axes.annotate(note, (middle, place), (0, 6), textcoords="offset points", ha="center", fontsize=7)
    axes.set_yticks(samples.index, samples["sets"].str.capitalize() + " sets,\n" + samples["sampling"].map(_SAMPLING))
    axes.set(title=f"(a) To certify {_title(samples['game'].iloc[0])}", xlabel="samples", xscale="log")
    axes.margins(0.3, 0.1)
    axes.invert_yaxis()


def _rollouts(axes: Axes, rollouts: pd.DataFrame) -> None:
    played = rollouts.dropna(subset="ego")
    cases = played.groupby(["game", "sets", "mode", "budget", "opponent"], sort=False)
    for index, (ego, rows) in enumerate(played.groupby("ego", sort=False)):
        share, places = rows["share_unsafe"], cases.ngroup()[rows.index] + 0.2 * (index - 1)
        label = ego if ego == "unshielded" else f"shielded, {ego}"
        errors = [share - rows["low"], rows["high"] - share]
        axes.errorbar(
            share, places, xerr=errors, linestyle="", markersize=2.5, capsize=2, label=label, **series(index + 1)
        )
    labels = [f"{_title(game)}\n{opponent} opponent" for game, *_, opponent in cases.size().index]
    axes.set_yticks(range(len(labels)), labels)
    axes.axvline(rollouts["p_shield"].iloc[0], **_LIMIT)
    axes.set(title="(b) Episodes played", xlabel="share that end unsafe")
    axes.invert_yaxis()


@styled()
def remedies(samples: pd.DataFrame, rollouts: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, height=3.6)
    _samples(left, samples)
    _rollouts(right, rollouts)
    legend_below(figure)
    return figure
