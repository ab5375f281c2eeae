"""The answer to one promise on one set of rows."""

import math

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.errors import InputError
from floorcert.certificate import cells, checks, paper, refusals
from floorcert.certificate.evidence import Evidence
from floorcert.certificate.options import PAPER_METHODS, Options
from floorcert.certificate.promise import RESERVE, Promise
from floorcert.certificate.refusals import Verdict
from floorcert.certificate.result import HIGH, LOW, Certificate, Estimate, Policy, Reason, guarantee
from floorcert.certificate.rows import Rows, digest
from floorcert.certificate.source_labels import SourceLabels
from floorcert.certificate.target_labels import TargetLabels
from floorcert.certificate.units import Units
from floorcert.counts import sequence

# A range of target scores can hold millions of thresholds, and a result lists this many of them, evenly spread.
LISTED = 50
CURVE = 100
# Drift tolerances are multiples of α over this.
DRIFT_STEPS = 100


def _spent(promise: Promise, options: Options, among: int) -> tuple[Promise, float]:
    """The promise with the δ that the tests may spend, and the δ that is kept back."""
    can_go_on = among == 1 and not promise.sought and options.method not in ("target-units", *PAPER_METHODS)
    reserve = RESERVE * promise.delta * can_go_on
    return promise.changed(delta=promise.delta / among - reserve), reserve


def certified_thresholds(promise: Promise, options: Options, source: Rows | None, target: Rows) -> Floats:
    """The thresholds that `answer` would list, without the advice and estimates that take most of its time."""
    if evidence := _evidence(_spent(promise, options, 1)[0], options, source, target):
        found, certified = _settle(evidence)
        if certified.any() and not _objection(evidence, found, certified, target):
            return _listed(evidence, options, certified, target)[1]
    return np.empty(0)


def answer(promise: Promise, options: Options, source: Rows | None, target: Rows, among: int = 1) -> Certificate:
    """It spends a share of δ, so that it holds together with the others that it is one `among`."""
    spent, reserve = _spent(promise, options, among)
    evidence = _evidence(spent, options, source, target)
    verdict, promise, listed = (
        _judge(evidence, promise, options, target)
        if evidence
        else (refusals.no_evidence(promise, source, target), promise, ())
    )
    chosen = listed[0 if options.prefer == "safety" else -1] if listed else None
    labelled = source if source and (promise.assume or not target.labels) else target
    advice = refusals.direction_hint(labelled.sorted, options.sign < 0) + verdict.advice
    if reserve and verdict.labels_help:
        advice = (refusals.spot_check(promise, target, options.sign < 0, after=bool(evidence)), *advice)
    if source and evidence and not promise.assume:
        advice += ("The source was not used: without `assume`, only the target's labels are evidence.",)
    return Certificate(
        certified=chosen is not None,
        threshold=chosen.threshold if chosen else None,
        accept=HIGH if options.sign > 0 else LOW,
        reason=verdict.reason.value,
        explanation=verdict.explanation,
        advice=advice,
        assumption=_assumption(promise, options, target.groups is not None),
        assume=promise.assume,
        drift=promise.drift,
        drift_tolerance=chosen.drift_tolerance if chosen else None,
        alpha=None if promise.sought == "alpha" else promise.alpha,
        beta=None if promise.sought == "beta" else promise.beta,
        delta=promise.delta,
        method=options.method,
        prefer=options.prefer,
        range=listed,
        frontier=refusals.frontier(evidence, promise) if evidence and promise.sought != "alpha" else None,
        curve=_curve(evidence, options.sign) if evidence else (),
        source_rows=len(source) if source else 0,
        target_rows=len(target),
        target_labels=target.labels,
        groups=target.group_count,
        weight_bound=options.weight_bound,
        cells=options.cells,
        seed=options.seed,
        digest=digest(source, target),
        sought=spent.sought,
        units=None if target.units is None else len(np.unique(target.units)),
        reserve=promise.delta if reserve and not evidence else reserve,
    )


def _evidence(promise: Promise, options: Options, source: Rows | None, target: Rows) -> Evidence | None:
    if not promise.assume:
        kind = TargetLabels if target.units is None else Units
        return kind(promise, target, options.given) if target.labels else None
    if not source:
        return None
    if options.weight_bound is None or options.seed is None:
        return SourceLabels(promise, source, target, options.given)
    given = None if options.given is None else cells.offered(options.given)
    if options.cells:
        return paper.BPrime(promise, source, target, given, options.weight_bound, options.cells, options.seed)
    if source.groups is not None:
        raise InputError("`method='oracle'` takes no groups: its weights already account for them")
    return paper.Oracle(promise, source, target, given, options.weight_bound, options.seed)


def _judge(
    evidence: Evidence, promise: Promise, options: Options, target: Rows
) -> tuple[Verdict, Promise, tuple[Policy, ...]]:
    found, certified = _settle(evidence)
    if objection := _objection(evidence, found, certified, target):
        return objection, promise, ()
    if not certified.any():
        return refusals.shortfall(evidence), promise, ()
    promise = promise.changed(alpha=found.alpha, beta=found.beta)
    explanation = guarantee(promise.alpha, promise.beta, promise.delta, bool(promise.assume))
    return Verdict(Reason.CERTIFIED, explanation), promise, _range(evidence, promise, options, certified, target)


