"""Reading text as a reader types or pastes it, into places, numbers and words.

The report's search (workflow/report/search.js) is given these same patterns, so they keep to what Python and JavaScript share.
"""

import re
import unicodedata
from typing import NamedTuple

_GREEK = {"α": "alpha", "β": "beta", "δ": "delta", "ε": "epsilon", "η": "eta", "κ": "kappa", "ρ": "rho"}
_NUMBERED = "figure|table|section|theorem|lemma|proposition|corollary|remark|algorithm"

# This runs before Unicode's folding, which would turn 10⁴ into 104.
SUPERSCRIPTS = "[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+"
REWRITES = [
    # Typography and LaTeX.
    (r"[−–—‐]", "-"),
    (r"\\[,!;]|\$|\\?[{}]|\\(?=%)", ""),
    (r"(?<=[a-z])(?:_\d\b|\^2(?![\d.]))", " "),
    (r"≤|\\leq?(?![a-z])", "<="),
    (r"≥|\\geq?(?![a-z])", ">="),
    (r"(\d) ?(?:\\?times|\\cdot|[x×*·]) ?10(?:\^|(?=-))([-+]?\d+)", r"\1e\2"),
    (r"(?<=\d) ?(?:x|times)\b|\bx(?=\.?\d)", " "),
    (r"\bb ?\^?(?:['′’]|[\\ -]?prime)", "bprime"),
    (rf"\\(?:var)?(?={'|'.join(_GREEK.values())})|\\[a-z]*|~|['’]s\b", " "),
    *((letter, f" {name} ") for letter, name in _GREEK.items()),
    # The paper's shorthand.
    (r"\b95 ?%(?! ?$)", " "),
    (r"(?<=\d) ?%", "e-2"),
    (r"\bcis?\b", "interval"),
    (r"\bcp(?:[ -]?ucbs?)?\b|\bucbs?\b", "clopper pearson"),
    (r"\b(leg|family|level)[ -]?(\d)\b", r"\1\2"),
    (r"\bl(?=[1-4]\b)", "level"),
    # Places.
    (r"\bfigs?\b\.?|\bfig(?=a?\d)", "figure"),
    (r"§|\bsec\b\.?", " section"),
    (r"\b(?:(?:appendix|app\.?|section) *)?([a-h]\.\d+)|\bapp(?:endix|\.)? +([a-h])\b", r" appendix:\1\2 "),
    (rf"\b({_NUMBERED}) *(a?\d+(?:\.\d+)?)(?: ?\(([a-d])\)|([a-d])\b)?", r" \1:\2\3\4 "),
    (r"\b(?:claims? *)?(c\d)\b", r" claim:\1 "),
    (r"\babstract\b", "abstract:"),
]
_DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
# A place; a power; a number, whose minus is not the dash of a range; or a word.
TERM = (
    rf"((?:{_NUMBERED}|appendix|claim|abstract):[a-z0-9.]*)|(\d{{1,2}})\^(\d{{1,2}})(?![\d.])"
    rf"|((?:(?<![\w.])-)?(?:{_DIGITS})(?:e[-+]?\d+)?)|([a-z][a-z0-9]*)"
)

_REWRITES = [(re.compile(pattern, re.ASCII), replacement) for pattern, replacement in REWRITES]


class Terms(NamedTuple):
    places: list[str]
    numbers: list[float]
    words: list[str]


def plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", re.sub(SUPERSCRIPTS, r"^\g<0>", text)).lower().split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def terms(text: str) -> Terms:
    """The terms of a text that is already `plain`."""
    found = Terms([], [], [])
    for place, base, power, number, word in re.findall(TERM, text, re.ASCII):
        if place:
            found.places.append(place)
        elif word:
            found.words.append(word)
        else:
            found.numbers.append(float(int(base) ** int(power) if base else number.replace(",", "")))
    return found
