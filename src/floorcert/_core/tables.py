"""A table of text as Markdown or LaTeX. Its first row holds the headings, and whatever is in a cell stays text."""

import re
import textwrap

Table = list[list[str]]
DASH = "–"  # a cell with no value

_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "η": "eta", "κ": "kappa"}
_GREEK |= {"λ": "lambda", "ρ": "rho", "φ": "varphi", "χ": "chi", "Λ": "Lambda"}
_SIGNS = {"≤": "le", "≥": "ge", "≈": "approx", "×": "times", "±": "pm", "→": "to", "∞": "infty", "·": "cdot"}
_MATH = {"′": "'", "−": "-", "²": "^2", "₀": "_0", "<": "<", ">": ">", "|": "|"}
_MATH |= {sign: f"\\{name}" for sign, name in (_GREEK | _SIGNS).items()}
_LATEX = str.maketrans(
    {sign: f"${math}$" for sign, math in _MATH.items()}
    | {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "[*"}  # at the start of a row, these would be read as options of \\
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", DASH: "--", "\n": " "}
)


def latex_text(text: str) -> str:
    return text.translate(_LATEX)


def numeric_columns(rows: Table) -> list[bool]:
    """Whether each column holds only figures, and so is set flush right."""
    figure = re.compile(rf"[\[<>≤≥×±−+-]*\s*\.?\d(?!.*[a-z]{{5}})|{DASH}?$")
    return [all(figure.match(cell) for cell in cells) for _, *cells in zip(*rows, strict=True)]


def markdown(rows: Table) -> str:
    head, *body = ([re.sub(r"[\\`*_\[\]<>|$&~^@]", r"\\\g<0>", " ".join(cell.split())) for cell in row] for row in rows)
    rule = ["--:" if numeric else ":--" for numeric in numeric_columns(rows)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, rule, *body])


def latex(rows: Table, heading_width: int = 11) -> str:
    """A `tabular` for the booktabs package. A heading of more than `heading_width` letters takes several lines."""
    sides = ["r" if numeric else "l" for numeric in numeric_columns(rows)]

    def heading(text: str, side: str) -> str:
        lines = [latex_text(line) for line in textwrap.wrap(text, heading_width, break_long_words=False)]
        stack = r"\\ ".join(lines)
        return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{stack}\end{{tabular}}" if len(lines) > 1 else stack

    cells = [map(heading, rows[0], sides), *(map(latex_text, row) for row in rows[1:])]
    head, *body = (" & ".join(row) + r" \\" for row in cells)
    start = rf"\begin{{tabular}}{{{''.join(sides)}}}"
    return "\n".join([start, r"\toprule", head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"])
