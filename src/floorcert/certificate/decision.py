"""`certify`: from a user's rows to a certificate or a refusal."""

import math
import secrets
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.errors import InputError
from floorcert.certificate import checks, paper, refusals
from floorcert.certificate.cells import MAX_THRESHOLDS, falling
from floorcert.certificate.evidence import Evidence, Stratified, TargetLabels
from floorcert.certificate.promise import Promise, check_choice, whole
from floorcert.certificate.refusals import Verdict
from floorcert.certificate.result import Certificate, Estimate, Policy, Reason, stated
from floorcert.certificate.rows import Rows, checked, digest, numbers

SOURCE_METHODS = ("stratified", "bprime", "oracle")
PREFERENCES = ("safety", "coverage")
BANDS, MAX_BANDS = 4, 1_000
# A range of target scores can hold millions of thresholds, and a result lists this many of them, evenly spread.
LISTED = 50
CURVE = 100


def certify(
    *,
    target_scores: ArrayLike,
    alpha: float,
    beta: float,
    target_losses: ArrayLike | None = None,
    source_scores: ArrayLike | None = None,
    source_losses: ArrayLike | None = None,
    delta: float = 0.05,
    assume: str | None = None,
    drift: float = 0.0,
    prefer: str | None = None,
    lower_is_better: bool = False,
    thresholds: ArrayLike | None = None,
    source_groups: ArrayLike | None = None,
    target_groups: ArrayLike | None = None,
    method: str | None = None,
    source_weights: ArrayLike | None = None,
    weight_bound: float | None = None,
    cells: int | None = None,
    seed: int | None = None,
) -> Certificate:
    """Certify a threshold that accepts at least `beta` of the target with a mean loss of at most `alpha`, or refuse.

    The chance of certifying any threshold that breaks the promise is at most `delta`. Bad input raises `InputError`.

    Parameters
    ----------
    target_scores, target_losses
        The traffic that the promise is about. Losses are in [0, 1], with NaN for a row that has no label. The labelled rows
        must be a uniformly random sample.
    source_scores, source_losses
        Labelled rows from elsewhere. They are evidence only with `assume`.
    assume
        None rests the certificate on the target's labels alone. "covariate-shift" assumes that target rows have no higher a
        mean loss than source rows of the same score band and group. The target's labels then test that.
    drift
        How much higher the target's mean loss may be, under that assumption.
    prefer
        "coverage" picks the widest certified threshold, and "safety" the narrowest, which is the default under an assumption.
    lower_is_better
        Accept scores of at most the threshold, not of at least it.
    thresholds
        The only thresholds to consider, chosen without a look at these rows.
    source_groups, target_groups
        One or more columns that split the cells, and so weaken the assumption. The promise is still about all rows together.
    method
        Under an assumption: "stratified" (the default), or the paper's "bprime" or "oracle".
    source_weights, weight_bound, cells, seed
        For the paper's methods: the oracle's true density ratios; the largest that a ratio can be; the score bands of B′ (4);
        and the seed of their random split, which is fresh unless given, and is recorded in the result.

    Examples
    --------
    >>> import numpy as np
    >>> rng = np.random.default_rng(0)
    >>> scores = rng.random(2_000)
    >>> losses = rng.random(2_000) < 0.3 * (1 - scores) ** 2
    >>> result = certify(target_scores=scores, target_losses=losses, alpha=0.1, beta=0.6)
    >>> result.certified, result.accept
    (True, 'score >= threshold')
    """
    promise = Promise(alpha, beta, delta, assume, drift)
    check_choice("prefer", prefer, PREFERENCES)
    prefer = prefer or ("safety" if assume else "coverage")
    method, options = _method(promise, method, source_weights is not None, weight_bound, cells, seed)
    source, target = checked(
        promise,
        {"scores": source_scores, "losses": source_losses, "groups": source_groups, "weights": source_weights},
        {"scores": target_scores, "losses": target_losses, "groups": target_groups},
        lower_is_better,
    )
    sign = -1 if lower_is_better else 1
    evidence = _evidence(promise, method, options, source, target, _given(thresholds, sign))
    verdict, policies = _judge(evidence, target) if evidence else (refusals.no_evidence(promise, source, target), None)

    listed = _range(evidence, policies, sign) if evidence and policies is not None else ()
    chosen = listed[0 if prefer == "safety" else -1] if listed else None
    labelled = source if source and (assume or not target.labels) else target
    advice = refusals.direction_hint(labelled.sorted, lower_is_better) + verdict.advice
    if source and evidence and not assume:
        advice += ("The source was not used: without --assume, only the target's labels are evidence.",)
    return Certificate(
        certified=chosen is not None,
        threshold=chosen.threshold if chosen else None,
        accept="score <= threshold" if lower_is_better else "score >= threshold",
        reason=verdict.reason.value,
        explanation=verdict.explanation,
        advice=advice,
        assumption=_assumption(promise, method, target.groups is not None, options["weight_bound"]),
        drift_tolerance=chosen.drift_tolerance if chosen else None,
        method=method,
        prefer=prefer,
        range=listed,
        frontier=refusals.frontier(evidence) if evidence else None,
        curve=_curve(evidence, sign) if evidence else (),
        source_rows=len(source) if source else 0,
        target_rows=len(target),
        target_labels=target.labels,
        groups=target.group_count,
        digest=digest(source, target),
        **vars(promise),
        **options,
    )


