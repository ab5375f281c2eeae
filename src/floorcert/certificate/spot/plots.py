"""The picture of a spot check's progress."""

from matplotlib.figure import Figure

from floorcert._core.style import BLUE, GREEN, GREY, RED, legend_below, panels, styled
from floorcert.certificate.spot.check import SpotCheck
from floorcert.certificate.text import percent


@styled()
def progress(check: SpotCheck, headline: str) -> Figure:
    """The evidence for the widest certified threshold and for the one being tested, against the labels that each has read."""
    search = check.search
    figure, axes = panels(height=3.6)
    walks = [(walk, GREEN, "certified") for walk in search.certified[-1:]]
    if search.head and (check.budget or not walks):
        walks.append((search.head, BLUE, "being tested"))
    walks += [(walk, RED, "shown unsafe") for walk in search.unsafe[:1]]
    for walk, colour, state in walks:
        labels, wealth = walk.path(search.stream.draws, search.losses, 1.0)
        shown = slice((wealth >= walk.goal).argmax() + 1 if (wealth >= walk.goal).any() else None)
        name = f"{state}: {percent(search.design.coverage(walk.rung))} coverage"
        axes.plot(labels[shown], wealth[shown].clip(1e-3), color=colour, label=name)
    for goal in {walk.goal for walk, *_ in walks}:
        axes.axhline(goal, color="black", linestyle="--", linewidth=0.8, label="enough to certify")
    axes.axhline(1, color=GREY, linewidth=0.6, label="no evidence")
    axes.set(yscale="log", xlabel="labels read", ylabel="evidence that the risk is below alpha")
    axes.set_xlim(0, max(axes.get_xlim()[1], 10))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set_title(headline, fontweight="bold", parse_math=False)
    legend_below(figure)
    return figure
