"""The pool audit up to its decisions: the lock, the resamples, and Table A1. Nothing here can see an evaluation label."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.arms import bprime, floor_free, plug_in, weighted_conformal
from floorcert.arms._bounds import floor_bound
from floorcert.arms._nuisance import split_estimate
from floorcert.arms._selection import clears_floor
from floorcert.certificate.cells import falling
from floorcert.counts import REFUSED, Setting, narrowest, sequence, stratified
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import quantities
from floorcert.reproduction.studies.real.blocks import Blocks, Lock, batch_sizes, even_quantiles
from floorcert.reproduction.studies.real.pools import source_blocks, target_blocks


def _lock_at(scores: Floats, thresholds: Floats, edges: Floats) -> Lock:
    return Lock(falling(np.quantile(scores, thresholds)), falling(np.quantile(scores, edges)))


def make_lock(source_path: Path, locking: dict[str, Any], run: Run) -> dict[str, list[float]]:
    """Thresholds and cell edges at evenly spaced quantiles of the lock block's scores."""
    scores = source_blocks(source_path, locking["share"], run)[0].scores
    lock = _lock_at(scores, even_quantiles(locking["thresholds"]), even_quantiles(locking["cells"] - 1))
    return {name: values.tolist() for name, values in lock._asdict().items()}


def _bprime_floor(counts: Blocks, setting: Setting) -> Bools:
    return clears_floor(floor_bound(counts.floor, setting, bprime.level(setting)), setting)


def _choices(counts: Blocks, setting: Setting) -> dict[str, tuple[Ints, Bools]]:
    """Each arm's outputs, and the policies that pass its floor test. Ours is the narrowest, as `floorcert certify` gives."""
    refined, target = stratified.refined(setting), counts.target
    levels = stratified.levels(counts.source, target, refined)
    no_floor = np.ones((len(target.counts), 1), dtype=bool)
    return {
        "bprime": (bprime.decide(counts, setting), _bprime_floor(counts, setting)),
        "floor_free": (floor_free.decide(counts, setting), no_floor),
        "weighted_conformal": (weighted_conformal.decide(counts, setting), no_floor),
        "plug_in": (
            plug_in.choose(counts.risk, counts.floor, split_estimate(counts, setting).weights, setting),
            setting.accepted(counts.floor.counts) / counts.floor.size >= setting.beta,
        ),
        "stratified": (
            narrowest(stratified.certified(counts.source, target, refined)),
            sequence.clears_floor(setting.accepted(target.counts), target.size, setting.beta, levels),
        ),
    }


def decide(
    source_path: Path,
    target_path: Path,
    lock: dict[str, list[float]],
    locking: dict[str, Any],
    resampling: dict[str, Any],
    promise: dict[str, float],
    run: Run,
) -> dict[str, dict[str, Any]]:
    """For each arm, the thresholds that it output over bootstrap resamples within each block, and its refusals by cause.

    A refusal is floor-starved when no policy passes the floor test, and otherwise risk-starved.
    """
    locked = Lock(np.array(lock["thresholds"]), np.array(lock["edges"]))
    setting = locked.setting(locked.levels, promise, resampling["bound"])
    blocks = source_blocks(source_path, locking["share"], run)[1:] + target_blocks(target_path, run)
    laws = [(block.bins(locked.levels), len(block.scores)) for block in blocks]
    rng = run.stream(("pool audit",))
    outputs: dict[str, list[float]] = defaultdict(list)
    refusals: dict[str, Counter[str]] = defaultdict(Counter)
    for batch in batch_sizes(resampling["resamples"], len(locked.levels)):
        counts = Blocks.of(setting, [bins.draw(rng, size, batch) for bins, size in laws])
        for arm, (choices, above_floor) in _choices(counts, setting).items():
            outputs[arm] += locked.chosen(choices).tolist()
            risk_side = above_floor[choices == REFUSED].sum(axis=1) > 0
            refusals[arm].update(risk_starved=int(risk_side.sum()), floor_starved=int((~risk_side).sum()))
    return {arm: {"thresholds": outputs[arm], **refusals[arm]} for arm in outputs}


def table_a1(
    source_path: Path,
    target_path: Path,
    locking: dict[str, Any],
    bound: float,
    variants: dict[str, Any],
    promise: dict[str, float],
    run: Run,
) -> dict[str, pd.DataFrame]:
    """B′ once on the whole blocks, for each number of cells and bound, and with the registered cell edges moved."""
    lock_block, *blocks = source_blocks(source_path, locking["share"], run) + target_blocks(target_path, run)
    grid = [(cells, declared, 0.0) for cells in variants["cells"] for declared in variants["bounds"]]
    (lowest, highest), rows = variants["quantiles"], []
    for cells, declared, jitter in grid + [(locking["cells"], bound, jitter) for jitter in variants["jitter"]]:
        edges = even_quantiles(cells - 1)
        if jitter:
            edges = np.clip(edges + jitter / cells, 0.01, 0.99)
        lock = _lock_at(lock_block.scores, np.linspace(lowest, highest, locking["thresholds"]), edges)
        setting = lock.setting(lock.levels, promise, declared)
        counts = Blocks.of(setting, [block.bins(lock.levels).whole() for block in blocks])
        rows.append(
            {
                "variant": f"k{cells}_b{declared:g}" + "_up" * (jitter > 0) + "_down" * (jitter < 0),
                "cells": cells,
                "bound": declared,
                "jitter": jitter,
                "status": "no-cert" if bprime.decide(counts, setting)[0] == REFUSED else "cert",
                "risk_passes": (bprime.excess_risk(counts, setting) <= 0).sum(),
                "floor_passes": _bprime_floor(counts, setting).sum(),
                "thresholds": len(lock.thresholds),
            }
        )
    table = pd.DataFrame(rows)
    totals = {
        "variants": len(table),
        "on_grid": len(grid),
        "jittered": len(table) - len(grid),
        "refusals": (table["status"] == "no-cert").sum(),
        "fewest_risk_failures": (table["thresholds"] - table["risk_passes"]).min(),
    }
    return {"table": table, "totals": quantities(totals)}
