"""The one style of all figures: a journal's widths and fonts, and colours that colour-blind readers can tell apart."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogLocator, NullFormatter

COLUMN, PAGE = 3.4, 7.0  # inches

# Okabe and Ito's palette.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"
GREY, PALE = "#666666", "#E3E3E3"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY, "black")
MARKERS = "osD^vPX*"

# The colours beyond that palette are from Paul Tol's schemes.
_ARMS = {
    "oracle_a": (BLUE, "o"),
    "oracle_printed": (SKY, "P"),
    "bprime": (ORANGE, "s"),
    "bprime_printed": (RED, "^"),
    "stratified": (GREEN, "D"),
    "stratified_refined": ("#332288", "d"),
    "score": (PURPLE, "v"),
    "floor_free": ("#882255", "<"),
    "weighted_conformal": ("#999933", ">"),
    "dro_box": (GREY, "X"),
    "plug_in": ("black", "*"),
}
_OTHER_COLOURS = ("#EE3377", "#225522", "#AA4499", "#663333", "#7B3FF2", "#CC3311", "#6699CC")
_OTHER_MARKERS = ("p", "h", (4, 1, 0), (6, 1, 0), (3, 1, 0))

_SETTINGS = {
    "axes.linewidth": 0.6,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 8.5,
    "font.size": 8,
    "image.cmap": "cividis",
    "legend.columnspacing": 1.4,
    "legend.fontsize": 7.5,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 4,
    "pdf.fonttype": 42,  # TrueType, since journals refuse Matplotlib's default of Type 3
    "ps.fonttype": 42,
    "savefig.dpi": 200,
    "xtick.labelsize": 7.5,
    "ytick.labelsize": 7.5,
}


@contextmanager
def styled() -> Iterator[None]:
    """Our settings in place of the user's, for the length of a call. Put `@styled()` on each function that draws."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_SETTINGS)  # type: ignore[arg-type]
        yield


class _Figure(Figure):
    """Ticks, fonts and file options are settled only when a figure is drawn, which may be long after it was made."""

    draw = styled()(Figure.draw)
    savefig = styled()(Figure.savefig)


def series(index: int) -> dict[str, Any]:
    """The colour and marker of the index-th series, where the series are not arms."""
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}


def arm_series(arm: str, among: Iterable[str] = ()) -> dict[str, Any]:
    """The colour and marker that an arm has in every figure.

    Those of a user's arm follow from its name. It moves on to the next colour only if another `among` the arms has taken it.
    """
    styles: dict[str, tuple[str, Any]] = dict(_ARMS)
    for name in sorted({arm, *among} - _ARMS.keys()):
        code, taken = zlib.crc32(name.encode()), [colour for colour, _ in styles.values()]
        first = code % len(_OTHER_COLOURS)
        colour = min(_OTHER_COLOURS[first:] + _OTHER_COLOURS[:first], key=taken.count)
        styles[name] = colour, _OTHER_MARKERS[code % len(_OTHER_MARKERS)]
    return dict(zip(("color", "marker"), styles[arm], strict=True))


def panels(
    columns: int = 1, rows: int = 1, width: float = PAGE, height: float = 2.7, **options: Any
) -> tuple[Figure, Any]:
    """A figure of `width` by `height` inches, and its axes as from `subplots`."""
    figure = _Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots(rows, columns, **options)


def log_axes(axes: Axes, yscale: str = "log", **labels: str) -> None:
    """Log–log axes for an x that spans a decade or two, with plain numbers at 1, 2 and 5."""
    axes.set(xscale="log", yscale=yscale, **labels)
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), major_formatter="{x:g}", minor_formatter=NullFormatter())


def legend_below(figure: Figure, columns: int = 4) -> None:
    """One legend under all panels, where it can hide no data. A label that several panels use stands once.

    It has fewer than `columns` columns if that many would not fit.
    """
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries |= {label: handle for label, handle in zip(labels, handles, strict=True) if label not in entries}
    for fewer in range(columns, 0, -1) if entries else ():
        legend = figure.legend(entries.values(), entries, loc="outside lower center", ncols=fewer)
        if fewer == 1 or legend.get_window_extent().width <= figure.bbox.width:
            return
        legend.remove()
