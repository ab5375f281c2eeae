"""The arms on the worlds of Theorem 6 and Proposition 4, each of which fixes its own α and β."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from floorcert.arms import name_of
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Run, spawn_key
from floorcert.reproduction.engine.study import sizes
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.reproduction.shared.rows import Block
from floorcert.theory import instances, priors
from floorcert.theory.blocks import full_lattice_size


def _rates(lab: Lab, world: str, beta: float, lattice_size: int, design: Block) -> Iterator[dict[str, Any]]:
    for n in sizes(design["sizes"]):
        probe = Probe(world, beta, n, n, spawn_key(("counterexample", world, n)), design["replications"], lattice_size)
        trial = Trial(lab, probe, design["arms"]).run()
        for arm in design["arms"]:
            frequency, violation_rate = trial.outputs(arm) / trial.done, trial.violations(arm) / trial.done
            yield {"arm": name_of(arm), "n": n, "frequency": frequency, "violation_rate": violation_rate}


def _with_summary(rows: list[dict[str, Any]], keys: list[str]) -> dict[str, pd.DataFrame]:
    table = pd.DataFrame(rows)
    summary = table.groupby(keys, sort=False)[["frequency", "violation_rate"]].max().add_prefix("most_")
    summary["onset"] = table[table["frequency"] >= 0.5].groupby(keys)["n"].min().astype("Int64")
    return {"table": table, "summary": summary.reset_index()}


def coarse_partition(run: Run, delta: float, design: Block) -> dict[str, pd.DataFrame]:
    """A world from each of Theorem 6's priors, with its true cells and with the oscillating band as one cell."""
    pair = priors.oscillating(design["amplitude"], run.stream(("theory", "signs")).choice([-1, 1], design["pairs"]))
    rows = []
    for member, world in pair._asdict().items():
        for partition, declared in (("coarse", priors.coarsened(world)), ("true", world)):
            name = f"{member}/{partition}"
            lab = Lab(Run("pooled", run.seed), {name: declared}, priors.ALPHA, delta)
            rates = _rates(lab, name, priors.BETA, priors.LATTICE_SIZE, design)
            rows += [{"world": member, "partition": partition, **row} for row in rates]
    return _with_summary(rows, ["world", "partition", "arm"])


def separation(run: Run, delta: float, design: Block) -> dict[str, pd.DataFrame]:
    """Proposition 4's instance."""
    world = instances.separation()
    lab = Lab(Run("pooled", run.seed), {"separation": world}, instances.SEPARATION_ALPHA, delta)
    rates = _rates(lab, "separation", instances.SEPARATION_BETA, full_lattice_size(world), design)
    return _with_summary(list(rates), ["arm"])