def _method(
    promise: Promise, method: str | None, weighted: bool, bound: object, cells: object, seed: object
) -> tuple[str, dict[str, Any]]:
    """The method's name and its options. An option that it would ignore is an error."""
    check_choice("method", method, SOURCE_METHODS)
    if method:
        promise.needs_assumption(f"method {method!r}")
    method = method or ("stratified" if promise.assume else "target-labels")
    papers = SOURCE_METHODS[1:]
    for name, given, takers in (
        ("a weight column", weighted, ["oracle"]),
        ("a weight bound", bound is not None, papers),
        ("a number of cells", cells is not None, ["bprime"]),
        ("a seed", seed is not None, papers),
    ):
        if given and method not in takers:
            raise InputError(f"{name} applies only to method {' or '.join(map(repr, takers))}")
    if method not in papers:
        return method, dict.fromkeys(("weight_bound", "cells", "seed"))
    if method == "oracle" and not weighted:
        raise InputError("method 'oracle' needs the true weight of each source row")
    if not isinstance(bound, Real) or not 1 <= float(bound) < math.inf:
        raise InputError(
            f"method {method!r} needs a weight bound of at least 1: the most that the target's density can be over the source's"
        )
    return method, {
        "weight_bound": float(bound),
        "cells": whole("cells", BANDS if cells is None else cells, 1, MAX_BANDS) if method == "bprime" else None,
        "seed": secrets.randbits(48) if seed is None else whole("seed", seed, 0, 2**53),
    }


def _given(thresholds: ArrayLike | None, sign: int) -> Floats | None:
    if thresholds is None:
        return None
    given = falling(sign * numbers("thresholds", np.atleast_1d(thresholds)))
    if len(given) > MAX_THRESHOLDS:
        raise InputError(f"there are {len(given):,} thresholds, and the limit is {MAX_THRESHOLDS:,}")
    return given


def _evidence(
    promise: Promise, method: str, options: dict[str, Any], source: Rows | None, target: Rows, given: Floats | None
) -> Evidence | None:
    if not (promise.assume and source):
        return TargetLabels(promise, target.sorted, given) if target.labels else None
    if method == "bprime":
        return paper.BPrime(promise, source, target, given, options["weight_bound"], options["cells"], options["seed"])
    if method == "oracle":
        if source.groups is not None:
            raise InputError("method 'oracle' takes no groups: its weights already account for them")
        return paper.Oracle(promise, source, target, given, options["weight_bound"], options["seed"])
    return Stratified(promise, source, target, given)


