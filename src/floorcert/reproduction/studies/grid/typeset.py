"""Table 4 for readers, in Markdown and LaTeX."""

import pandas as pd

from floorcert._core.tables import DASH, Table, latex, latex_text, markdown
from floorcert.reproduction.shared.names import Names, arm_name

NOTE = "CP-UCB is the one-sided 95% Clopper–Pearson upper bound on the violation rate."


def _count(value: float) -> str:
    return DASH if pd.isna(value) else f"{value:,.0f}"


def _rate(value: float) -> str:
    return DASH if pd.isna(value) else f"{value:.1e}".replace("e-0", "e-") if value < 0.001 else f"{value:.3f}"


def _top(audit: pd.DataFrame, names: Names) -> Table:
    counts = {"violations": "Violations", "holm_rejections": "Holm rejections", "powered_cells": "Powered cells"}
    rates = {
        "max_powered_cp_ucb": "Max powered CP-UCB",
        "pooled_cp_ucb": "Pooled, per output",
        "pooled_cp_ucb_per_replication": "Pooled, per replication",
    }
    return [["Arm", "Certifying cells", *counts.values(), *rates.values()]] + [
        [arm_name(row["arm"], names), f"{row['certifying_cells']:,}/{row['cells']:,}"]
        + [_count(row[column]) for column in counts]
        + [_rate(row[column]) for column in rates]
        for _, row in audit.iterrows()
    ]


def _bottom(budget: pd.DataFrame, summary: pd.DataFrame, pairs: pd.DataFrame, names: Names) -> Table:
    figures = summary.set_index("quantity")["value"]
    arms = [column.removesuffix("_frequency") for column in budget.columns if column.endswith("_frequency")]
    onsets = [f"{_count(figures[f'{arm}_first_n'])} (rate {_rate(figures[f'{arm}_first_frequency'])})" for arm in arms]
    rows = [["Budget excerpt", *(arm_name(arm, names) for arm in arms)], ["First certification, n", *onsets]]
    rows.append(["Full certification, n", *(_count(figures[f"{arm}_full_n"]) for arm in arms)])
    for n, price in budget[budget["part"] == "k_price"].groupby("n"):
        rates = ("/".join(price[f"{arm}_frequency"].map("{:.2f}".format)) for arm in arms)
        rows.append([f"Rate at n = {n:,}, K = {'/'.join(price['cells'].astype(str))}", *rates])
    for family, own in pairs.groupby("family"):
        censored = own.set_index("arm")["censored"].reindex(arms)
        rows.append([f"Family {family} worlds censored, of {own['worlds'].max()}", *map(_count, censored)])
    return rows


def typeset(
    audit: pd.DataFrame, budget: pd.DataFrame, summary: pd.DataFrame, pairs: pd.DataFrame, names: Names
) -> dict[str, str]:
    tables = _top(audit, names), _bottom(budget, summary, pairs, names)
    body = "\n\n\\medskip\n".join([*(latex(table, heading_width=40) for table in tables), latex_text(NOTE)])
    return {
        "markdown": "\n".join(["# Table 4\n", *map(markdown, tables), NOTE, ""]),
        "latex": f"% Needs \\usepackage{{booktabs}}.\n{body}\n",
    }
