"""Why a promise was refused, and what would help."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from floorcert.certificate import checks
from floorcert.certificate.evidence import Evidence, Growth
from floorcert.certificate.promise import COVARIATE_SHIFT, Promise
from floorcert.certificate.result import Reason
from floorcert.certificate.rows import Rows, Sorted
from floorcert.certificate.text import percent, stated
from floorcert.certificate.units import Units
from floorcert.counts import labelled, sequence

# Factors by which data might grow: 9% apart, as far as a thousandfold, and never past LARGEST_SIZE.
FACTORS = (2 ** (np.arange(1, 81) / 8)).tolist()
LARGEST_SIZE = 10**9
NOTABLE_SHARE = 0.01
AFRESH = "Certifying again, with more rows or fresh ones, adds another delta to the chance of a wrong certificate."
MAY_HELP = "More labels may help too"
ANOTHER_PROMISE = (
    "Trying another promise adds another delta to the chance of a wrong certificate. To spend only one next time, leave out "
    "`alpha` or `beta`, and the best that holds is found."
)


class Verdict(NamedTuple):
    reason: Reason
    explanation: str
    advice: tuple[str, ...] = ()

    @property
    def labels_help(self) -> bool:
        if self.reason == Reason.FRONTIER_BELOW_FLOOR:
            return any(MAY_HELP in item for item in self.advice)
        return self.reason not in (Reason.CERTIFIED, Reason.LABELS_NOT_RANDOM)


def roughly(size: float) -> str:
    return f"{float(f'{size:.2g}'):,.0f}"


def noise(promise: Promise, accepted_labels: float) -> float:
    """Two standard errors of an estimated risk near α."""
    return min(2 * math.sqrt(promise.alpha * (1 - promise.alpha) / max(accepted_labels, 1)), 1)


def frontier(evidence: Evidence, promise: Promise) -> float:
    """The largest estimated coverage at which the estimated risk, with the drift, is at most α."""
    return float(evidence.coverage[evidence.risk <= promise.alpha - promise.drift].max(initial=0))


def most_hopeful(evidence: Evidence) -> int:
    """The first policy whose estimated coverage reaches β, or else the last.

    If its risk looks too high, or no floor is given, it is the wider one whose risk is most clearly low enough, if one is.
    """
    first = min(int(np.searchsorted(evidence.coverage, evidence.promise.beta)), len(evidence.thresholds) - 1)
    margin = np.nan_to_num((evidence.limit - evidence.risk) * np.sqrt(evidence.coverage), nan=-1)[first:]
    if evidence.promise.sought == "beta" or margin[0] <= 0 < margin.max():
        return first + int(margin.argmax())
    return first


def direction_hint(rows: Sorted, lower_is_better: bool) -> tuple[str, ...]:
    if not (losses := checks.wrong_way(rows)):
        return ()
    change = (
        "drop `lower_is_better`"
        if lower_is_better
        else "if low scores are the confident ones, use `lower_is_better=True`"
    )
    return (
        f"The scores seem to run the wrong way: the rows accepted first have a mean loss of {percent(losses[0])}, and the "
        f"others {percent(losses[1])}. Either {change}, or, if 1 means correct, give `1 - correct` as the loss.",
    )


def spot_check(promise: Promise, target: Rows, lower_is_better: bool, after: bool) -> str:
    """The way on that keeps within δ. Its second line is the call."""
    words = "Start a spot check, which picks the rows to label and stops as soon as the promise is settled:"
    if after:
        pool = "Add rows without labels to the target, and go" if target.labels > len(target) / 2 else "Go"
        words = (
            f"{pool} on with a spot check. It uses any target labels that you have, and keeps the confidence in all:"
        )
    arguments = [
        "scores=target_scores",
        "label=label",
        f"alpha={promise.alpha!r}",
        f"beta={promise.beta!r}",
        f"delta={promise.delta!r}",
    ]
    arguments += ["lower_is_better=True"] * lower_is_better + ["after_certify=target_losses"] * after
    return f"{words}\nfloorcert.spot_check({', '.join(arguments)})"


def _labels_for(risk: float, promise: Promise) -> float:
    """The target labels at which a sample with this risk at the floor passes, or infinity."""
    sizes = np.unique(np.geomspace(1, LARGEST_SIZE, 500).round())
    accepted, level = np.round(sizes * promise.beta), sequence.split(promise.delta, 1, 1).risk
    passing = labelled.p_values(accepted, np.round(accepted * risk), np.zeros(len(sizes), bool), promise.alpha) <= level
    return sizes[np.logical_and.accumulate(passing[::-1])[::-1]].min(initial=np.inf)


def no_evidence(promise: Promise, source: Rows | None, target: Rows) -> Verdict:
    if promise.assume:
        return Verdict(Reason.NO_EVIDENCE, "The source has no row of this segment.", ("Label some of its rows.",))
    explanation = "No target row is labelled, and nothing is assumed, so nothing bears on the target's risk."
    if promise.sought:
        return Verdict(Reason.NO_EVIDENCE, explanation, ("Label a uniformly random sample of the target.",))
    risk, basis = promise.alpha / 2, "half of alpha"
    if source:
        floor = target.sorted.scores[[int((1 - promise.beta) * len(target))]]
        _, [labels], [losses], _ = source.sorted.beyond(floor)
        if losses < 0.95 * promise.alpha * labels:
            risk, basis = losses / labels, "as in the source"
    have = "" if source else "give labelled source rows with `source_scores`, and "
    return Verdict(
        Reason.NO_EVIDENCE,
        explanation,
        (
            f"Or label a uniformly random sample of the target at once. If the risk at the floor is {percent(risk)} "
            f"({basis}), about "
            f"{roughly(_labels_for(risk, promise))} labels give an even chance of a certificate.",
            f"Or {have}add `assume={COVARIATE_SHIFT!r}`, if you can vouch that target rows are no more often wrong than "
            "source rows in the same band of scores. Real shifts often break that, and the certificate is then void.",
        ),
    )


LABELS_NOT_RANDOM = Verdict(
    Reason.LABELS_NOT_RANDOM,
    "The labelled target rows score differently from the others, so they are not a uniformly random sample.",
    (
        "Label a uniformly random sample of all rows, or of all from some score up, and leave out labels that were "
        "gathered in any other way.",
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
        ("Drop `assume`: a certificate here must rest on labelled target rows alone.",),
    )


def _least_factor(evidence: Evidence, growth: Callable[[float], Growth]) -> float | None:
    factors = [factor for factor in FACTORS if factor * max(evidence.labels, evidence.rows) <= LARGEST_SIZE]
    if not factors or not evidence.certified(evidence.limit, growth(factors[-1])).any():
        return None
    return factors[
        bisect_left(factors, True, key=lambda factor: bool(evidence.certified(evidence.limit, growth(factor)).any()))
    ]


def _more_data(evidence: Evidence, rows_first: bool) -> str:
    """The growth at which the observed rates would certify."""
    if isinstance(evidence, Units):
        return (
            f"The labels come from {evidence.labelled_units:,} units, and more rows from the same units add little. Sample "
            "more units afresh, with as even a number of labels in each as a random sample gives."
        )
    kind = "source labels" if evidence.promise.assume else "target labels"
    ways = []
    if factor := _least_factor(evidence, lambda factor: Growth(labels=factor)):
        ways.append(f"{roughly(factor * evidence.labels)} {kind}")
    if factor := _least_factor(evidence, lambda factor: Growth(rows=factor)):
        ways.insert(0 if rows_first else 1, f"{roughly(factor * evidence.rows)} target rows, which need no labels")
    if not ways and (factor := _least_factor(evidence, lambda factor: Growth(factor, factor))):
        ways.append(f"{roughly(factor * evidence.labels)} {kind} with {roughly(factor * evidence.rows)} target rows")
    if not ways:
        return "At the observed rates, no practical amount of data would do. " + ANOTHER_PROMISE
    needs = f"At the observed rates, an even chance in one look would have taken about {', or about '.join(ways)}."
    return f"{needs} {evidence.next_step}{AFRESH}"


def _out_of_reach(evidence: Evidence) -> Verdict | None:
    """The cause, if no threshold on offer is wide enough."""
    widest, beta = evidence.coverage[-1], stated(evidence.promise.beta)
    if evidence.lattice and widest < evidence.promise.beta:
        return Verdict(
            Reason.FRONTIER_BELOW_FLOOR,
            f"The widest threshold on offer accepts {percent(widest)} of the target, below the floor of {beta}.",
            ("Offer wider thresholds, or label source rows that reach as far as the target's scores.", ANOTHER_PROMISE),
        )
    needed = sequence.rare_count(evidence.rows, evidence.promise.beta, evidence.promise.delta / 100)
    if not evidence.lattice and evidence.accepted[-1] < min(needed, evidence.rows) and evidence.promise.beta:
        return Verdict(
            Reason.RISK_STARVED,
            f"No threshold is certified below the lowest score that has a label, and that accepts {percent(widest)} of the "
            f"target, which is too little for a floor of {beta}.",
            ("Label a fresh random sample that reaches further down the scores.",),
        )
    return None


def shortfall(evidence: Evidence) -> Verdict:
    """The cause when no threshold is certified."""
    if verdict := _out_of_reach(evidence):
        return verdict
    promise, policy = evidence.promise, most_hopeful(evidence)
    coverage, risk = evidence.coverage[policy], evidence.risk[policy]
    floor = f"the floor of {stated(promise.beta)}" if promise.beta else "any floor"
    limit = "any alpha" if promise.sought == "alpha" else f"alpha ({stated(promise.alpha)})"
    limit += f" less the drift ({promise.drift:g})" if promise.drift else ""
    unmatched: tuple[str, ...] = ()
    if (share := evidence.unmatched(policy)) >= NOTABLE_SHARE:
        unmatched = (
            f"Label source rows that are like the target. At {percent(coverage)} coverage, {percent(share)} of accepted "
            "target rows have a score or group unlike any source row's, and each of them counts as a loss.",
        )
    if np.isnan(risk):
        return Verdict(
            Reason.RISK_STARVED, f"No label bears on the rows above {floor}.", unmatched or ("Label more rows.",)
        )
    estimate = f"At {percent(coverage)} coverage the estimated risk is {percent(risk)}"
    if promise.sought == "alpha":
        starved = evidence.accepted[-1] < evidence.runs(evidence.labels, evidence.rows)[0].reach
        explanation = f"{estimate}, but these rows cannot show " + (
            f"that any threshold covers {floor}." if starved else "a bound on it."
        )
        advice = "Draw a larger sample of target rows" + (", which need no labels." if starved else " and of labels.")
        return Verdict(Reason.FLOOR_STARVED if starved else Reason.RISK_STARVED, explanation, (*unmatched, advice))
    if risk > evidence.limit:
        reach = frontier(evidence, promise)
        lower = f"lower beta to well under {percent(reach)}, " if reach else ""
        advice = f"Improve the model or its score, {lower}or raise alpha to well over {percent(risk + promise.drift)}."
        if risk - (margin := noise(promise, evidence.labels * coverage)) < evidence.limit:
            advice += f" {MAY_HELP}, since these fix the risk only to within about {percent(margin)}."
        explanation = f"The estimated frontier is {percent(reach)} coverage, below {floor}. {estimate}, above {limit}."
        return Verdict(Reason.FRONTIER_BELOW_FLOOR, explanation, (advice, *unmatched, ANOTHER_PROMISE))
    if evidence.safe()[policy] and policy == np.searchsorted(evidence.coverage, promise.beta):
        explanation = (
            f"{estimate}, and passes its test. But {evidence.rows:,} target rows cannot show that any threshold that "
            f"passes covers {floor}."
        )
        return Verdict(Reason.FLOOR_STARVED, explanation, (_more_data(evidence, rows_first=True), *unmatched))
    data = f"{evidence.labels:,} labels and {evidence.rows:,} target rows"
    explanation = f"{estimate}, but {data} cannot show that it is below {limit}."
    return Verdict(Reason.RISK_STARVED, explanation, (*unmatched, _more_data(evidence, rows_first=False)))
