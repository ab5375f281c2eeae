"""Comparing a computed value with a printed one."""

import math
import operator
import re
from decimal import Decimal, InvalidOperation
from fractions import Fraction

CENSORED = "censored"
_BOUNDS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}


def decimal(text: str) -> Decimal | None:
    """A finite number that keeps its printed precision. It may have thousands separators, a typeset minus, or a % sign."""
    text = text.strip().replace(",", "").replace("−", "-")
    try:
        value = Decimal(text.removesuffix("%"))
    except InvalidOperation:
        return None
    return value.scaleb(-2 if text.endswith("%") else 0) if value.is_finite() else None


def span(printed: str) -> tuple[float, float] | None:
    """The values that a number, fraction or interval stands for. Bounds and text have no span."""
    if ends := re.fullmatch(r"\[([^,]+),([^,]+)\]", printed):
        return float(Fraction(ends[1])), float(Fraction(ends[2]))
    if re.fullmatch(r"-?\d+/\d+", printed):
        return float(Fraction(printed)) - 1e-12, float(Fraction(printed)) + 1e-12
    if (value := decimal(printed)) is not None:
        half = Decimal(5).scaleb(int(value.as_tuple().exponent) - 1)
        return float(value - half), float(value + half)
    return None


def agrees(printed: str, computed: str) -> bool:
    """Whether a cell of a result file bears out a printed value (see resources/claims/README.md)."""
    value = math.nan if (number := decimal(computed)) is None else float(number)
    if ends := span(printed):
        return ends[0] <= value <= ends[1]
    if len(parts := printed.split()) > 1:
        return len(parts) == len(computed.split()) and all(map(agrees, parts, computed.split()))
    if (bound := re.fullmatch(r"([<>]=?)(.+)", printed)) and (limit := decimal(bound[2])) is not None:
        return _BOUNDS[bound[1]](value, float(limit))
    return (computed or CENSORED).casefold() == printed.casefold()


def shorten(computed: str, printed: str = "") -> str:
    """A cell for readers: a whole number in full, and any other to six digits. A seed stays as it is printed."""
    if computed == printed or (value := decimal(computed)) is None:
        return computed
    return f"{int(value):,}" if value == int(value) and abs(value) < 1e15 else f"{float(value):.6g}"


def as_printed(computed: str, printed: str) -> str:
    """A cell in the form of a printed value: to as many digits, or to three where that value is no plain number."""
    if (value := decimal(computed)) is None:
        return computed.lower() if computed in ("True", "False") else computed
    if (model := decimal(printed)) is None:
        return f"{value:,.0f}" if abs(value) >= 100 else f"{float(value):.3g}"
    if "e" in printed:
        return re.sub(r"e\+?(-?)0", r"e\1", f"{float(value):.{len(model.as_tuple().digits) - 1}e}")
    places, commas = -int(model.as_tuple().exponent), "," if "," in printed or abs(model) < 1000 else ""
    return f"{value:.{places - 2}%}" if printed.endswith("%") else f"{value:{commas}.{places}f}"
