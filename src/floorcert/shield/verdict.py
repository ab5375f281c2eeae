"""From counts to a certificate with its shield, or to a refusal with the rows to sample next."""

from dataclasses import asdict
from fractions import Fraction
from typing import TypedDict, cast

import numpy as np

from floorcert._core.arrays import Ints
from floorcert._core.errors import InputError
from floorcert.shield.bracket import Bracket, certify, shield_limit
from floorcert.shield.critical import Advice, advise
from floorcert.shield.runtime import FORMAT, Table, shield_table
from floorcert.shield.sets import Method, Observations
from floorcert.shield.solver import MAX_SWEEPS, risk_at_reset
from floorcert.shield.system import System, owners

P_TOTAL = 0.2


class Sample(TypedDict):
    """A row to sample: how often it was seen, how often to try it before judging again, and its estimated need in all."""

    state: str
    action: str
    opponent_action: str
    visits: int
    sample_next: int
    sample_in_all: int


class Start(TypedDict):
    """A reset state, the most risk that the safest play takes from it, and the most that a shielded episode does."""

    state: str
    risk: float
    shielded_risk: float | None


class Verdict(TypedDict):
    """A certificate with its shield, or a refusal with the rows to sample next. It is what `floorcert shield --json` prints.

    Attributes
    ----------
    certified, status, reason
        The decision; "feasible", "infeasible", "not converged" or "check failed"; and the guarantee or the cause in words.
    shield
        What `Shield` takes, or None after a refusal.
    sample
        After a refusal, the rows to sample next.
    reset_demand
        The most risk that the safest play takes, as a mean over the reset states by their weights.
    worst_start
        The reset state from which that risk is highest. It and `reset_demand` are None if no bound was established.
    p_total, delta_cov, p_shield, sets, mode, union
        The settings. A shield is certified if `reset_demand` is at most `p_shield`, which is `p_total` − `delta_cov`.
    beta_lower, beta_bar, gap, sweeps
        The solver's lower and upper bounds on that mean, the widest gap between them at any state, and its sweeps.
    states, rows, transitions
        The size of the system, and of the log.
    """

    format: str
    certified: bool
    p_total: float
    sets: str
    delta_cov: float
    mode: str
    union: str
    reset_demand: float | None
    status: str
    p_shield: float
    beta_bar: float | None
    beta_lower: float
    gap: float | None
    sweeps: int
    states: int
    rows: int
    transitions: int
    worst_start: Start | None
    reason: str
    sample: list[Sample]
    shield: Table | None


def _worst_start(bracket: Bracket) -> Start | None:
    if not (values := bracket.reset_values):
        return None
    state = max(values, key=values.__getitem__)
    shielded = float(bracket.budgets[state]) if bracket.feasible else None
    return Start(state=bracket.sets.system.names.states[state], risk=float(values[state]), shielded_risk=shielded)


def _guarantee(bracket: Bracket, method: Method, p_total: float, worst: Start | None) -> str:
    pooled = " and that all rows share the declared noise" if method.sets == "pooled" else ""
    starts, mean = len(bracket.sets.system.reset), ""
    if worst and starts > 1:
        mean = (
            f"That is a mean over the {starts:,} reset states by their weights, and does not hold for each: from the worst "
            f"start, {worst['state']!r}, the chance may be {worst['shielded_risk']:.6g}. "
        )
    return (
        f"Against any opponent, a shielded episode reaches an unsafe state with chance at most {float(bracket.limit):g}, "
        f"unless the log misleads, which has chance at most {method.delta_cov:g}: {p_total:g} in all. {mean}This assumes that "
        f"the legal transitions are complete{pooled}, and that the log is an unfiltered record of the same Markov system."
    )


def _untried(bracket: Bracket, counts: Ints) -> str:
    """A misspelt action makes one that has only some of the real one's successors, and that no log has."""
    system = bracket.sets.system
    if bracket.upper is None:
        return ""
    tried = np.add.reduceat(system.per_row(counts), system.choice_starts[:-1]) > 0
    choosing = (np.diff(system.state_starts) > 1)[system.state]
    rows = system.reachable_rows(bracket.upper.witness) & choosing & ~tried[owners(system.choice_starts)]
    if not rows.any():
        return ""
    names = system.row_names(int(rows.argmax()))
    return (
        f" The safest play takes actions that the log never shows, such as {names['action']!r} in {names['state']!r}: check "
        "their spelling and their successors in the legal transitions."
    )


def _shortfall(advice: Advice, limit: Fraction) -> str:
    if not len(advice.rows):
        return "No reachable row is uncertain, so more data cannot help."
    if advice.enough:
        return (
            f"About {advice.more.sum():,} more samples of the rows listed should certify it, if the frequencies hold."
        )
    return (
        f"If the frequencies seen so far hold, no amount of data brings the risk clearly below {float(limit):g}. "
        "The least visited rows are listed, as theirs are the likeliest to move."
    )


def _refusal(bracket: Bracket, observed: Observations) -> tuple[str, list[Sample]]:
    system, limit = observed.system, bracket.limit
    least = risk_at_reset(system, bracket.lower.values)
    if bracket.demand is not None:
        finding = f"The risk that the log leaves possible is {float(bracket.demand):.6g}, above the limit of {float(limit):g}."
    elif least > limit:
        finding = f"The risk that the log leaves possible is at least {least:.6g}, above the limit of {float(limit):g}."
    else:
        return f"No upper bound on the risk was established ({bracket.status}). Allow more sweeps.", []
    advice = advise(observed, limit)
    rows = [
        system.row_names(row) | {"visits": int(observed.visits[row]), "sample_next": batch, "sample_in_all": more}
        for row, batch, more in zip(advice.rows.tolist(), advice.batch.tolist(), advice.more.tolist(), strict=True)
    ]
    return f"{finding} {_shortfall(advice, limit)}", cast(list[Sample], rows)


def judge(
    system: System, counts: Ints, method: Method | None = None, p_total: float = P_TOTAL, max_sweeps: int = MAX_SWEEPS
) -> Verdict:
    """Certify a shield from a log's counts, or refuse and say which rows to sample next.

    Parameters
    ----------
    system : System
        From `read_system`.
    counts : numpy.ndarray
        From `read_counts`.
    method : Method, optional
        The confidence sets, and the chance `delta_cov` that they may fail.
    p_total : float
        The most risk to allow in an episode, with `delta_cov` included.
    max_sweeps : int
        A bound that has not settled after so many sweeps certifies nothing.

    Returns
    -------
    Verdict
        If it is `certified`, `Shield(verdict["shield"])` enforces it.
    """
    method, counts = method or Method(), np.asarray(counts)
    if max_sweeps < 1:
        raise InputError(f"max_sweeps must be at least 1, not {max_sweeps}")
    limit, observed = shield_limit(p_total, method.delta_cov), Observations(system, counts, method)
    bracket = certify(observed.sets(), limit, max_sweeps)
    figures, worst = bracket.figures(), _worst_start(bracket)
    verdict = {"format": FORMAT, "certified": figures.pop("feasible"), "p_total": p_total} | asdict(method) | figures
    verdict |= {"states": len(system.unsafe), "rows": len(system.state), "transitions": int(counts.sum())}
    reason, rows = (
        (_guarantee(bracket, method, p_total, worst) + _untried(bracket, counts), [])
        if bracket.feasible
        else _refusal(bracket, observed)
    )
    shield = shield_table(bracket) if bracket.feasible else None
    return cast(Verdict, verdict | {"worst_start": worst, "reason": reason, "sample": rows, "shield": shield})
