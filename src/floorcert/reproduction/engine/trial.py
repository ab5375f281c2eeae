"""Running arms on a probe, and judging their outputs against the world."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from floorcert._core.arrays import Ints
from floorcert.counts import REFUSED
from floorcert.reproduction.engine.arm import load
from floorcert.reproduction.engine.layout import Layout, Settings, layout, settings
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.rows import RowPlayer
from floorcert.reproduction.engine.samplers import SAMPLERS, Sampler
from floorcert.reproduction.engine.streams import Run
from floorcert.worlds.world import World

# Counts in the arrays of one batch. It caps a job's memory whatever the number of replications.
BATCH_COUNTS = 100_000


@dataclass(frozen=True, eq=False)
class Lab:
    """What all probes of a study share. With `shortcuts` off, every arm runs on every replication of every probe."""

    run: Run
    worlds: Mapping[str, World]
    alpha: float
    delta: float
    shortcuts: bool = True

    def layout(self, probe: Probe) -> Layout:
        return layout(self.worlds[probe.world], probe.lattice_size)

    def settings(self, probe: Probe) -> Settings:
        return settings(self.layout(probe), probe.alpha or self.alpha, probe.beta, self.delta)


class Trial:
    """The outputs of some arms on the first `done` replications of a probe. All arms on counts see the same draws.

    Arms that are known to be `silent` are not run, and count as refusing.
    """

    def __init__(self, lab: Lab, probe: Probe, arms: Sequence[str], silent: Collection[str] = ()) -> None:
        self.probe, self.done, self._lab = probe, 0, lab
        self._layout = bins = lab.layout(probe)
        self._blind, self._informed, self._violating = lab.settings(probe)
        playing = [load(arm) for arm in arms if arm not in silent]
        self._on_counts = [arm for arm in playing if arm.reads == "counts"]
        self._on_rows = {
            arm.entry: RowPlayer(arm, lab.run.seed, probe, bins, self._blind) for arm in playing if arm.reads == "rows"
        }
        # How often each bin of the world was the last one accepted. The extra place is for accepting nothing.
        self._chosen = {arm: np.zeros(len(self._violating), dtype=np.int64) for arm in arms}

    @cached_property
    def _sampler(self) -> Sampler:
        return SAMPLERS[self._lab.run.sampler](self._lab.run.seed, self.probe, self._layout, self._blind)

    @property
    def cost(self) -> int:
        """Roughly the numbers drawn for one block of one replication."""
        return self.probe.n if self._on_rows else self._sampler.bins

    def _record(self, arm: str, policies: Ints) -> None:
        self._chosen[arm] += np.bincount(policies, minlength=len(self._violating))

    def run(self, until: int | None = None) -> "Trial":
        """Go on to `until` replications, or to all of the probe's."""
        until = self.probe.replications if until is None else until
        while (count := min(until - self.done, max(BATCH_COUNTS // self.cost, 1))) > 0:
            if self._on_counts:
                batch = self._sampler.take(count)
            for arm in self._on_counts:
                choice = arm.decide(batch, self._informed if arm.knows_weights else self._blind, count, self.probe)
                self._record(arm.entry, self._layout.policies[choice[choice != REFUSED]])
            for entry, player in self._on_rows.items():
                choice = player.play(count)
                self._record(entry, choice[choice != REFUSED])
            self.done += count
        return self

    def outputs(self, arm: str) -> int:
        return int(self._chosen[arm].sum())

    def violations(self, arm: str) -> int:
        return int(self._chosen[arm] @ self._violating)

    def tally(self, arm: str) -> dict[str, Any]:
        """The counts, the extremes of the outputs' true risk and coverage, and the most frequent output as a bin of the world."""
        world, chosen = self._layout.world, self._chosen[arm]
        risks, coverages = world.risk[chosen[:-1] > 0], np.append(world.coverage, 0)[chosen > 0]
        return {
            "replications": self.done,
            "outputs": self.outputs(arm),
            "violations": self.violations(arm),
            "max_risk": float(risks.max()) if len(risks) else None,
            "min_coverage": float(coverages.min()) if len(coverages) else None,
            "usual_policy": int(chosen[:-1].argmax()) if len(risks) else None,
        }
