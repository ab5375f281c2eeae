"""Table 4 for readers, in Markdown and LaTeX."""

import pandas as pd

from floorcert.reproduction.shared.names import arm_name

Rows = list[list[str]]
DASH = "–"
NOTE = "CP-UCB is the one-sided 95% Clopper–Pearson upper bound on the violation rate."


def _count(value: float) -> str:
    return DASH if pd.isna(value) else f"{value:,.0f}"


def _rate(value: float) -> str:
    return DASH if pd.isna(value) else f"{value:.1e}".replace("e-0", "e-") if value < 0.001 else f"{value:.3f}"


def _top(audit: pd.DataFrame) -> Rows:
    counts = {"violations": "Violations", "holm_rejections": "Holm rejections", "powered_cells": "Powered cells"}
    rates = {
        "max_powered_cp_ucb": "Max powered CP-UCB",
        "pooled_cp_ucb": "Pooled, per output",
        "pooled_cp_ucb_per_replication": "Pooled, per replication",
    }
    return [["Arm", "Certifying cells", *counts.values(), *rates.values()]] + [
        [arm_name(row["arm"]), f"{row['certifying_cells']:,}/{row['cells']:,}"]
        + [_count(row[column]) for column in counts]
        + [_rate(row[column]) for column in rates]
        for _, row in audit.iterrows()
    ]


def _bottom(budget: pd.DataFrame, summary: pd.DataFrame, pairs: pd.DataFrame) -> Rows:
    figures, arms = summary.set_index("quantity")["value"], ("oracle_a", "bprime")
    onsets = [f"{_count(figures[f'{arm}_first_n'])} (rate {_rate(figures[f'{arm}_first_frequency'])})" for arm in arms]
    rows = [["Budget excerpt", *map(arm_name, arms)], ["First certification, n", *onsets]]
    rows.append(["Full certification, n", *(_count(figures[f"{arm}_full_n"]) for arm in arms)])
    for n, price in budget[budget["part"] == "k_price"].groupby("n"):
        rates = ("/".join(price[f"{arm}_frequency"].map("{:.2f}".format)) for arm in arms)
        rows.append([f"Rate at n = {n:,}, K = {'/'.join(price['cells'].astype(str))}", *rates])
    for family, own in pairs.groupby("family"):
        censored = own.set_index("arm")["censored"].reindex(arms)
        rows.append([f"Family {family} worlds censored, of {own['worlds'].max()}", *map(_count, censored)])
    return rows


def _markdown(rows: Rows) -> str:
    rule = [":--", *["--:"] * (len(rows[0]) - 1)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], rule, *rows[1:]])


def _latex(rows: Rows) -> str:
    head, *body = (" & ".join(row) + r" \\" for row in rows)
    columns = "l" + "r" * (len(rows[0]) - 1)
    return "\n".join(
        [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
    )


def typeset(audit: pd.DataFrame, budget: pd.DataFrame, summary: pd.DataFrame, pairs: pd.DataFrame) -> dict[str, str]:
    tables = _top(audit), _bottom(budget, summary, pairs)
    latex = "\n\n\\medskip\n".join([*map(_latex, tables), NOTE]).translate(
        str.maketrans({"′": "$'$", DASH: "--", "%": r"\%"})
    )
    return {
        "markdown": "\n".join(["# Table 4\n", *map(_markdown, tables), NOTE, ""]),
        "latex": f"% Needs \\usepackage{{booktabs}}.\n{latex}\n",
    }
