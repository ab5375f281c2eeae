"""How a shard carries out the tasks of a study. A task gives a row for each arm: its labels, the arm, and the result."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from floorcert.arms import name_of
from floorcert.reproduction.engine import stopping
from floorcert.reproduction.engine.arm import load
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.reach import COVERED, unlikely
from floorcert.reproduction.engine.search import Criterion, crossing, first_passing, required_size
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.worlds.world import World

Row = dict[str, Any]
# How finely the argument of `reach` is made: the dearer the draws, the more it pays.
PIECES = {"pooled": (6,), "replay": (6, 24)}


def silent_arms(lab: Lab, probe: Probe, arms: Sequence[str]) -> list[str]:
    """Split arms that are all but certain to refuse in every replication. They share their draws, so it is all of them or none."""
    covered, chance = (
        [arm for arm in arms if arm in COVERED and COVERED[arm].splits],
        stopping.ERROR / probe.replications,
    )
    proofs = (all(unlikely(lab, [probe], covered, chance, pieces)) for pieces in PIECES[lab.run.sampler])
    return covered if lab.shortcuts and covered and any(proofs) else []


def _tally(lab: Lab, arms: Sequence[str], probe: Row) -> Iterator[Row]:
    point = Probe(**probe)
    return map(Trial(lab, point, arms, silent_arms(lab, point, arms)).run().tally, arms)


def _search(
    lab: Lab, arms: Sequence[str], probes: list[Probe], frequency: float, interpolate: bool, trial: Callable[..., Trial]
) -> Iterator[float | None]:
    replications = probes[0].replications if probes else 1
    needed = next(count for count in range(replications + 1) if count / replications >= frequency)
    for arm, (before, at) in first_passing(lab, probes, arms, Criterion(needed), trial).items():
        yield None if at is None else crossing(before, at, arm, frequency) if interpolate else at.probe.value


def _onset(
    lab: Lab, arms: Sequence[str], probes: list[Row], frequency: float, interpolate: bool, interval: bool
) -> Iterator[Row]:
    points = [Probe(**probe) for probe in probes]
    if not interval:
        yield from ({"onset": onset} for onset in _search(lab, arms, points, frequency, interpolate, Trial))
        return
    error, trial = 1.96 * math.sqrt(frequency * (1 - frequency) / points[0].replications), cache(Trial)
    aims = {"onset": frequency, "onset_low": max(frequency - error, 1e-9), "onset_high": min(frequency + error, 1)}
    for arm in arms:  # one at a time, so that its three searches share their trials
        yield {name: next(_search(lab, [arm], points, aim, interpolate, trial)) for name, aim in aims.items()}


def _bisect(lab: Lab, arms: Sequence[str], probe: Row, criterion: Row, limit: int, tolerance: float) -> Iterator[Row]:
    for arm in arms:
        yield {"onset": required_size(lab, Probe(**probe), arm, Criterion(**criterion), limit, tolerance)}


KINDS: dict[str, Any] = {"tally": _tally, "onset": _onset, "bisect": _bisect}


def open_lab(run: Run, worlds: dict[str, Row], promise: Row, shortcuts: bool = True) -> Lab:
    # Freeing one large block makes glibc keep freed memory. It would hand back each batch's arrays, at a fifth of a job's time.
    np.empty(30 * 2**20, np.uint8)
    built = {name: World.from_dict(stored) for name, stored in worlds.items()}
    return Lab(run, built, promise["alpha"], promise["delta"], shortcuts)


def perform(lab: Lab, task: Row, arms: Sequence[str]) -> list[Row]:
    arms = [arm for arm in arms if arm not in task.get("without", ()) and task.get("reads") in (None, load(arm).reads)]
    results = KINDS[task["kind"]](lab, arms, **task["arguments"]) if arms else ()
    return [{**task["labels"], "arm": name_of(arm), **result} for arm, result in zip(arms, results, strict=True)]


def run_shard(
    seeds: list[Row],
    worlds: dict[str, Row],
    arms: list[str],
    shard: str,
    shards: str,
    run: Run,
    promise: Row,
    shortcuts: bool,
) -> list[Row]:
    """Every `shards`-th task from number `shard`, counted from 1. Each row carries its task's place in the study."""
    lab = open_lab(run, worlds, promise, shortcuts)
    places = range(int(shard) - 1, len(seeds), int(shards))
    return [{"task": place, **row} for place in places for row in perform(lab, seeds[place], arms)]
