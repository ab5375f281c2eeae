"""From counts to a certificate with its shield, or to a refusal with the rows to sample next."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from floorcert._core.arrays import Ints
from floorcert.shield.certificate import Certificate, certify, shield_limit
from floorcert.shield.critical import Plan, plan
from floorcert.shield.runtime import FORMAT, shield_table
from floorcert.shield.sets import Evidence, Method
from floorcert.shield.solver import MAX_SWEEPS, risk_at_reset
from floorcert.shield.system import System

P_TOTAL = 0.2


def _guarantee(certificate: Certificate, method: Method, p_total: float) -> str:
    pooled = " and that all rows share the declared noise" if method.sets == "pooled" else ""
    return (
        f"Against any opponent, a shielded episode reaches an unsafe state with chance at most {float(certificate.limit):g}, "
        f"unless the log misleads, which has chance at most {method.delta_cov:g}: {p_total:g} in all. This assumes that "
        f"the legal transitions are complete{pooled}, and that the log is an unfiltered record of the same Markov system."
    )


def _shortfall(advice: Plan, limit: Fraction) -> str:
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


def _refusal(certificate: Certificate, evidence: Evidence) -> tuple[str, list[dict[str, Any]]]:
    system, limit = evidence.system, certificate.limit
    least = risk_at_reset(system, certificate.lower.values)
    if certificate.demand is not None:
        finding = f"The risk that the log leaves possible is {float(certificate.demand):.6g}, above the limit of {float(limit):g}."
    elif least > limit:
        finding = f"The risk that the log leaves possible is at least {least:.6g}, above the limit of {float(limit):g}."
    else:
        return f"No upper bound on the risk was established ({certificate.status}). Allow more sweeps.", []
    advice = plan(evidence, limit)
    rows = [
        system.row_names(row) | {"visits": int(evidence.visits[row]), "sample_next": batch, "sample_in_all": more}
        for row, batch, more in zip(advice.rows.tolist(), advice.batch.tolist(), advice.more.tolist(), strict=True)
    ]
    return f"{finding} {_shortfall(advice, limit)}", rows


def judge(
    system: System, counts: Ints, method: Method | None = None, p_total: float = P_TOTAL, max_sweeps: int = MAX_SWEEPS
) -> dict[str, Any]:
    """The verdict as plain data. If it is `certified`, `Shield(verdict["shield"])` enforces it."""
    method = method or Method()
    limit, evidence = shield_limit(p_total, method.delta_cov), Evidence(system, counts, method)
    certificate = certify(evidence.sets(), limit, max_sweeps)
    figures = certificate.figures()
    verdict = {"format": FORMAT, "certified": figures.pop("feasible"), "p_total": p_total} | asdict(method) | figures
    verdict |= {"states": len(system.unsafe), "rows": len(system.state), "transitions": int(counts.sum())}
    if certificate.feasible:
        reason = _guarantee(certificate, method, p_total)
        return verdict | {"reason": reason, "sample": [], "shield": shield_table(certificate)}
    reason, rows = _refusal(certificate, evidence)
    return verdict | {"reason": reason, "sample": rows, "shield": None}
