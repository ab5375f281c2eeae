"""The vocabulary in which designs state their tasks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Key, Run, spawn_key
from floorcert.worlds.world import World

Task = dict[str, Any]


def ladder(low: float, high: float, rungs: int) -> list[int]:
    """Integers evenly spaced in the log, without duplicates."""
    return sorted({round(value) for value in np.exp(np.linspace(np.log(low), np.log(high), rungs)).tolist()})


def sizes(spec: dict[str, Any] | list[int]) -> list[int]:
    """The sample sizes that a config entry gives, as a list or as a ladder."""
    return ladder(**spec) if isinstance(spec, dict) else spec


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    """With Python's numbers for NumPy's, which JSON cannot hold."""
    return {name: value.item() if isinstance(value, np.generic) else value for name, value in values.items()}


@dataclass(frozen=True)
class Study:
    """A study's config block (`study["key"]`), with the specs and worlds that it names and any `earlier` shards it needs."""

    design: dict[str, Any]
    promise: dict[str, Any]
    run: Run
    specs: dict[str, Any] = field(default_factory=dict)
    worlds: dict[str, World] = field(default_factory=dict)
    earlier: Any = None

    def __getitem__(self, key: str) -> Any:
        return self.design[key]

    @property
    def spec(self) -> dict[str, Any]:
        """The config entry of the first world that the study names."""
        return self.specs[self["worlds"][0]]

    def frontier(self, world: str) -> float:
        return self.worlds[world].frontier(self.promise["alpha"])

    def floor(self, world: str, slack: float) -> float:
        """β at a slack below the world's frontier."""
        frontier = self.frontier(world)
        if slack >= frontier:
            raise InputError(
                f"world {world!r} has frontier {frontier:.4g} at this alpha, so slack {slack} leaves no floor"
            )
        return frontier - slack

    def probe(self, world: str, beta: float, n: int, m: int, key: Key, **fields: Any) -> Probe:
        """A probe with the block's `replications` and the promise's `lattice_size`, unless `fields` has others."""
        if world not in self.worlds:
            raise InputError(f"the study has no world {world!r}; its worlds are {', '.join(self.worlds)}")
        if not (min(n, m) >= 4 and n % 1 == m % 1 == 0 and 0 < beta <= 1):
            raise InputError(
                f"a probe needs whole sizes from 4 and a floor in (0, 1], not n = {n}, m = {m} and beta = {beta}"
            )
        defaults = {"replications": self.design.get("replications"), "lattice_size": self.promise["lattice_size"]}
        return Probe(world, float(beta), int(n), int(m), spawn_key(key), **defaults | _plain(fields))

    def task(self, kind: str, labels: dict[str, Any], **arguments: Any) -> Task:
        """Every arm of the study performs a task, unless the task is given a list `without`, or a kind of arm that it `reads`."""
        return {"kind": kind, "labels": _plain(labels), "arguments": arguments}

    def tally(self, probe: Probe, **labels: Any) -> Task:
        """Count outputs and violations over all of a probe's replications."""
        return self.task("tally", labels, probe=vars(probe))

    def onset(
        self,
        probes: Iterable[Probe],
        frequency: float,
        *,
        interpolate: bool = False,
        interval: bool = False,
        **labels: Any,
    ) -> Task:
        """Find the `value` of the first probe whose certification frequency reaches `frequency`.

        With `interval`, also find where the frequency is 1.96 standard errors lower, and as much higher.
        """
        listed = [vars(probe) for probe in probes]
        return self.task(
            "onset", labels, probes=listed, frequency=frequency, interpolate=interpolate, interval=interval
        )
