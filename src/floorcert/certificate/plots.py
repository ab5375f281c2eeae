"""The plots of `floorcert certify` and `floorcert plan`."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from floorcert._core.style import BLUE, GREEN, GREY, RED, panels
from floorcert.certificate.planning import Plan
from floorcert.certificate.result import Certificate, percent, stated


def _frame(headline: str, footnotes: list[str]) -> tuple[Figure, Axes]:
    figure, axes = panels(width=7, height=5)
    axes.set_title(headline, fontweight="bold")
    figure.supxlabel("\n".join(textwrap.fill(text, 112) for text in footnotes), x=0.01, ha="left", fontsize=8)
    return figure, axes


def certificate(result: Certificate) -> Figure:
    """Estimated risk against coverage, with the promise and the certified range."""
    figure, axes = _frame(result.headline, [result.explanation, *(f"{head}: {text}" for head, text in result.terms())])
    promised = f"the promise: coverage ≥ {stated(result.beta)}, risk ≤ {stated(result.alpha)}"
    axes.fill_between([result.beta, 1], result.alpha, color=GREY, alpha=0.15, linewidth=0, label=promised)
    curve = [(point.coverage, point.risk) for point in result.curve if point.risk is not None]
    estimate = f"risk estimated from {'source' if result.assume else 'target'} labels"
    if curve:
        axes.plot(*zip(*curve, strict=True), color=BLUE, marker="." if len(curve) < 20 else "", label=estimate)
    if result.range:
        ends = [policy.coverage for policy in result.range], [policy.risk_bound for policy in result.range]
        axes.plot(*ends, color=GREEN, linewidth=2.5, label="upper bound, over the certified range")
        chosen = next(policy for policy in result.range if policy.threshold == result.threshold)
        axes.plot(
            chosen.coverage, chosen.risk_bound, "D", color=RED, markersize=6, clip_on=False, label="chosen threshold"
        )
    # The first few accepted labels can have any mean, and should not set the scale.
    top = max([result.alpha, *(risk for coverage, risk in curve if coverage >= result.beta / 2)])
    axes.set(
        xlim=(0, 1), ylim=(0, 1.45 * top), xlabel="share of the target accepted", ylabel="mean loss of accepted rows"
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(lambda share, _: percent(share))
    axes.legend(loc="upper left")
    return figure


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
