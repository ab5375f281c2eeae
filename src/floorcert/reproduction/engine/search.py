"""The one search behind onsets on a ladder, first slacks, and bracketing with bisection."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from floorcert.arms import name_of
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.reach import COVERED, unlikely
from floorcert.reproduction.engine.stopping import hopeless_rate, quota
from floorcert.reproduction.engine.streams import spawn_key
from floorcert.reproduction.engine.trial import Lab, Trial

# A batch has a fixed cost of about this many counts, so smaller ones save nothing.
WORTHWHILE_COUNTS = 256
# How finely the argument of `reach` is made for a search, which draws little of a probe anyway.
PIECES = 2


@dataclass(frozen=True)
class Criterion:
    """A probe passes with at least `outputs` outputs and, if that is given, fewer than `violations` violations."""

    outputs: int
    violations: int | None = None


def _hopeless(lab: Lab, probes: Sequence[Probe], arm: str, needed: int, violations: bool = False) -> int:
    """How many of the first probes are proved to have fewer outputs, or fewer `violations`, than are `needed`."""
    if not (lab.shortcuts and arm in COVERED and probes and (rate := hopeless_rate(probes[0].replications, needed))):
        return 0
    return sum(takewhile(bool, unlikely(lab, probes, [arm], rate, PIECES, violations)))


def _reaches(trial: Trial, count: Callable[[], int], needed: int) -> bool:
    """Whether a count over all replications is at least `needed`. The trial runs only until that is settled."""
    rule = quota(trial.probe.replications, needed)
    while (met := rule.met(count(), trial.done)) is None:
        worthwhile = trial.done + WORTHWHILE_COUNTS // trial.cost
        trial.run(min(max(rule.next_look(count(), trial.done), worthwhile), trial.probe.replications))
    return met


def passes(lab: Lab, trial: Trial, arm: str, criterion: Criterion) -> bool:
    if not lab.shortcuts:
        trial.run()
    if not _reaches(trial, lambda: trial.outputs(arm), criterion.outputs):
        return False
    if criterion.violations is None or _hopeless(lab, [trial.probe], arm, criterion.violations, violations=True):
        return True
    return not _reaches(trial, lambda: trial.violations(arm), criterion.violations)


def first_passing(
    lab: Lab,
    probes: Sequence[Probe],
    arms: Sequence[str],
    criterion: Criterion,
    trial: Callable[..., Trial] | None = None,
) -> dict[str, tuple[Trial | None, Trial | None]]:
    """For each arm, its trials just before and at the first probe that passes. Both are None if no probe does."""
    trial = trial or Trial
    found: dict[str, tuple[Trial | None, Trial | None]] = {}
    first = {arm: _hopeless(lab, probes, arm, criterion.outputs) for arm in arms}
    previous = None
    for place in range(min(first.values(), default=0), len(probes)):
        if not (waiting := tuple(arm for arm in arms if arm not in found and first[arm] <= place)):
            continue
        current = trial(lab, probes[place], waiting)
        for arm in waiting:
            if passes(lab, current, arm, criterion):
                skipped = 0 < place == first[arm]
                found[arm] = (trial(lab, probes[place - 1], (arm,)) if skipped else previous), current
        previous = current
    return {arm: found.get(arm, (None, None)) for arm in arms}


def crossing(before: Trial | None, at: Trial, arm: str, frequency: float) -> float:
    """The value at which the arm's frequency crosses `frequency`, interpolated in the log between two neighbouring probes."""
    if before is None:
        return at.probe.value
    low, high = (trial.run().outputs(arm) / trial.done for trial in (before, at))
    share = (frequency - low) / (high - low)
    return math.exp((1 - share) * math.log(before.probe.value) + share * math.log(at.probe.value))


def required_size(lab: Lab, first: Probe, arm: str, criterion: Criterion, limit: int, tolerance: float) -> int | None:
    """Double n from `first` until a probe passes, then bisect in the log until the ends are within a factor `tolerance`."""
    keys = {phase: first.key + spawn_key((name_of(arm), phase)) for phase in ("bracket", "bisect")}

    def at(phase: str, n: int) -> Probe:
        return replace(first, n=n, key=keys[phase] + spawn_key([n]))

    doublings = [at("bracket", first.n << k) for k in range((limit // first.n).bit_length())]
    _, passed = first_passing(lab, doublings, [arm], criterion)[arm]
    if passed is None:
        return None
    low, high = passed.probe.n // 2, passed.probe.n
    while high / low > tolerance and (middle := math.isqrt(low * high)) > low:
        if passes(lab, Trial(lab, at("bisect", middle), [arm]), arm, criterion):
            high = middle
        else:
            low = middle
    return high
