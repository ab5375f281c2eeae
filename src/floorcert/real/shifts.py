"""Certificates on shifts between real populations. Every target label is known, so every output can be judged."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from floorcert.arms import bprime, plug_in
from floorcert.arrays import Bools, Floats, Ints
from floorcert.certificate import assumption, labelled, sequence, stratified
from floorcert.counts import Setting
from floorcert.errors import InputError
from floorcert.real.blocks import Blocks, Lock, batch_sizes, even_quantiles, falling, halves, pooled, unlabelled
from floorcert.real.flights import population, read_flights
from floorcert.real.frontier import read_frozen
from floorcert.real.judging import tally
from floorcert.real.population import Bins, Population
from floorcert.selection import REFUSED, widest
from floorcert.streams import Run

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
    return Population(source.scores, source.losses, design["tilt"] ** (cells / max(cells.max(), 1)))


def _at_floor(source: Bins, target: Bins, setting: Setting) -> dict[str, float]:
    """At the narrowest policy that reaches the floor: the target's risk, and what the source's loss rates predict."""
    rates = Bins(*setting.by_cell(np.array(source))).loss_rates[setting.cells]
    mass, losses, predicted = setting.accepted(np.array([*target, target.counts * rates]))
    policy = min(np.searchsorted(mass, setting.beta * target.counts.sum()), len(mass) - 1)
    return {"risk_at_floor": losses[policy] / mass[policy], "assumed_at_floor": predicted[policy] / mass[policy]}


def _batch(
    source: Bins, target: Bins, setting: Setting, every: Setting, design: dict[str, Any], rng: Generator, runs: int
) -> Iterator[tuple[str, Ints | Bools]]:
    """Each method's outputs, and whether a sample of target labels contradicts the assumption."""
    sizes = [(bins, size) for bins, total in ((source, design["n"]), (target, design["m"])) for size in halves(total)]
    counts, refined = (
        Blocks.of(setting, [bins.draw(rng, size, runs) for bins, size in sizes]),
        stratified.refined(setting),
    )
    yield "bprime", bprime.decide(counts, setting)
    yield "plug_in", plug_in.decide(counts, setting)
    certified = stratified.certified(counts.source, counts.target, refined)
    yield "narrowest", sequence.narrowest(certified)
    yield "widest", widest(certified)
    check = target.draw(rng, design["check_labels"], runs)
    yield "contradicted", assumption.contradicted(certified, counts.source, check, refined)
    for labels in design["labels"]:
        sample, rest = target.draw(rng, labels, runs), target.draw(rng, design["m"] - labels, runs)
        yield f"exact_{labels}", widest(labelled.certified(sample, unlabelled(pooled(sample, rest)), every))


def _check(
    truth: Population, thresholds: Floats, caught: Bools, runs: int, promise: dict[str, float]
) -> dict[str, float]:
    """The share of runs in which the labels overturn a certificate, and the share of wrong certificates that they catch."""
    wrong = truth.outcome(thresholds).violates(promise["alpha"], promise["beta"])
    return {"contradicted_rate": caught.sum() / runs, "wrong_caught": caught[wrong].mean() if wrong.any() else np.nan}


def study(
    source: Population, target: Population, design: dict[str, Any], promise: dict[str, float], rng: Generator
) -> pd.DataFrame:
    """A row for each method. A run draws its rows with replacement, so the populations' own risks are the exact truth."""
    if max(design["labels"]) > design["m"]:
        raise InputError(f"{max(design['labels']):,} labels are more than the {design['m']:,} target rows")
    levels, runs = falling(source.scores, target.scores), design["runs"]
    lock, every_score = lock_of(source, design), Lock(levels, np.empty(0))
    setting, every = (one.setting(levels, promise, design["bound"]) for one in (lock, every_score))
    bins = source.bins(levels), target.bins(levels)
    pieces = defaultdict(list)
    for batch in batch_sizes(runs, len(levels)):
        for name, values in _batch(*bins, setting, every, design, rng, batch):
            pieces[name].append(values)
    results = {name: np.concatenate(values) for name, values in pieces.items()}
    contradicted, rows = results.pop("contradicted"), []
    for method, choices in results.items():
        thresholds = (every_score if method.startswith("exact") else lock).chosen(choices)
        rows.append({"method": method, "runs": runs} | tally(target, thresholds, runs, promise))
        if method in ASSUMING:
            rows[-1] |= _check(target, thresholds, contradicted[choices != REFUSED], runs, promise)
    truth = _at_floor(*bins, stratified.refined(setting)) | {"frontier": target.frontier(promise["alpha"])}
    return pd.DataFrame(rows).assign(alpha=promise["alpha"], beta=promise["beta"], **truth)


def table(flights: dict[str, Any], legs: dict[str, Any], array_paths: list[Path], run: Run) -> pd.DataFrame:
    """The natural shifts and their control. The frozen NewsQA arrays, where given, add a control for each leg."""
    design, rows = flights["design"], read_flights(flights["late_minutes"])
    shifts = {
        name: (*(population(rows, shift["column"], shift[side]) for side in ("source", "target")), flights["promise"])
        for name, shift in flights["shifts"].items()
    }
    controls = {"control": (population(rows), flights["promise"])}
    for (name, leg), path in zip(legs.items(), array_paths, strict=False):
        controls[f"control_newsqa_{name}"] = Population(*read_frozen(path, leg["arrays"])), flights["newsqa_promise"]
    shifts |= {name: (items, tilted(items, design), promise) for name, (items, promise) in controls.items()}
    tables = {
        name: study(source, target, design, promise, run.stream(("shift", name)))
        for name, (source, target, promise) in shifts.items()
    }
    return pd.concat(tables, names=["shift"]).reset_index(level="shift")