def _settle(evidence: Evidence) -> tuple[Promise, Bools]:
    """The promise with what was sought filled in, and the thresholds that are certified to keep it."""
    promise, nothing = evidence.promise, np.zeros(len(evidence.thresholds), bool)
    if promise.sought == "alpha":
        policy = int(np.searchsorted(evidence.accepted, evidence.runs(evidence.labels, evidence.rows)[0].reach))
        alpha = evidence.least_alpha(policy) if policy < len(nothing) else None
        return (promise.changed(alpha=alpha), np.arange(len(nothing)) == policy) if alpha else (promise, nothing)
    certified = evidence.certified(evidence.limit)
    if promise.sought == "beta":
        widest = evidence.accepted[certified].max(initial=0)
        shown = sequence.shown_floor(widest, promise.delta, evidence.window(evidence.rows))
        return (
            (promise.changed(beta=shown[0]), certified & (evidence.accepted >= shown[1]))
            if shown
            else (promise, nothing)
        )
    return promise, certified


def _objection(evidence: Evidence, promise: Promise, certified: Bools, target: Rows) -> Verdict | None:
    """A sign that the rows are not what the method takes them for."""
    if not evidence.looks_random():
        return refusals.LABELS_NOT_RANDOM
    if promise.assume and target.labels:
        tested = certified if certified.any() else np.arange(len(certified)) == refusals.most_hopeful(evidence)
        ends = np.flatnonzero(tested)[[0, -1]]
        broken = certified.any() and checks.labels_break(promise, target.sorted, evidence.thresholds[ends])
        if broken or evidence.contradicted(tested):
            return refusals.contradiction(evidence, target.sorted, ends[-1])
    return None


def _assumption(promise: Promise, options: Options, grouped: bool) -> str:
    if options.method == "target-units":
        return (
            "none about the shift. The units are independent, the labelled rows are a random sample of rows or of units, "
            "and traffic comes in units of the sizes seen here."
        )
    if not promise.assume:
        return "none about the shift. The target rows are independent draws, and the labelled ones a random sample of them."
    cell, bound = "score band and group" if grouped else "score band", options.weight_bound
    excess = f" by more than {promise.drift:g}" if promise.drift else ""
    claim = {
        "stratified": f"In each accepted {cell}, the target's mean loss does not exceed the source's{excess}.",
        "bprime": f"The target reweights the source by a factor that is constant in each {cell}, and at most {bound}.",
        "oracle": f"The weights are the true ratio of target density to source density, and at most {bound}.",
    }[options.method]
    if options.method != "stratified":
        claim += f" Given its features, a row's mean loss does not rise{excess}."
    return f"covariate shift. {claim} Unlabelled rows cannot show whether this is so."


def _spread(evidence: Evidence, policies: Ints, count: int) -> Ints:
    """At most `count` of the policies, evenly spread in coverage, with the first and the last."""
    if len(policies) <= count:
        return policies
    accepted = evidence.accepted[policies]
    places = np.searchsorted(accepted, np.linspace(accepted[0], accepted[-1], count)[:-1])
    return policies[np.unique(np.append(places, len(policies) - 1))]


def _estimates(thresholds: Floats, coverage: Floats, risk: Floats) -> list[tuple[float, float, float | None]]:
    risks = [None if math.isnan(value) else value for value in risk.tolist()]
    return list(zip((thresholds + 0.0).tolist(), coverage.tolist(), risks, strict=True))


def _curve(evidence: Evidence, sign: int) -> tuple[Estimate, ...]:
    policies = _spread(evidence, np.arange(len(evidence.thresholds)), CURVE)
    columns = sign * evidence.thresholds[policies], evidence.coverage[policies], evidence.risk[policies]
    return tuple(Estimate(*values) for values in _estimates(*columns))


def _drift_tolerances(evidence: Evidence, promise: Promise, policies: Ints) -> list[float]:
    tolerance, holding = np.full(len(policies), promise.drift), np.ones(len(policies), bool)
    for step in range(1, DRIFT_STEPS):
        if (larger := float(f"{promise.alpha * step / DRIFT_STEPS:.12g}")) > promise.drift:
            holding &= evidence.certified(promise.alpha - larger)[policies]
            if not holding.any():
                break
            tolerance[holding] = larger
    return tolerance.tolist()


def _listed(
    evidence: Evidence, options: Options, certified: Bools, target: Rows
) -> tuple[Ints, Floats, Floats, Floats]:
    """The policies to list, and their thresholds with the estimated coverage and risk."""
    policies = np.flatnonzero(certified)
    if not evidence.lattice:  # every value between the ends must be certified, so only one unbroken stretch is listed
        stretches = np.split(policies, np.flatnonzero(np.diff(policies) > 1) + 1)
        policies = _spread(evidence, stretches[0 if options.prefer == "safety" else -1], LISTED)
    thresholds, coverage, risk = evidence.printed(policies)
    if options.given is not None:  # a given threshold stays as it is, unless a row is so near that precision matters
        given = options.given[policies]
        thresholds = np.where(
            target.sorted.beyond(given, "right").rows == evidence.accepted[policies], given, thresholds
        )
    return policies, options.sign * thresholds, coverage, risk


def _range(
    evidence: Evidence, promise: Promise, options: Options, certified: Bools, target: Rows
) -> tuple[Policy, ...]:
    policies, thresholds, coverage, risk = _listed(evidence, options, certified, target)
    tolerances = _drift_tolerances(evidence, promise, policies) if promise.assume else [None] * len(thresholds)
    estimates = _estimates(thresholds, coverage, risk)
    return tuple(
        Policy(*own, promise.beta, promise.alpha, drift) for own, drift in zip(estimates, tolerances, strict=True)
    )
