"""Figure 3: the paper's three models, and the rate that both methods follow."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import GREY, arm_series, legend_below, log_axes, panels, styled
from floorcert.reproduction.shared.names import Names
from floorcert.reproduction.shared.plots import LABELS, LEVEL, SLACK, arm_style, law, rows_of, slope


def _diagram(axes: Axes) -> None:
    boxes = (
        (
            0.88,
            arm_series("oracle_a")["color"],
            "Model A: weights known\nenough: n ≳ β log|Λ| / (κs)²,  m ≳ β log|Λ| / s²",
        ),
        (
            0.50,
            GREY,
            "Model B: only w ≤ B known\nneeded: n ≳ β / (κs)²,  m ≳ β / s²\nno method matches over the whole class",
        ),
        (
            0.1,
            arm_series("bprime")["color"],
            "Model B′: weights constant on K cells\nenough: the same, and ρ ≲ κs, at a cost ∝ B²K",
        ),
    )
    for height, colour, text in boxes:
        axes.text(
            0.5, height, text, ha="center", va="center", bbox={"boxstyle": "round,pad=0.5", "fc": "white", "ec": colour}
        )
    for start, end, text in ((0.79, 0.62, "same rates, up to logs"), (0.19, 0.38, "same two axes")):
        axes.annotate("", (0.4, end), (0.4, start), arrowprops={"arrowstyle": "<->", "color": "black"})
        axes.text(0.43, (start + end) / 2, text, va="center", fontsize=8)
    axes.set_title("(a) The bounds match across models")
    axes.set_axis_off()


@styled()
def models(
    bite: pd.DataFrame,
    bite_fits: pd.DataFrame,
    envelope: pd.DataFrame,
    envelope_fits: pd.DataFrame,
    names: dict[str, Names],
) -> Figure:
    """`names` holds the arms of the `bite` and of the `envelope`."""
    figure, (left, right) = panels(2, height=3.4, width_ratios=(5, 4))
    _diagram(left)
    everyone = {**names["bite"], **names["envelope"]}

    def show(arm: str, x: pd.Series, y: pd.Series, fit: pd.Series, world: str, fill: str) -> None:
        style = arm_style(arm, everyone)
        law(right, x, y, fit, fillstyle=fill, **style | {"label": f"{style['label']}, {world}: {slope(fit)}"})

    headline = bite[bite["family"] == "headline"]
    for arm in names["bite"]:
        rows = rows_of(headline, arm)
        show(arm, rows["slack"], rows["required_n"], rows_of(bite_fits, arm).iloc[0], "Figure 4's world", "full")
    for arm in names["envelope"]:
        if len(rows := envelope[envelope["sweep"] == f"{arm}_bite"]):
            fit = envelope_fits[envelope_fits["fit"] == f"{arm}_bite"].iloc[0]
            show(arm, rows["value"], rows["onset"], fit, "Figure A4's world", "none")
    slacks = headline["slack"].unique()
    right.plot(slacks, slacks**-2.0, label="1/s², the lower bound's rate", **LEVEL)
    log_axes(right, title="(b) Measured labels", xlabel=SLACK, ylabel=LABELS)
    legend_below(figure, 2)
    return figure
