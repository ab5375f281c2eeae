"""Wrong certificates from `floorcert.spot_check`, where some threshold only just breaks the promise."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from floorcert._core.arrays import Floats
from floorcert._core.intervals import lower_bound
from floorcert.certificate.decision import certify
from floorcert.certificate.result import Certificate
from floorcert.certificate.spot.check import SpotCheck, spot_check
from floorcert.certificate.spot.design import ROWS, SCOPES
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.reproduction.studies.real.population import Population

# The items from which traffic is drawn.
ITEMS = 20_000


def seed_from(rng: Generator) -> int:
    return int(rng.integers(2**48))


def violates(result: Certificate, truth: Population) -> bool:
    """Whether any threshold that the result lists breaks its promise."""
    assert result.alpha
    assert result.beta
    thresholds = np.array([policy.threshold for policy in result.range])
    return bool(result) and bool(truth.outcome(thresholds).violates(result.alpha, result.beta).any())


def verdicts(losses: Floats, flags: list[float], rng: Generator) -> Floats:
    """A judge that flags a loss with the first of these chances, and a right answer with the second."""
    return (rng.random(len(losses)) < np.where(losses > 0.5, *flags)).astype(float)


def items(world: Block, count: int) -> Population:
    """Items by falling score, whose losses are dealt so that every threshold's risk is its strata's, rounded up."""
    mass, mean, tied = np.array([[*stratum, 0][:3] for stratum in world["strata"]], float).T
    stratum = np.searchsorted(np.cumsum(mass).round(9), (np.arange(count) + 1) / count)
    low, high = (0.02, 0.98) if world.get("graded") else (0, 1)
    wrong = np.diff(np.floor(np.cumsum((mean[stratum] - low) / (high - low)) + 1 + 1e-6), prepend=0).clip(0, 1)
    return Population(-(stratum + (1 - tied[stratum]) * np.arange(count) / count), low + (high - low) * wrong)


def _results(world: Block, scores: Floats, losses: Floats, rng: Generator, **asked: Any) -> Iterator[Certificate]:
    """Every result that the world's user sees."""
    answers = np.where((losses > 0.5) & (rng.random(len(losses)) < world.get("skipped", 0)), np.nan, losses)
    options = {"scores": scores, "seed": seed_from(rng), "budget": world.get("budget"), **asked}
    options["hints"] = verdicts(losses, world["judge"], rng) if "judge" in world else None
    if "first_look" in world:
        sample = np.where(rng.permutation(len(scores)) < world["first_look"], losses, np.nan)
        promise = {name: asked[name] for name in ("alpha", "beta", "delta")}
        yield (first := certify(target_scores=scores, target_losses=sample, **promise))
        if first.reserve:
            yield spot_check(label=answers.__getitem__, after_certify=sample, **options)
    elif "budgets" in world:  # looks after each half of a round, with the losses handed in last, and keeps buying more
        check = SpotCheck(**options)
        for check.budget in world["budgets"]:
            while len(rows := check.next_round(max(check.budget // 2, 1))):
                for part in (rows[losses[rows] < 0.5], rows[losses[rows] >= 0.5]):
                    check.add(part, answers[part])
                    yield check.result()
    else:
        yield spot_check(label=answers.__getitem__, **options)


def tally(world: Block, scope: str, rows: int, replications: int, rng: Generator, **promise: float) -> dict[str, int]:
    """A run violates if any result that its user sees lists a threshold that breaks the promise."""
    truth, outputs, violations = items(world, rows if scope == ROWS else ITEMS), 0, 0
    for _ in range(replications):
        pool = np.arange(rows) if scope == ROWS else rng.integers(ITEMS, size=rows)
        seen = _results(world, truth.scores[pool], truth.losses[pool], rng, scope=scope, **promise)
        listed = {tuple(policy.threshold for policy in result.range): result for result in seen if result}
        outputs += bool(listed)
        violations += any(violates(result, truth) for result in listed.values())
    return {"replications": replications, "outputs": outputs, "violations": violations}


def table(worlds: Block, promise: Block, rows: int, replications: int, run: Run) -> pd.DataFrame:
    """`lower_bound` holds for all the rows together, with 95% confidence."""
    found = pd.DataFrame(
        {"world": name, "scope": scope}
        | tally(world, scope, rows, replications, run.stream(("spot boundary", name, scope)), **promise)
        for name, world in worlds.items()
        for scope in SCOPES
        if not (scope == ROWS and "first_look" in world)
    )
    found["lower_bound"] = lower_bound(found["violations"], found["replications"], 1 - 0.05 / len(found))
    sums = dict.fromkeys(["replications", "outputs", "violations"], "sum") | {"lower_bound": "max"}
    found = pd.concat([found, found.groupby("scope", as_index=False).agg(sums).assign(world="all")], ignore_index=True)
    return found.assign(violation_rate=found["violations"] / found["replications"])