def _judge(evidence: Evidence, target: Rows) -> tuple[Verdict, Bools | None]:
    promise = evidence.promise
    lowest = evidence.thresholds[-1] if evidence.lattice else -math.inf
    if not promise.assume and not checks.labels_look_random(target.sorted, lowest):
        return refusals.LABELS_NOT_RANDOM, None
    certified = evidence.certified()
    if promise.assume and target.labels:
        tested = certified if certified.any() else np.arange(len(certified)) == refusals.at_floor(evidence)
        ends = np.flatnonzero(tested)[[0, -1]]
        broken = certified.any() and checks.labels_break(promise, target.sorted, evidence.thresholds[ends])
        if broken or evidence.contradicted(tested):
            return refusals.contradiction(evidence, target.sorted, ends[-1]), None
    if not certified.any():
        return refusals.shortfall(evidence), None
    explanation = (
        f"With {stated(1 - promise.delta)} confidence, it accepts at least {stated(promise.beta)} of the target's traffic, "
        f"and the mean loss of what it accepts is at most {stated(promise.alpha)}"
    )
    return Verdict(Reason.CERTIFIED, explanation + (", if the assumption holds." if promise.assume else ".")), certified


def _assumption(promise: Promise, method: str, grouped: bool, bound: float | None) -> str:
    if not promise.assume:
        return "none about the shift. The target rows are independent draws, and the labelled ones a random sample of them."
    cell = "score band and group" if grouped else "score band"
    excess = f" by more than {promise.drift:g}" if promise.drift else ""
    claim = {
        "stratified": f"In each accepted {cell}, the target's mean loss does not exceed the source's{excess}.",
        "bprime": f"The target reweights the source by a factor that is constant in each {cell}, and at most {bound}.",
        "oracle": f"The weights are the true ratio of target density to source density, and at most {bound}.",
    }[method]
    if method != "stratified":
        claim += f" Given its features, a row's mean loss does not rise{excess}."
    return f"covariate shift. {claim} Unlabelled rows cannot show whether this is so."


def _spread(evidence: Evidence, policies: Ints, count: int) -> Ints:
    """At most `count` of the policies, evenly spread in coverage, with the first and the last."""
    if len(policies) <= count:
        return policies
    accepted = evidence.accepted[policies]
    places = np.searchsorted(accepted, np.linspace(accepted[0], accepted[-1], count)[:-1])
    return policies[np.unique(np.append(places, len(policies) - 1))]


def _estimates(evidence: Evidence, policies: Ints, sign: int) -> list[tuple[float, float, float | None]]:
    risks = [None if math.isnan(risk) else risk for risk in evidence.risk[policies].tolist()]
    thresholds = sign * evidence.thresholds[policies] + 0.0
    return list(zip(thresholds.tolist(), evidence.coverage[policies].tolist(), risks, strict=True))


def _curve(evidence: Evidence, sign: int) -> tuple[Estimate, ...]:
    policies = _spread(evidence, np.arange(len(evidence.thresholds)), CURVE)
    return tuple(Estimate(*values) for values in _estimates(evidence, policies, sign))


def _range(evidence: Evidence, certified: Bools, sign: int) -> tuple[Policy, ...]:
    policies = _spread(evidence, np.flatnonzero(certified), MAX_THRESHOLDS + 1 if evidence.lattice else LISTED)
    risks, tolerances = evidence.risk_bounds(policies)
    bounds = zip(
        evidence.coverage_bounds(policies).tolist(),
        risks.tolist(),
        [None] * len(policies) if tolerances is None else tolerances.tolist(),
        strict=True,
    )
    return tuple(
        Policy(*values, *more) for values, more in zip(_estimates(evidence, policies, sign), bounds, strict=True)
    )
