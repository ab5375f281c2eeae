"""`plan`: the labels and target rows that a certificate needs."""

import json
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.errors import InputError
from floorcert.certificate.inputs import checked
from floorcert.certificate.promise import Promise, fraction, whole
from floorcert.certificate.refusals import direction_hint, noise, roughly
from floorcert.certificate.rows import Rows
from floorcert.certificate.scenario import Scenario
from floorcert.certificate.spot.cost import expected_labels
from floorcert.certificate.text import bullets, columns, paragraph, percent, stated

LARGEST = 50_000_000
# Sizes about 5% apart, to two digits.
SIZES = sorted({int(float(f"{size:.2g}")) for size in np.geomspace(10, LARGEST, 300)})
# The target rows at which the labels are found, as multiples of the fewest that can do.
MULTIPLES = (1.2, 1.6, 2.5, 5, 15, 100)
# The plan takes the fewest target rows that need at most this many times the fewest labels.
THRIFT = 1.2
LARGEST_POWER = 0.99


@dataclass(frozen=True)
class Sizes:
    labels: int
    target_rows: int


@dataclass(frozen=True)
class Plan:
    """Sizes at which the chance of a certificate is about `power`. It is true if `feasible`.

    `region` is the edge of all the sizes that do, by growing target rows. `risk` is the scenario's risk at the floor.
    `spot_check_labels` is what a spot check would need on average, which labels the target and assumes nothing.
    """

    feasible: bool
    labels: int | None
    target_rows: int | None
    explanation: str
    advice: tuple[str, ...]
    region: tuple[Sizes, ...]
    risk: float
    frontier: float
    power: float
    alpha: float
    beta: float
    delta: float
    assume: str | None
    drift: float
    spot_check_labels: int | None

    def __bool__(self) -> bool:
        return self.feasible

    def to_dict(self) -> dict[str, Any]:
        return {"format_version": 1} | json.loads(json.dumps(asdict(self)))

    @property
    def kind(self) -> str:
        return "source labels" if self.assume else "target labels"

    @property
    def headline(self) -> str:
        if self.feasible:
            return f"PLAN: {self.labels:,} {self.kind} and {self.target_rows:,} target rows"
        if self.region:
            return "NO PLAN: too few target rows"
        if self.frontier > self.beta:
            return f"NO PLAN: it needs over {LARGEST:,} labels or rows"
        return "NO PLAN: no amount of data will do"

    @property
    def assumption(self) -> str:
        if self.assume:
            return f"covariate shift, with a drift of at most {self.drift:g}."
        return "none about the shift. The labels are a uniformly random sample of the target rows."

    def __str__(self) -> str:
        lines = [
            self.headline,
            paragraph(self.explanation, ""),
            "",
            paragraph(f"Assumption: {self.assumption}"),
        ]
        if self.region:
            table = [[f"{sizes.target_rows:,}", f"{sizes.labels:,}"] for sizes in self.region]
            lines += columns("Any of these gives that chance:", [["target rows", self.kind], *table])
        return "\n".join(lines + bullets("Notes:", self.advice))


def plan(
    *,
    alpha: float,
    beta: float,
    delta: float = 0.05,
    power: float = 0.8,
    assume: str | None = None,
    drift: float = 0.0,
    target_rows: int | None = None,
    risk: float | None = None,
    coverage: float | None = None,
    target_scores: ArrayLike | None = None,
    target_losses: ArrayLike | None = None,
    source_scores: ArrayLike | None = None,
    source_losses: ArrayLike | None = None,
    source_groups: ArrayLike | None = None,
    target_groups: ArrayLike | None = None,
    lower_is_better: bool = False,
) -> Plan:
    """Find, by simulating `certify`, the labels and target rows at which it certifies with a chance of `power`.

    Parameters
    ----------
    alpha, beta, delta, assume, drift
        The promise, as for `certify`. The labels are of the source under `assume`, and else of the target.
    power
        The wanted chance of a certificate.
    target_rows
        Plan for this many, in place of a suggested number.
    risk, coverage
        A guess: the mean loss of the best `coverage` of the rows, by default of all. The other rows are taken to be wrong.
    target_scores, target_losses, source_scores, source_losses, source_groups, target_groups, lower_is_better
        In place of a guess, pilot rows, as for `certify`.

    Returns
    -------
    Plan
        An estimate, which takes the guess or the pilot as the truth.

    Examples
    --------
    >>> 500 < plan(alpha=0.1, beta=0.6, risk=0.06).labels < 800
    True
    """
    promise = Promise(fraction("alpha", alpha), fraction("beta", beta), delta, assume, drift)
    if (power := fraction("power", power)) > LARGEST_POWER:
        raise InputError(f"power is {power:g}, and the simulation cannot resolve more than {LARGEST_POWER}")
    rows = None if target_rows is None else whole("target_rows", target_rows, SIZES[0], LARGEST)
    source = {"scores": source_scores, "losses": source_losses, "groups": source_groups}
    target = {"scores": target_scores, "losses": target_losses, "groups": target_groups}
    has_pilot = any(column is not None for column in (*source.values(), *target.values()))
    if has_pilot == (risk is not None) or (has_pilot and coverage is not None):
        raise InputError("give either pilot rows, or a guessed `risk` (with the `coverage` that it holds over)")
    if lower_is_better and not has_pilot:
        raise InputError("`lower_is_better` applies only to pilot rows")
    if risk is not None:
        reach = 1.0 if coverage is None else fraction("coverage", coverage, closed=True)
        if not reach:
            raise InputError("coverage is 0, and must be the share of rows over which the risk holds")
        scenario = Scenario.guessed(promise, fraction("risk", risk, closed=True), reach)
        advice: tuple[str, ...] = ("This takes source and target to score alike. A shift needs more.",) * bool(assume)
        return _search(scenario, power, rows, advice)
    if target_scores is None:
        raise InputError("a pilot needs target scores")
    source_rows, pilot = checked(promise, source, target, lower_is_better)
    labels = pilot if pilot.labels and not assume else source_rows
    if not labels:
        raise InputError("the pilot has no labels")
    scenario = Scenario.piloted(promise, labels, pilot)
    advice = direction_hint(labels.sorted, lower_is_better) + _doubt(scenario, labels, pilot)
    if labels is source_rows and not assume:
        advice += ("The pilot's target has no labels, so this takes its losses to be like the source's.",)
    return _search(scenario, power, rows, (*advice, "Certify on fresh rows, not on the pilot that chose their number."))


