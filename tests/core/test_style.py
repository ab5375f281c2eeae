import matplotlib as mpl

from floorcert._core.files import save
from floorcert._core.style import arm_series, legend_below, log_axes, panels, styled
from floorcert.arms import built_in

ODD = {"font.size": 30, "font.family": "serif", "text.usetex": True, "savefig.bbox": "tight", "savefig.dpi": 20}
ODD |= {"axes.grid": True, "xtick.direction": "in", "lines.linewidth": 9, "pdf.fonttype": 3, "figure.facecolor": "red"}


@styled()
def draw():
    figure, axes = panels()
    axes.plot([1, 20], [1, 300], label="B′")
    log_axes(axes, title="α")
    legend_below(figure)
    return figure


def test_a_figure_neither_reads_nor_changes_the_users_settings(tmp_path):
    def files():
        for suffix in ("pdf", "png"):
            save(draw(), tmp_path / f"x.{suffix}")
            yield (tmp_path / f"x.{suffix}").read_bytes()

    plain = list(files())
    with mpl.rc_context(ODD):
        before = mpl.rcParams.copy()
        assert list(files()) == plain
        assert dict.items(mpl.rcParams) == dict.items(before)


def test_no_two_arms_share_a_colour():
    arms = [*(arm for arm in built_in() if arm != "crc"), *(f"mine{number}" for number in range(7))]
    assert len({arm_series(arm, arms)["color"] for arm in arms}) == len(arms)
    assert arm_series("mine") == arm_series("mine", ["bprime", "oracle_a"]) != arm_series("yours")
