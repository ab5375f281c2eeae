"""Certificates on shifts between real populations. Every target label is known, so every output can be judged."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from floorcert._core.errors import InputError
from floorcert.arms import bprime, plug_in
from floorcert.certificate.cells import falling
from floorcert.counts import REFUSED, Setting, Unlabelled, assumption, labelled, narrowest, stratified, widest
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.flights.data import population, read_flights
from floorcert.reproduction.studies.real.blocks import Blocks, Lock, batch_sizes, even_quantiles, halves
from floorcert.reproduction.studies.real.frontier import read_frozen
from floorcert.reproduction.studies.real.judging import tally
from floorcert.reproduction.studies.real.population import Bins, Population

ASSUMING = ("narrowest", "widest")


def lock_of(source: Population, design: dict[str, Any]) -> Lock:
    """Scores at evenly spaced quantiles of the source population. They are fixed before any run, and use no label."""
    counts = (design["thresholds"], design["cells"] - 1)
    return Lock(*(falling(np.quantile(source.scores, even_quantiles(count), method="higher")) for count in counts))


def tilted(source: Population, design: dict[str, Any]) -> Population:
    """The same items, with weights that rise from 1 in the best cell to `tilt` in the worst.

    The weight is constant in each cell, so the assumptions of B′ and of the stratified certificate hold exactly.
    """
    cells = lock_of(source, design).cells(source.scores)
    return Population(source.scores, source.losses, design["tilt"] ** (cells / cells.max(initial=1)))


def _at_floor(source: Bins, target: Bins, setting: Setting) -> dict[str, float]:
    """At the narrowest policy that reaches the floor: the target's risk, and what the source's loss rates predict."""
    rates = Bins(*setting.by_cell(np.array(source))).loss_rates[setting.cells]
    mass, losses, predicted = setting.accepted(np.array([*target, target.counts * rates]))
    policy = min(np.searchsorted(mass, setting.beta * target.counts.sum()), len(mass) - 1)
    return {"risk_at_floor": losses[policy] / mass[policy], "assumed_at_floor": predicted[policy] / mass[policy]}


def _from_source(
    source: Population, target: Population, design: dict[str, Any], promise: dict[str, float], rng: Generator
) -> tuple[dict[str, dict[str, float]], dict[str, float]]:
    """The tallies of the methods that trust the source's labels, and the truth about their assumption."""
    lock, runs = lock_of(source, design), design["runs"]
    setting = lock.setting(lock.levels, promise, design["bound"])
    refined, laws = stratified.refined(setting), (source.bins(lock.levels), target.bins(lock.levels))
    sizes = [(law, size) for law, total in zip(laws, (design["n"], design["m"]), strict=True) for size in halves(total)]
    batches, checks = [], []
    for batch in batch_sizes(runs, len(lock.levels)):
        counts = Blocks.of(setting, [law.draw(rng, size, batch) for law, size in sizes])
        certified = stratified.certified(counts.source, counts.target, refined)
        paper = [arm.decide(counts, setting) for arm in (bprime, plug_in)]
        batches.append([*paper, narrowest(certified), widest(certified)])
        labels = laws[1].draw(rng, design["check_labels"], batch)
        checks.append(assumption.contradicted(certified, counts.source, labels, refined))
    tallies = {}
    for method, choices in zip(("bprime", "plug_in", *ASSUMING), np.hstack(batches), strict=True):
        tallies[method] = tally(target, lock.chosen(choices), runs, promise)
        if method in ASSUMING:
            caught = np.hstack(checks)[choices != REFUSED]
            wrong = target.outcome(lock.chosen(choices)).violates(promise["alpha"], promise["beta"])
            tallies[method]["contradicted_rate"] = caught.sum() / runs
            tallies[method]["wrong_caught"] = caught[wrong].mean() if wrong.any() else np.nan
    return tallies, _at_floor(*laws, refined)


def _from_target(
    target: Population, labels: int, design: dict[str, Any], promise: dict[str, float], rng: Generator
) -> dict[str, float]:
    """The tally of the exact test, which takes the widest certified threshold among all of the target's scores."""
    if labels > design["m"]:
        raise InputError(f"{labels:,} labels are more than the {design['m']:,} target rows")
    lock = Lock(falling(target.scores), np.empty(0))
    setting, law = lock.setting(lock.levels, promise, design["bound"]), target.bins(lock.levels)
    choices = []
    for batch in batch_sizes(design["runs"], len(lock.levels)):
        sample = law.draw(rng, labels, batch)
        rows = Unlabelled(design["m"], sample.counts + law.draw_counts(rng, design["m"] - labels, batch))
        choices.append(widest(labelled.certified(sample, rows, setting)))
    return tally(target, lock.chosen(np.hstack(choices)), design["runs"], promise)


def study(
    source: Population, target: Population, design: dict[str, Any], promise: dict[str, float], rng: Generator
) -> pd.DataFrame:
    """A row for each method. A run draws its rows with replacement, so the target population's risk is the exact truth."""
    tallies, truth = _from_source(source, target, design, promise, rng)
    tallies |= {f"exact_{labels}": _from_target(target, labels, design, promise, rng) for labels in design["labels"]}
    rows = pd.DataFrame([{"method": method, "runs": design["runs"]} | row for method, row in tallies.items()])
    return rows.assign(
        alpha=promise["alpha"], beta=promise["beta"], frontier=target.frontier(promise["alpha"]), **truth
    )


def table(flights: dict[str, Any], legs: dict[str, Any], array_paths: list[Path], run: Run) -> pd.DataFrame:
    """The natural shifts and their control. The frozen NewsQA arrays, where given, add a control for each leg."""
    design, rows = flights["design"], read_flights(flights["late_minutes"])
    shifts = {}
    for name, shift in flights["shifts"].items():
        source, target = (population(rows, shift["column"], shift[side]) for side in ("source", "target"))
        shifts[name] = source, target, flights["promise"]
    controls = {"control": (population(rows), flights["promise"])}
    for (name, leg), path in zip(legs.items(), array_paths, strict=False):
        controls[f"control_newsqa_{name}"] = Population(*read_frozen(path, leg["arrays"])), flights["newsqa_promise"]
    shifts |= {name: (items, tilted(items, design), promise) for name, (items, promise) in controls.items()}
    tables = {
        name: study(source, target, design, promise, run.stream(("shift", name)))
        for name, (source, target, promise) in shifts.items()
    }
    return pd.concat(tables, names=["shift"]).reset_index(level="shift")
