"""Certify or refuse a shield over given ambiguity sets."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from floorcert._core.errors import InputError
from floorcert.shield import exact
from floorcert.shield.rows import ONE
from floorcert.shield.sets import Sets
from floorcert.shield.solver import MAX_SWEEPS, Climb, climb, risk_at_reset


def shield_limit(p_total: float, delta_cov: float) -> Fraction:
    """p_shield: what is left of the total risk after the chance of misleading data. Both are read as the decimals they print as."""
    if not 0 < delta_cov <= p_total < 1:
        raise InputError(f"need 0 < delta_cov ≤ p_total < 1, but delta_cov is {delta_cov} and p_total is {p_total}")
    return Fraction(str(p_total)) - Fraction(str(delta_cov))


@dataclass(frozen=True, eq=False)
class Bracket:
    """A bracket on each state's risk, and the verdict.

    `upper` is None if the sweeps did not settle. `reset_values` holds the exact t(s), and is None unless the check passed.
    """

    sets: Sets
    limit: Fraction
    lower: Climb
    upper: Climb | None = None
    reset_values: Mapping[int, Fraction] | None = None

    @cached_property
    def demand(self) -> Fraction | None:
        """The reset demand D."""
        if self.reset_values is None:
            return None
        shares = self.sets.system.reset
        return sum((shares[state] * value for state, value in self.reset_values.items() if value), Fraction())

    @property
    def feasible(self) -> bool:
        return self.demand is not None and self.demand <= self.limit

    @property
    def budgets(self) -> dict[int, Fraction]:
        """If feasible, the risk that a shielded episode may take from each reset state. Their mean is at most the limit."""
        spare = self.limit - (self.demand or 0)
        return {state: min(Fraction(1), value + spare) for state, value in (self.reset_values or {}).items()}

    @property
    def status(self) -> str:
        if self.demand is None:
            return "check failed" if self.upper else "not converged"
        return "feasible" if self.feasible else "infeasible"

    def figures(self) -> dict[str, Any]:
        """The verdict and its numbers, as plain data. What an unsettled solve does not give is None."""
        system, upper = self.sets.system, self.upper
        return {
            "reset_demand": None if self.demand is None else float(self.demand),
            "feasible": self.feasible,
            "status": self.status,
            "p_shield": float(self.limit),
            "beta_bar": risk_at_reset(system, upper.values) if upper else None,
            "beta_lower": risk_at_reset(system, self.lower.values),
            "gap": int((upper.values - self.lower.values).max()) / ONE if upper else None,
            "sweeps": self.lower.sweeps + (upper.sweeps if upper else 0),
        }


def certify(sets: Sets, limit: Fraction, max_sweeps: int = MAX_SWEEPS, quick: bool = False) -> Bracket:
    """Bracket the least fixed point and check its upper end exactly. `quick` stops once the lower end rules out `limit`."""
    lower = climb(sets, up=False, max_sweeps=max_sweeps, give_up=float(limit) if quick else 1.0)
    upper = climb(sets, up=True, start=lower.values, max_sweeps=max_sweeps) if lower.settled else lower
    if not upper.settled:
        return Bracket(sets, limit, lower)
    return Bracket(sets, limit, lower, upper, exact.check(sets, upper.values, upper.witness, ONE))
