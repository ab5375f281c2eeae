"""What makes a game feasible: tighter sets, and samples aimed at the critical rows."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from floorcert._core.arrays import Ints
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.shield.games import GAMES
from floorcert.reproduction.studies.shield.games.game import Game
from floorcert.shield.bracket import Bracket, certify, shield_limit
from floorcert.shield.critical import advise
from floorcert.shield.sets import Method, Observations

Record = dict[str, Any]
_RUNG = 1.1  # the ratio of one sample size that is tried to the one before
_MOST_BATCHES = 20


def _method(sets: str, design: Record) -> Method:
    return Method(sets, design["delta_cov"], union="all")


def demands(run: Run, design: Record, p_total: float, max_sweeps: int) -> pd.DataFrame:
    """The reset demand of some sets on a stream, and of others on direct samples of every row."""
    game, seed, limit = GAMES[design["game"]](), design["seed"], shield_limit(p_total, design["delta_cov"])
    stream = game.stream(seed, max(design["budgets"]))
    cases = [
        (sets, "budget", size, game.count(stream[:size]))
        for size in design["budgets"]
        for sets in design["budget_sets"]
    ]
    for size in design["per_row"]:
        counts = game.sample_all(size, run, seed)
        cases += [(sets, "per_row", size, counts) for sets in design["per_row_sets"]]
    records = []
    for sets, data, size, counts in cases:
        bracket = certify(Observations(game.system, counts, _method(sets, design)).sets(), limit, max_sweeps)
        key = {"game": design["game"], "sets": sets, "data": data, "size": size, "samples": int(counts.sum())}
        records.append(key | bracket.figures())
    return pd.DataFrame(records)


def _sizes(most: int) -> list[int]:
    """Sizes that rise by a fixed ratio, from 1 to `most`."""
    return np.unique(np.geomspace(1, most, int(np.log(most) / np.log(_RUNG)) + 2).round().astype(int)).tolist()


def _uniform(game: Game, generator: Generator, most: int) -> list[Ints]:
    """The counts as every row with several successors gets more and more samples."""
    steps = np.diff(_sizes(most), prepend=0)
    return list(accumulate(game.sample(more * (game.system.sizes > 1), generator) for more in steps))


def _least(ladder: Sequence[Ints], certifies: Callable[[Ints], bool]) -> Ints:
    """The first rung that certifies, by bisection, or else the last."""
    return ladder[bisect_left(ladder, True, hi=len(ladder) - 1, key=certifies)]


def aim(game: Game, generator: Generator, method: Method, limit: Fraction, max_sweeps: int) -> tuple[Ints, int]:
    """Start from nothing, and do what each refusal advises. Returns the last counts and the number of batches."""
    counts = np.zeros_like(game.weights)
    for batches in range(_MOST_BATCHES):
        observed = Observations(game.system, counts, method)
        if certify(observed.sets(), limit, max_sweeps, quick=True).feasible:
            return counts, batches
        advice, visits = advise(observed, limit), np.zeros_like(game.system.sizes)
        visits[advice.rows] = advice.batch
        counts = counts + game.sample(visits, generator)
    return counts, _MOST_BATCHES


def samples_needed(run: Run, sets: str, seed: str, design: Record, p_total: float, max_sweeps: int) -> list[Record]:
    """For each way to sample, the number of samples that certifies. The sets hold at all times, so looking is free."""
    game, method, limit = GAMES[design["game"]](), _method(sets, design), shield_limit(p_total, design["delta_cov"])

    def solve(counts: Ints) -> Bracket:
        return certify(Observations(game.system, counts, method).sets(), limit, max_sweeps, quick=True)

    stream = game.stream(int(seed), design["longest_stream"])
    prefix = _least([stream[:size] for size in _sizes(len(stream))], lambda part: solve(game.count(part)).feasible)
    found = {"stream": (game.count(prefix), 1)}
    if sets != "pooled":
        ladder = _uniform(game, run.stream(("shield", "uniform", int(seed))), design["most_per_row"])
        found["uniform"] = _least(ladder, lambda counts: solve(counts).feasible), 1
        found["aimed"] = aim(game, run.stream(("shield", "aimed", int(seed))), method, limit, max_sweeps)
    records = []
    for sampling, (counts, batches) in found.items():
        key = {"game": design["game"], "sets": sets, "sampling": sampling, "seed": int(seed), "batches": batches}
        outcome = {"samples": int(counts.sum()), "rows_sampled": int((game.system.per_row(counts) > 0).sum())}
        figures = solve(counts).figures()
        records.append(key | outcome | {name: figures[name] for name in ("feasible", "reset_demand")})
    return records
