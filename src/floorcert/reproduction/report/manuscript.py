"""Each claim's computed value, for a manuscript in LaTeX or Quarto to quote by its id."""

import json
import re
from pathlib import Path

from floorcert._core.tables import latex_text
from floorcert.reproduction.claims.claim import read_rows
from floorcert.reproduction.claims.printed import as_printed, decimal

POWER = re.compile(r"(.+)e(-?\d+)")
COMMANDS = r"""% Written by floorcert. Put \input{results/claims.tex} in the preamble, and \claim{bite.slope} in the text.
\DeclareRobustCommand{\claim}[1]{\ifcsname floorcert:\detokenize{#1}\endcsname
  \csname floorcert:\detokenize{#1}\endcsname\else
  \PackageError{floorcert}{This run has no value for the claim `\detokenize{#1}'}{Run: floorcert claims \detokenize{#1}}\fi}
"""


def value(claim: dict[str, str]) -> str:
    """The computed value in the form of the printed one, or of the right one for an erratum."""
    return as_printed(claim["computed"], claim["right"] or claim["printed"])


def typographic(text: str) -> str:
    """A value as a paper would set it: with true minus signs, commas in a list, and ≤ for <=."""
    text = re.sub(r"(?<![a-z])-(?=\.?\d)", "−", re.sub(r"(?<=\d) (?=-?\d)", ", ", text))
    return re.sub("^[<>≤≥]", r"\g<0> ", text.replace("<=", "≤").replace(">=", "≥"))


def _latex(text: str) -> str:
    if decimal(text) is None:
        return latex_text(typographic(text))
    math = POWER.sub(r"\1\\times10^{\2}", text).replace(",", "{,}").replace("%", r"\%")
    return rf"\ensuremath{{{math}}}"


def _markdown(text: str) -> str:
    return typographic(text if decimal(text) is None else POWER.sub(r"\1×10^\2^", text))


def variables(claims_path: Path) -> dict[str, str]:
    values = {claim["id"]: value(claim) for claim in read_rows(claims_path) if claim["computed"]}
    definitions = (
        rf"\expandafter\def\csname floorcert:{name}\endcsname{{{_latex(text)}}}" for name, text in values.items()
    )
    # Quarto reads a dot as a step into a nested block, which cannot work where one id is the start of another.
    quarto = (
        f"{name.replace('.', '-')}: {json.dumps(_markdown(text), ensure_ascii=False)}\n"
        for name, text in values.items()
    )
    return {"latex": COMMANDS + "\n".join(definitions) + "\n", "quarto": "".join(quarto)}
