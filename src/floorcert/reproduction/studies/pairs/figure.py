"""Figure 5: required labels against the localized functional and against the global ESS."""

import pandas as pd
from matplotlib.figure import Figure

from floorcert._core.style import panels, series
from floorcert.reproduction.shared.names import arm_name

FUNCTIONALS = {"localized": "localized functional E[w²S] / E[wS]²", "ess": "global effective sample size, as a share"}


def draw(table: pd.DataFrame, correlations: pd.DataFrame) -> Figure:
    """The first family and arm, which in the paper are family 1 and B′."""
    figure, both = panels(2, sharey=True)
    shown = correlations.iloc[0]
    worlds = table[(table["family"] == shown["family"]) & (table["arm"] == shown["arm"])]
    for axes, letter, (name, label) in zip(both, "ab", FUNCTIONALS.items(), strict=True):
        for index, (member, weights) in enumerate((("LO", "light"), ("HI", "heavy"))):
            rows = worlds[worlds["member"] == member]
            axes.scatter(
                rows[name], rows["required_n"], 9, alpha=0.6, lw=0, label=f"{weights} accepted weights", **series(index)
            )
        title = f"({letter}) Spearman {shown[name]:.3f} [{shown[f'{name}_low']:.3f}, {shown[f'{name}_high']:.3f}]"
        axes.set(title=title.replace("-", "−"), xlabel=label, yscale="log")
    both[0].set_ylabel(f"labels that {arm_name(shown['arm'])} needs, family {shown['family']}")
    both[0].legend(loc="upper left", markerscale=2)
    return figure
