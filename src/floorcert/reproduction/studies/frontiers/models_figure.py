"""Figure 3: the paper's three models, and the rate that both methods follow."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from floorcert._core.style import BLUE, GREY, ORANGE, log_axes, panels
from floorcert.reproduction.shared.plots import LABELS, SLACK, law


def _diagram(axes: Axes) -> None:
    boxes = (
        (0.86, BLUE, "Model A: weights known\nenough: n ≳ β log|Λ| / (κs)²,  m ≳ β log|Λ| / s²"),
        (
            0.50,
            GREY,
            "Model B: only w ≤ B known\nneeded: n ≳ β / (κs)²,  m ≳ β / s²\nno method matches over the whole class",
        ),
        (0.12, ORANGE, "Model B′: weights constant on K cells\nenough: the same, and ρ ≲ κs, at a cost ∝ B²K"),
    )
    for height, colour, text in boxes:
        axes.text(
            0.5, height, text, ha="center", va="center", bbox={"boxstyle": "round,pad=0.6", "fc": "white", "ec": colour}
        )
    for start, end, text in ((0.77, 0.62, "same rates, up to logs"), (0.21, 0.38, "same two axes")):
        axes.annotate("", (0.4, end), (0.4, start), arrowprops={"arrowstyle": "<->", "color": "black"})
        axes.text(0.43, (start + end) / 2, text, va="center", fontsize=8)
    axes.set_title("(a) The bounds match across models")
    axes.set_axis_off()


def models(bite: pd.DataFrame, bite_fits: pd.DataFrame, envelope: pd.DataFrame, envelope_fits: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, width=4.4, height=3.5)
    _diagram(left)
    oracle, bprime = bite[bite["family"] == "headline"], envelope[envelope["sweep"] == "bprime_bite"]
    law(right, oracle["slack"], oracle["required_n"], bite_fits.iloc[0], "oracle-A, continuum", 0)
    law(right, bprime["value"], bprime["onset"], envelope_fits.set_index("fit").loc["bprime_bite"], "B′, kcell", 1)
    right.plot(oracle["slack"], oracle["slack"] ** -2.0, "--", color=GREY, label="1/s², the lower bound's rate")
    log_axes(right, title="(b) Both methods follow that rate", xlabel=SLACK, ylabel=LABELS)
    right.set_ylim(bottom=0.5)
    right.legend(loc="lower left")
    return figure
