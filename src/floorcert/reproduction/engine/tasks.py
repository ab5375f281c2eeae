"""How a shard carries out the tasks of a study. A task gives a row for each arm: its labels, the arm, and the result."""

from collections.abc import Iterator, Sequence
from typing import Any

from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.search import Criterion, crossing, first_passing, required_size
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.worlds.world import World

Row = dict[str, Any]


def _tally(lab: Lab, arms: Sequence[str], probe: Row) -> Iterator[Row]:
    trial = Trial(lab, Probe(**probe), arms).run()
    return (trial.tally(arm) for arm in arms)


def _onset(lab: Lab, arms: Sequence[str], probes: list[Row], frequency: float, interpolate: bool) -> Iterator[Row]:
    replications = probes[0]["replications"] if probes else 1
    needed = next(count for count in range(replications + 1) if count / replications >= frequency)
    found = first_passing(lab, (Probe(**probe) for probe in probes), arms, Criterion(needed))
    for arm, (before, at) in found.items():
        if at is None:
            yield {"onset": None}
        else:
            yield {"onset": crossing(before, at, arm, frequency) if interpolate else at.probe.value}


def _bisect(lab: Lab, arms: Sequence[str], probe: Row, criterion: Row, limit: int, tolerance: float) -> Iterator[Row]:
    for arm in arms:
        yield {"onset": required_size(lab, Probe(**probe), arm, Criterion(**criterion), limit, tolerance)}


def _known(lab: Lab, arms: Sequence[str], result: Row) -> Iterator[Row]:
    return (result for _ in arms)


KINDS: dict[str, Any] = {"tally": _tally, "onset": _onset, "bisect": _bisect, "known": _known}


def open_lab(run: Run, worlds: dict[str, Row], promise: Row, shortcuts: bool = True) -> Lab:
    built = {name: World.from_dict(stored) for name, stored in worlds.items()}
    return Lab(run, built, promise["alpha"], promise["delta"], shortcuts)


def perform(lab: Lab, task: Row) -> list[Row]:
    results = KINDS[task["kind"]](lab, task["arms"], **task["arguments"])
    return [{**task["labels"], "arm": arm, **result} for arm, result in zip(task["arms"], results, strict=True)]


def run_shard(
    seeds: list[Row], worlds: dict[str, Row], shard: str, shards: str, run: Run, promise: Row, shortcuts: bool
) -> list[Row]:
    """Every `shards`-th task from number `shard`, counted from 1. Each row carries its task's place in the study."""
    lab = open_lab(run, worlds, promise, shortcuts)
    places = range(int(shard) - 1, len(seeds), int(shards))
    return [{"task": place, **row} for place in places for row in perform(lab, seeds[place])]
