"""Why a promise was refused, and what would help."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from floorcert.certificate import checks
from floorcert.certificate.evidence import Evidence, Growth
from floorcert.certificate.promise import COVARIATE_SHIFT, Promise
from floorcert.certificate.result import Reason, percent, stated
from floorcert.certificate.rows import Rows, Sorted
from floorcert.counts import labelled, sequence

# Factors by which data might grow: 9% apart, as far as a thousandfold, and never past LARGEST_SIZE.
FACTORS = (2 ** (np.arange(1, 81) / 8)).tolist()
LARGEST_SIZE = 10**9
NOTABLE_SHARE = 0.01
AFRESH = "Fix the new size before you look: adding data until it certifies voids the confidence."


class Verdict(NamedTuple):
    reason: Reason
    explanation: str
    advice: tuple[str, ...] = ()


def roughly(size: float) -> str:
    return f"{float(f'{size:.2g}'):,.0f}"


def noise(promise: Promise, accepted_labels: float) -> float:
    """Two standard errors of an estimated risk near α."""
    return min(2 * math.sqrt(promise.alpha * (1 - promise.alpha) / max(accepted_labels, 1)), 1)


def frontier(evidence: Evidence) -> float:
    """The largest estimated coverage at which the estimated risk, with the drift, is at most α."""
    return float(evidence.coverage[evidence.risk <= evidence.promise.alpha - evidence.promise.drift].max(initial=0))


def at_floor(evidence: Evidence) -> int:
    """The first policy whose estimated coverage reaches β, or else the last."""
    return min(int(np.searchsorted(evidence.coverage, evidence.promise.beta)), len(evidence.thresholds) - 1)


def direction_hint(rows: Sorted, lower_is_better: bool) -> tuple[str, ...]:
    if not (losses := checks.wrong_way(rows)):
        return ()
    change = (
        "drop --lower-is-better" if lower_is_better else "if low scores are the confident ones, use --lower-is-better"
    )
    return (
        f"The scores seem to run the wrong way: the rows accepted first have a mean loss of {percent(losses[0])}, and the "
        f"others {percent(losses[1])}. Either {change}, or, if 1 means correct, name that column with --correct-column.",
    )


def _labels_for(risk: float, promise: Promise) -> float:
    """The target labels at which a sample with this risk at the floor passes, or infinity."""
    sizes = np.unique(np.geomspace(1, LARGEST_SIZE, 500).round())
    accepted, level = np.round(sizes * promise.beta), sequence.split(promise.delta, 1, 1).risk
    passing = labelled.safe(accepted, np.round(accepted * risk), np.zeros(len(sizes), bool), promise.alpha, level)
    return sizes[np.logical_and.accumulate(passing[::-1])[::-1]].min(initial=np.inf)


def no_evidence(promise: Promise, source: Rows | None, target: Rows) -> Verdict:
    risk, basis = promise.alpha / 2, "half of alpha"
    if source:
        floor = target.sorted.scores[[int((1 - promise.beta) * len(target))]]
        _, [labels], [losses], _ = source.sorted.beyond(floor)
        if losses < 0.95 * promise.alpha * labels:
            risk, basis = losses / labels, "as in the source"
    have = "" if source else "give labelled source rows with --source, and "
    return Verdict(
        Reason.NO_EVIDENCE,
        "No target row is labelled, and nothing is assumed, so nothing bears on the target's risk.",
        (
            f"Label a uniformly random sample of the target. If the risk at the floor is {percent(risk)} ({basis}), about "
            f"{roughly(_labels_for(risk, promise))} labels give an even chance of a certificate. {Evidence.next_step}",
            f"Or {have}add --assume {COVARIATE_SHIFT}, if you can vouch that target rows are no more often wrong than "
            "source rows with the same score. Real shifts often break that, and the certificate is then void.",
        ),
    )


LABELS_NOT_RANDOM = Verdict(
    Reason.LABELS_NOT_RANDOM,
    "The labelled target rows score differently from the others, so they are not a uniformly random sample.",
    (
        "Label a uniformly random sample, and leave out labels that were gathered in any other way.",
        "If rows were sampled uniformly, but only from some score on, name thresholds in that part with --thresholds.",
    ),
)


def contradiction(evidence: Evidence, target: Sorted, policy: int) -> Verdict:
    _, [labels], [losses], _ = target.beyond(evidence.thresholds[[policy]])
    expected = (
        "" if np.isnan(evidence.risk[policy]) else f", where the source predicts {percent(evidence.risk[policy])}"
    )
    return Verdict(
        Reason.ASSUMPTION_CONTRADICTED,
        f"The target's labels contradict the assumption. At {percent(evidence.coverage[policy])} coverage, the "
        f"{labels:,.0f} accepted rows with labels have a mean loss of {percent(losses / max(labels, 1))}{expected}.",
        ("Drop --assume, so that the certificate rests on a uniformly random sample of labelled target rows.",),
    )


def _least_factor(evidence: Evidence, growth: Callable[[float], Growth]) -> float | None:
    factors = [factor for factor in FACTORS if factor * max(evidence.labels, evidence.rows) <= LARGEST_SIZE]
    if not factors or not evidence.certified(growth(factors[-1])).any():
        return None
    return factors[bisect_left(factors, True, key=lambda factor: bool(evidence.certified(growth(factor)).any()))]


def _more_data(evidence: Evidence, rows_first: bool) -> str:
    """The growth at which the observed rates would certify."""
    kind = "source labels" if evidence.promise.assume else "target labels"
    ways = []
    if factor := _least_factor(evidence, lambda factor: Growth(labels=factor)):
        ways.append(f"{roughly(factor * evidence.labels)} {kind}")
    if factor := _least_factor(evidence, lambda factor: Growth(rows=factor)):
        ways.insert(0 if rows_first else 1, f"{roughly(factor * evidence.rows)} target rows, which need no labels")
    if not ways and (factor := _least_factor(evidence, lambda factor: Growth(factor, factor))):
        ways.append(f"{roughly(factor * evidence.labels)} {kind} with {roughly(factor * evidence.rows)} target rows")
    if not ways:
        return "At the observed rates, no practical amount of data would do. Lower beta or raise alpha."
    needs = f"At the observed rates, an even chance of a certificate needs about {', or about '.join(ways)}."
    return f"{needs} {evidence.next_step} {AFRESH}"


def shortfall(evidence: Evidence) -> Verdict:
    """The cause when no threshold is certified."""
    promise, policy, reach = evidence.promise, at_floor(evidence), frontier(evidence)
    coverage, risk, beta = evidence.coverage[policy], evidence.risk[policy], stated(promise.beta)
    limit = f"alpha ({stated(promise.alpha)})" + (f" less the drift ({promise.drift:g})" if promise.drift else "")
    unmatched: tuple[str, ...] = ()
    if (share := evidence.unmatched(policy)) >= NOTABLE_SHARE:
        unmatched = (
            f"Label source rows that are like the target. At the floor, {percent(share)} of accepted target rows have a "
            "score or group unlike any source row's, and each of them counts as a loss.",
        )
    if coverage < promise.beta:
        explanation = (
            f"The widest threshold on offer accepts {percent(coverage)} of the target, below the floor of {beta}."
        )
        advice = "Offer wider thresholds, or label source rows that reach as far as the target's scores, or lower beta."
        return Verdict(Reason.FRONTIER_BELOW_FLOOR, explanation, (advice,))
    if np.isnan(risk):
        explanation = f"No label bears on the rows that a floor of {beta} would accept."
        return Verdict(Reason.RISK_STARVED, explanation, unmatched or ("Label more rows.",))
    estimate = f"At {percent(coverage)} coverage the estimated risk is {percent(risk)}"
    if reach < promise.beta:
        lower = f"lower beta to well under {percent(reach)}, " if reach else ""
        advice = f"Improve the model or its score, {lower}or raise alpha to well over {percent(risk + promise.drift)}."
        margin = noise(promise, evidence.labels * coverage)
        if risk - margin < promise.alpha - promise.drift:
            advice += f" More labels may help too, since these fix the risk only to within about {percent(margin)}."
        explanation = f"The estimated frontier is {percent(reach)} coverage, below the floor of {beta}. {estimate}, above {limit}."
        return Verdict(Reason.FRONTIER_BELOW_FLOOR, explanation, (advice, *unmatched))
    if evidence.safe()[policy]:
        explanation = (
            f"{estimate}, and passes its test. But {evidence.rows:,} target rows cannot show that any threshold that "
            f"passes covers {beta}."
        )
        return Verdict(Reason.FLOOR_STARVED, explanation, (_more_data(evidence, rows_first=True), *unmatched))
    data = f"{evidence.labels:,} labels and {evidence.rows:,} target rows"
    explanation = f"{estimate}, but {data} cannot show that it is below {limit}."
    return Verdict(Reason.RISK_STARVED, explanation, (*unmatched, _more_data(evidence, rows_first=False)))