def _at_floor(scenario: Scenario) -> float:
    coverage, risk = scenario.curve
    return float(risk[min(int(np.searchsorted(coverage, scenario.promise.beta - 1e-12)), len(risk) - 1)])


def _doubt(scenario: Scenario, labels: Rows, target: Rows) -> tuple[str, ...]:
    """How far the pilot's own noise could move the plan, from a normal approximation."""
    promise, risk = scenario.promise, _at_floor(scenario)
    [count] = labels.sorted.beyond(target.sorted.scores[[int((1 - promise.beta) * len(target))]]).labels
    margin, gap = noise(promise, count), promise.alpha - promise.drift - risk
    known = f"The pilot fixes the risk at the floor only to within {percent(margin)} either way"
    if abs(gap) <= margin:
        return (f"{known}, so it cannot tell whether the promise can be kept. Treat this as a rough guide.",)
    return (
        f"{known}. At the high end, the labels needed would be {(gap / (gap - margin)) ** 2:.1f} times as many.",
    ) * (gap > 0)


def _least(enough: Callable[[int], bool], most: int) -> int | None:
    """The least size up to `most` that is enough, by bisection."""
    sizes = [*SIZES[: bisect_left(SIZES, most)], most]
    found = bisect_left(sizes, True, key=enough)
    return sizes[found] if found < len(sizes) else None


def _search(scenario: Scenario, power: float, rows: int | None, advice: tuple[str, ...]) -> Plan:
    promise, risk = scenario.promise, _at_floor(scenario)
    coverages, risks = scenario.curve
    frontier = min(float(coverages[risks < promise.alpha - promise.drift - 1e-12].max(initial=0)), 1.0)

    def most_labels(rows: int) -> int:
        return LARGEST if promise.assume else rows

    def sizes_at(rows: int) -> Sizes | None:
        labels = _least(lambda labels: scenario.reaches(power, labels, rows), most_labels(rows))
        return Sizes(labels, rows) if labels else None

    fewest = _least(lambda m: scenario.reaches(power, most_labels(m), m), LARGEST) if frontier > promise.beta else None
    ladder = sorted({SIZES[bisect_left(SIZES, min(fewest * k, LARGEST))] for k in MULTIPLES}) if fewest else []
    edge = list(filter(None, map(sizes_at, sorted({*ladder, rows}) if ladder and rows else ladder)))
    # Where noise makes more rows seem to need more labels, the larger figure holds for the fewer rows too.
    region = tuple(
        Sizes(min(max(later.labels for later in edge[i:]), most_labels(own.target_rows)), own.target_rows)
        for i, own in enumerate(edge)
    )
    if rows is None:
        chosen = next((s for s in region if s.labels <= THRIFT * min(other.labels for other in region)), None)
    else:
        chosen = next((sizes for sizes in region if sizes.target_rows == rows), None)

    basis = f"the risk at the floor is {percent(risk)}"
    if chosen:
        explanation = f"If {basis}, these give a chance of about {stated(power)} that the promise is certified."
    elif region:
        explanation = f"If {basis}, {rows:,} target rows give a chance below {stated(power)}, whatever the labels."
    elif frontier > promise.beta:
        explanation = f"If {basis}, the promise is so near the frontier that it needs over {LARGEST:,} labels or rows."
    else:
        explanation = (
            f"If {basis}, the frontier is {percent(frontier)} coverage, which leaves no room above the floor of "
            f"{stated(promise.beta)}. Improve the model or its score, lower beta, or raise alpha."
        )
    if cheaper := expected_labels(scenario, rows):
        advice += (
            f"If you can label in rounds, a spot check needs about {roughly(cheaper)} target labels on average.",
        )
    labels, rows = (chosen.labels, chosen.target_rows) if chosen else (None, rows)
    return Plan(
        chosen is not None,
        labels,
        rows,
        explanation,
        advice,
        region,
        risk,
        frontier,
        power,
        **asdict(promise),
        spot_check_labels=cheaper,
    )
