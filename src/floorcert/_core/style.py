"""The one style of all figures: Okabe and Ito's colour-blind-safe palette, with a marker for each colour."""

from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogLocator, NullFormatter

BLUE, ORANGE, GREEN, RED, PURPLE, SKY, YELLOW = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#F0E442",
)
GREY = "#666666"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY, "black")
MARKERS = "osD^vPX*"
SEQUENTIAL = "cividis"
_ARMS = {
    "oracle_a": (BLUE, "o"),
    "oracle_printed": (SKY, "P"),
    "bprime": (ORANGE, "s"),
    "bprime_printed": (RED, "^"),
    "stratified": (GREEN, "D"),
    "stratified_refined": (RED, "<"),
    "score": (PURPLE, "v"),
    "floor_free": (PURPLE, "<"),
    "weighted_conformal": (SKY, "<"),
    "dro_box": (GREY, "X"),
    "plug_in": ("black", "*"),
}

_SETTINGS = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "font.size": 9,
    "image.cmap": SEQUENTIAL,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4.5,
    "savefig.dpi": 150,
}


def series(index: int) -> dict[str, Any]:
    """The colour and marker of the index-th series."""
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}


def arm_series(arm: str) -> dict[str, Any]:
    """The colour and marker that an arm has in every figure."""
    colour, marker = _ARMS.get(arm, (GREY, "<"))
    return {"color": colour, "marker": marker}


def panels(
    columns: int = 1, rows: int = 1, width: float = 4.2, height: float = 3.3, **options: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, as from `subplots`, with each panel `width` by `height` inches."""
    mpl.rcParams.update(_SETTINGS)  # type: ignore[arg-type]
    figure = Figure(figsize=(columns * width, rows * height), layout="constrained")
    return figure, figure.subplots(rows, columns, **options)


def log_axes(axes: Axes, yscale: str = "log", **labels: str) -> None:
    """Log–log axes for an x that spans a decade or two, with plain numbers at 1, 2 and 5."""
    axes.set(xscale="log", yscale=yscale, **labels)
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), major_formatter="{x:g}", minor_formatter=NullFormatter())
