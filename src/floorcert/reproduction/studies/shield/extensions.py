"""What makes a game feasible: tighter sets, and samples aimed at the critical rows."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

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


class Search(NamedTuple):
    """The counts at which a search ended, the batches in which they were drawn, and their solution."""

    counts: Ints
    batches: int
    bracket: Bracket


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


def _least(game: Game, ladder: Sequence[Ints], method: Method, limit: Fraction, max_sweeps: int) -> Search:
    """The first rung that certifies, by bisection, or else the last."""

    @cache
    def solve(rung: int) -> Bracket:
        return certify(Observations(game.system, ladder[rung], method).sets(), limit, max_sweeps, quick=True)

    rung = bisect_left(range(len(ladder) - 1), True, key=lambda rung: solve(rung).feasible)
    return Search(ladder[rung], 1, solve(rung))


def aim(game: Game, generator: Generator, method: Method, limit: Fraction, max_sweeps: int) -> Search:
    """Start from nothing, and do what each refusal advises."""
    counts, batches = np.zeros_like(game.weights), 0
    while True:
        observed = Observations(game.system, counts, method)
        bracket = certify(observed.sets(), limit, max_sweeps, quick=True)
        if bracket.feasible or batches == _MOST_BATCHES:
            return Search(counts, batches, bracket)
        advice, visits = advise(observed, limit), np.zeros_like(game.system.sizes)
        visits[advice.rows] = advice.batch
        counts, batches = counts + game.sample(visits, generator), batches + 1


def samples_needed(
    run: Run, seed: str, sets: list[str], design: Record, p_total: float, max_sweeps: int
) -> list[Record]:
    """For each kind of set and way to sample, the samples that certify. The sets hold at all times, so looking is free."""
    game, limit = GAMES[design["game"]](), shield_limit(p_total, design["delta_cov"])
    stream = game.stream(int(seed), design["longest_stream"])
    prefixes = [game.count(stream[:size]) for size in _sizes(len(stream))]
    steps = np.diff(_sizes(design["most_per_row"]), prepend=0)
    ladder = list(game.sample_in_steps(steps, run.stream(("shield", "uniform", int(seed)))))
    records = []
    for method in (_method(name, design) for name in sets):
        found = {"stream": _least(game, prefixes, method, limit, max_sweeps)}
        if method.sets != "pooled":
            found["uniform"] = _least(game, ladder, method, limit, max_sweeps)
            found["aimed"] = aim(game, run.stream(("shield", "aimed", int(seed))), method, limit, max_sweeps)
        for sampling, (counts, batches, bracket) in found.items():
            key = {
                "game": design["game"],
                "sets": method.sets,
                "sampling": sampling,
                "seed": int(seed),
                "batches": batches,
            }
            outcome = {"samples": int(counts.sum()), "rows_sampled": int((game.system.per_row(counts) > 0).sum())}
            records.append(key | outcome | {name: bracket.figures()[name] for name in ("feasible", "reset_demand")})
    return records
