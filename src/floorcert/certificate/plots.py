"""The plots of `floorcert certify` and `floorcert plan`."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from floorcert._core.arrays import Floats
from floorcert._core.style import BLUE, GREEN, GREY, RED, panels, series, styled
from floorcert.certificate.planning import Plan
from floorcert.certificate.result import Certificate, Estimate
from floorcert.certificate.text import percent, stated

# More parts than this are drawn in grey, without names.
NAMED_PARTS = 7


def _literal(text: str) -> str:
    """A user's text, which Matplotlib must not read as a formula."""
    return text.replace("$", r"\$")


def _frame(headline: str, footnotes: list[str]) -> tuple[Figure, Axes]:
    figure, axes = panels(width=7, height=5 if footnotes else 4.2)
    if footnotes:
        axes.set_title(_literal(textwrap.shorten(headline, 90)), fontweight="bold")
        notes = "\n".join(textwrap.fill(text, 112) for text in footnotes)
        figure.supxlabel(_literal(notes), x=0.01, ha="left", fontsize=8)
    return figure, axes


def _points(estimates: Sequence[Estimate]) -> Floats:
    """A row of coverages and a row of risks."""
    return np.array([(own.coverage, own.risk) for own in estimates if own.risk is not None]).reshape(-1, 2).T


@styled()
def certificate(result: Certificate, notes: bool = True) -> Figure:
    """Estimated risk against coverage, with the promise and what is certified."""
    figure, axes = _frame(result.headline, [result.explanation, *map(": ".join, result.terms())] * notes)
    alpha, beta, parts = result.alpha or 0, result.beta or 0, result.parts or (result,)
    if alpha:
        promised = f"the promise: {f'coverage ≥ {stated(beta)}, ' if beta else ''}risk ≤ {stated(alpha)}"
        axes.fill_between([beta, 1], alpha, color=GREY, alpha=0.15, linewidth=0, label=promised)
    top = alpha
    for index, part in enumerate(parts):
        coverage, risk = _points(part.curve)
        label = (
            _literal(repr(part.name)[:30])
            if result.parts
            else f"estimate from {'source' if result.assume else 'target'} labels"
        )
        style = (
            {"color": series(index)["color"], "label": label}
            if len(parts) <= NAMED_PARTS
            else {"color": GREY, "linewidth": 0.6}
        )
        axes.plot(coverage, risk, marker="." if len(risk) < 20 else "", **style)
        # The first few accepted labels can have any mean, and should not set the scale.
        top = risk[coverage >= max(beta / 2, 0.1)].max(initial=top)
    if result.range and not result.parts:
        span = result.range[0].coverage, result.range[-1].coverage
        axes.fill_between(span, alpha, color=GREEN, alpha=0.2, linewidth=0, label="the certified range")
    chosen = [policy for part in parts for policy in part.range if policy.threshold == part.threshold]
    if chosen:
        axes.plot(*_points(chosen), "D", color="black", markersize=6, clip_on=False, label="certified threshold")
    axes.set(
        xlim=(0, 1),
        ylim=(0, 1.6 * top or 1),
        xlabel="coverage: the share accepted",
        ylabel="risk: the mean loss of accepted rows",
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(lambda share, _: percent(share))
    axes.legend(loc="upper left", ncols=2)
    return figure


@styled()
def plan(result: Plan) -> Figure:
    """The labels and target rows that give the planned chance."""
    figure, axes = _frame(result.headline, [result.explanation, f"Assumption: {result.assumption}"])
    if not result.region:
        axes.set_axis_off()
        figure.set_figheight(1.2)
        return figure
    rows, labels = [sizes.target_rows for sizes in result.region], [sizes.labels for sizes in result.region]
    top = 2 * max(*labels, result.labels or 0)
    enough = f"a chance of {stated(result.power)} or more"
    axes.fill_between(rows, labels, top, color=BLUE, alpha=0.15, linewidth=0, label=enough)
    axes.plot(rows, labels, "o-", color=BLUE)
    if result.labels and result.target_rows:
        axes.plot(result.target_rows, result.labels, "D", color=RED, markersize=7, label="the plan")
    axes.set(xscale="log", yscale="log", ylim=(min(labels) / 2, top), xlabel="target rows m", ylabel=f"{result.kind} n")
    for axis, subs in ((axes.xaxis, (1, 3)), (axes.yaxis, (1, 2, 3, 5))):
        axis.set(major_locator=LogLocator(subs=subs), major_formatter="{x:,.0f}", minor_formatter=NullFormatter())
    axes.legend(loc="upper right")
    return figure
