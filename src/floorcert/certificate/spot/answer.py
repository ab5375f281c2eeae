"""A spot check's state as a `Certificate`."""

from typing import TYPE_CHECKING

from floorcert.certificate.refusals import direction_hint
from floorcert.certificate.result import HIGH, LOW, Certificate, Estimate, Policy, Reason, guarantee
from floorcert.certificate.rows import Rows, digest
from floorcert.certificate.spot import cost
from floorcert.certificate.spot.design import ROWS
from floorcert.certificate.spot.walk import Walk
from floorcert.certificate.text import percent, stated

if TYPE_CHECKING:
    from floorcert.certificate.spot.check import SpotCheck

ASSUMPTIONS = {
    "traffic": "none about the shift. The pool's rows are independent draws from the traffic.",
    "rows": "none. The promise is about these rows, and says nothing of any others.",
}
WITHOUT_LABELS = "Leave those labels out, and start again with `after_certify`, which keeps the confidence in all."
SAME_CHECK = "Going on with this check keeps the confidence, and starting another does not."


def _estimates(check: "SpotCheck") -> dict[Walk, Estimate]:
    """For each threshold that was tested. One that passed is estimated with its waiting rows as losses, as it was tested."""
    search, counted = check.search, check.search.losses.copy()
    counted[check.waiting] = 1
    return {
        walk: Estimate(
            check.sign * float(walk.threshold) + 0.0,
            search.design.coverage(walk.rung),
            walk.risk(search.stream.draws, counted if walk.passed else search.losses),
        )
        for walk in sorted([*search.certified, *search.unsafe, *filter(None, [search.head])], key=lambda own: own.rung)
    }


def _at(point: Estimate) -> str:
    risk = "" if point.risk is None else f", where the estimated risk is {percent(point.risk)}"
    return f"{percent(point.coverage)} coverage{risk}"


def _refusal(check: "SpotCheck", points: dict[Walk, Estimate]) -> tuple[Reason, str, str]:
    search, design = check.search, check.search.design
    alpha, beta = stated(check.promise.alpha), stated(check.promise.beta)
    if not len(design.thresholds):
        return (
            Reason.FLOOR_STARVED,
            f"The pool's unlabelled rows cannot show that any threshold accepts {beta}. No label was asked for.",
            "Start again with more unlabelled rows, or lower beta. A score of minus infinity is never accepted.",
        )
    if not design.offered:
        return (
            Reason.LABELS_NOT_RANDOM,
            f"No labelled row scores as low as a floor of {beta} must reach. No label was asked for.",
            WITHOUT_LABELS,
        )
    if search.unsafe and (not search.head or check.settled):
        wider = " No wider threshold that was tried passed." * (len(search.unsafe) > 1 or bool(search.head))
        return (
            Reason.FRONTIER_BELOW_FLOOR,
            f"The labels show a risk above alpha ({alpha}) at {_at(points[search.unsafe[0]])}.{wider}",
            "Improve the model or its score. A lower beta or a higher alpha is another promise, and a check of it has its "
            "own chance of a wrong certificate.",
        )
    assert search.head
    open_still = f"The labels do not yet show that the risk is below alpha ({alpha}) at {_at(points[search.head])}."
    if not check.settled:
        return Reason.RISK_STARVED, open_still, "Label the next round."
    more = cost.labels_left(search)
    outlook = f"About {more:,} more labels may do." if more else "At the observed risk, more labels will not help."
    if not check.room:
        return Reason.RISK_STARVED, f"The budget is spent. {open_still}", f"{outlook} Raise `budget`. {SAME_CHECK}"
    advice = f"{outlook} Add unlabelled rows with `extend`. {SAME_CHECK}"
    return Reason.RISK_STARVED, f"The pool has run out of rows to label. {open_still}", advice


def _notes(check: "SpotCheck") -> list[str]:
    ledger = check.search.ledger
    counts = {
        "Rows that could not be labelled count as losses": len(ledger.skipped),
        "Rows that were asked for and have no label yet count as losses": len(check.waiting),
        "Rows that were given different labels count with the highest": len(ledger.disputed),
        "Labels were corrected after they were handed in, and the guarantee needs the corrections to be right": len(
            ledger.corrected
        ),
    }
    notes = [f"{text}: {count:,}." for text, count in counts.items() if count]
    if check.bought is not None:
        notes.append(f"This went on from a refusal with {ledger.bought:,} labels. The confidence covers both.")
    return notes


def certificate(check: "SpotCheck") -> Certificate:
    search, promise, settled = check.search, check.promise, check.settled
    points = _estimates(check)
    bounds = {"coverage_bound": promise.beta, "risk_bound": promise.alpha}
    policies = tuple(Policy(**vars(points[walk]) | bounds) for walk in search.certified)
    pool = Rows(search.scores, search.losses)
    if policies:
        what = "these rows" if check.scope == ROWS else "the target's traffic"
        reason, explanation = Reason.CERTIFIED, guarantee(promise.alpha, promise.beta, promise.delta, what=what)
        wider = "A wider threshold may pass too. To try, go on with this check under a larger `budget`."
        advice = [wider] if settled and search.head and (check.budget is None or not check.room) else []
    else:
        reason, explanation, way_on = _refusal(check, points)
        advice = [*(() if search.design.hinted else direction_hint(pool.sorted, check.lower_is_better)), way_on]
    return Certificate(
        certified=bool(policies),
        threshold=policies[-1].threshold if policies else None,
        accept=LOW if check.lower_is_better else HIGH,
        reason=reason.value,
        explanation=explanation,
        advice=(*advice, *_notes(check)),
        assumption=ASSUMPTIONS[check.scope],
        alpha=promise.alpha,
        beta=promise.beta,
        delta=promise.delta,
        method="spot-check",
        scope=check.scope,
        range=policies,
        curve=tuple(points.values()),
        target_rows=len(pool),
        target_labels=len(check.asked) + search.ledger.bought,
        seed=check.seed,
        digest=digest(None, pool),
        reading=check.command.get("reading"),
    )
