"""Running arms on a probe, and judging their outputs against the world."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from floorcert import arms as registry
from floorcert.counts import REFUSED
from floorcert.reproduction.engine.layout import layout
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.samplers import SAMPLERS
from floorcert.reproduction.engine.streams import Run
from floorcert.worlds.world import World

# Counts in the arrays of one batch. It caps a job's memory whatever the number of replications.
BATCH_COUNTS = 100_000


@dataclass(frozen=True)
class Lab:
    """What all probes of a study share. With `shortcuts` off, no search stops a probe early."""

    run: Run
    worlds: Mapping[str, World]
    alpha: float
    delta: float
    shortcuts: bool = True


class Trial:
    """The outputs of some arms on the first `done` replications of a probe. All arms see the same draws."""

    def __init__(self, lab: Lab, probe: Probe, arms: Sequence[str]) -> None:
        self.probe, self.done = probe, 0
        self._layout = bins = layout(lab.worlds[probe.world], probe.lattice_size)
        blind = bins.setting(lab.alpha, probe.beta, lab.delta)
        self._arms = {}
        for name in arms:
            arm = registry.load(name)
            informed = getattr(arm, "KNOWS_WEIGHTS", False)
            self._arms[name] = (
                arm.decide,
                replace(blind, weights=bins.world.weights[bins.starts]) if informed else blind,
            )
        self.sampler = SAMPLERS[lab.run.sampler](lab.run.seed, probe, bins, blind)
        self._violating = bins.world.violates(lab.alpha, probe.beta)[bins.policies]
        self._chosen = {name: np.zeros(len(bins.lattice), dtype=np.int64) for name in arms}

    def run(self, until: int | None = None) -> "Trial":
        """Go on to `until` replications, or to all of the probe's."""
        until = self.probe.replications if until is None else until
        while (count := min(until - self.done, max(BATCH_COUNTS // self.sampler.bins, 1))) > 0:
            batch = self.sampler.take(count)
            for name, (decide, setting) in self._arms.items():
                choice = decide(batch, setting)
                self._chosen[name] += np.bincount(choice[choice != REFUSED], minlength=len(setting.lattice))
            self.done += count
        return self

    def outputs(self, arm: str) -> int:
        return int(self._chosen[arm].sum())

    def violations(self, arm: str) -> int:
        return int(self._chosen[arm][self._violating].sum())

    def tally(self, arm: str) -> dict[str, Any]:
        """The counts, the extremes of the outputs' true risk and coverage, and the most frequent output as a bin of the world."""
        world, chosen = self._layout.world, self._chosen[arm]
        policies = self._layout.policies[chosen > 0]
        some = len(policies) > 0
        return {
            "replications": self.done,
            "outputs": self.outputs(arm),
            "violations": self.violations(arm),
            "max_risk": float(world.risk[policies].max()) if some else None,
            "min_coverage": float(world.coverage[policies].min()) if some else None,
            "usual_policy": int(self._layout.policies[chosen.argmax()]) if some else None,
        }
