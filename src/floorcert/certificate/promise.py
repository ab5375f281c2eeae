"""The promise that a user asks about, checked."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass
from numbers import Real

from floorcert._core.errors import InputError

COVARIATE_SHIFT = "covariate-shift"
# Past these, tail probabilities leave the range in which they are computed accurately.
LEAST_FRACTION, LARGEST_DELTA = 1e-9, 0.5
# The share of δ that `certify` keeps back, so that a spot check can go on from a refusal.
RESERVE = 0.1


def fraction(name: str, value: object, closed: bool = False) -> float:
    """A number strictly between 0 and 1, or `closed` at both ends."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{name} is {value!r}, and must be a number between 0 and 1")
    number = float(value)
    if 0 <= number <= 1 if closed else LEAST_FRACTION <= number <= 1 - LEAST_FRACTION:
        return number
    hint = f" For {number:g}%, write {number / 100:g}." if 1 <= number < 100 else ""
    raise InputError(
        f"{name} is {number:g}, and must be a fraction {'' if closed else 'strictly '}between 0 and 1.{hint}"
    )


def whole(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Real) or not least <= float(value) <= most or value % 1:
        raise InputError(f"{name} is {value!r}, and must be a whole number from {least:,} to {most:,}")
    return int(float(value))


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value is not None and not (isinstance(value, str) and value in choices):
        raise InputError(f"{name} is {value!r}, and must be {' or '.join(map(repr, choices))}")


@dataclass(frozen=True, init=False)
class Promise:
    """Risk at most `alpha` and coverage at least `beta`, with confidence 1 − `delta`, under what is `assume`d.

    One of the two may be left for the data to settle. It is then `sought`, and holds the value that promises nothing.
    """

    alpha: float
    beta: float
    delta: float
    assume: str | None
    drift: float

    def __init__(
        self, alpha: float | None, beta: float | None, delta: float, assume: str | None = None, drift: float = 0.0
    ) -> None:
        if alpha is None and beta is None:
            raise InputError("give `alpha`, `beta` or both. The one that you leave out is found from the data.")
        vars(self).update(
            alpha=1.0 if alpha is None else fraction("alpha", alpha),
            beta=0.0 if beta is None else fraction("beta", beta),
            delta=fraction("delta", delta),
            assume=assume,
            drift=fraction("drift", drift, closed=True),
        )
        if self.delta > LARGEST_DELTA:
            raise InputError(
                f"delta is {self.delta:g}, but it is the chance of a wrong certificate, at most {LARGEST_DELTA}. "
                f"For {100 * self.delta:g}% confidence, write {1 - self.delta:g}."
            )
        check_choice("assume", self.assume, [COVARIATE_SHIFT])
        if self.drift:
            self.needs_assumption("`drift`")
        if self.drift >= self.alpha:
            raise InputError(f"drift is {self.drift:g}, and must be below alpha, which is {self.alpha:g}")

    @property
    def sought(self) -> str | None:
        return "alpha" if self.alpha == 1 else "beta" if self.beta == 0 else None

    def changed(self, **values: float) -> "Promise":
        """A copy with values that need no check, such as a share of δ."""
        other = copy(self)
        vars(other).update(values)
        return other

    def needs_assumption(self, option: str) -> None:
        if not self.assume:
            raise InputError(
                f"{option} applies only with `assume={COVARIATE_SHIFT!r}`. "
                "Without that, the certificate rests on labelled target rows alone."
            )
