"""The one search behind onsets on a ladder, first slacks, and bracketing with bisection."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.stopping import quota
from floorcert.reproduction.engine.streams import spawn_key
from floorcert.reproduction.engine.trial import Lab, Trial

# A batch has a fixed cost of about this many counts, so smaller ones save nothing.
WORTHWHILE_COUNTS = 256


@dataclass(frozen=True)
class Criterion:
    """A probe passes with at least `outputs` outputs and, if that is given, fewer than `violations` violations."""

    outputs: int
    violations: int | None = None


def _open_questions(trial: Trial, arm: str, criterion: Criterion) -> list[int] | None:
    """When to look again at each part of the criterion that is not yet settled; None once a part has failed."""
    looks = []
    for count, needed, wanted in (
        (trial.outputs(arm), criterion.outputs, True),
        (trial.violations(arm), criterion.violations, False),
    ):
        if needed is not None:
            rule = quota(trial.probe.replications, needed)
            met = rule.met(count, trial.done)
            if met is None:
                looks.append(rule.next_look(count, trial.done))
            elif met != wanted:
                return None
    return looks


def passes(lab: Lab, trial: Trial, arm: str, criterion: Criterion) -> bool:
    if not lab.shortcuts:
        trial.run()
    while looks := _open_questions(trial, arm, criterion):
        worthwhile = trial.done + WORTHWHILE_COUNTS // trial.sampler.bins
        trial.run(min(max(looks[0], worthwhile), trial.probe.replications))
    return looks is not None


def first_passing(
    lab: Lab, probes: Iterable[Probe], arms: Sequence[str], criterion: Criterion
) -> dict[str, tuple[Trial | None, Trial | None]]:
    """For each arm, its trials just before and at the first probe that passes. The second is None if no probe does."""
    found: dict[str, tuple[Trial | None, Trial | None]] = {}
    previous = None
    for probe in probes:
        waiting = [arm for arm in arms if arm not in found]
        trial = Trial(lab, probe, waiting)
        found |= {arm: (previous, trial) for arm in waiting if passes(lab, trial, arm, criterion)}
        if len(found) == len(arms):
            break
        previous = trial
    return {arm: found.get(arm, (previous, None)) for arm in arms}


def crossing(before: Trial | None, at: Trial, arm: str, frequency: float) -> float:
    """The value at which the arm's frequency crosses `frequency`, interpolated in the log between two neighbouring probes."""
    if before is None:
        return at.probe.value
    low, high = (trial.run().outputs(arm) / trial.done for trial in (before, at))
    share = (frequency - low) / (high - low)
    return math.exp((1 - share) * math.log(before.probe.value) + share * math.log(at.probe.value))


def required_size(lab: Lab, first: Probe, arm: str, criterion: Criterion, limit: int, tolerance: float) -> int | None:
    """Double n from `first` until a probe passes, then bisect in the log until the ends are within a factor `tolerance`."""

    def at(phase: str, n: int) -> Probe:
        return replace(first, n=n, key=first.key + spawn_key((phase, n)))

    doublings = (at("bracket", first.n << k) for k in range((limit // first.n).bit_length()))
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
