"""What makes a game feasible: tighter sets, and samples aimed at the critical rows."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import Generator

from floorcert.arrays import Ints
from floorcert.shield.certificate import certify, shield_limit
from floorcert.shield.critical import plan
from floorcert.shield.games import GAMES
from floorcert.shield.games.game import Game
from floorcert.shield.sets import Evidence, Method
from floorcert.streams import Run

Record = dict[str, Any]
_RUNG = 1.1  # the ratio of one sample size that is tried to the one before
_ROUNDS = 60


def _method(sets: str, design: Record) -> Method:
    return Method(sets, design["delta_cov"], union="all")


def demands(run: Run, design: Record, p_total: float, max_sweeps: int) -> Record:
    """The reset demand of pooled sets on a stream, and of the other sets on direct samples of every row."""
    game, seed, limit = GAMES[design["game"]](), design["seed"], shield_limit(p_total, design["delta_cov"])
    cases = [("pooled", "budget", size, game.count(game.stream(seed, size))) for size in design["budgets"]]
    for size in design["per_row"]:
        counts = game.sample_all(size, run, seed)
        cases += [(sets, "per_row", size, counts) for sets in ("weissman", "binomial")]
    records = []
    for sets, data, size, counts in cases:
        certificate = certify(Evidence(game.system, counts, _method(sets, design)).sets(), limit, max_sweeps)
        key = {"game": design["game"], "sets": sets, "data": data, "size": size, "samples": int(counts.sum())}
        records.append(key | certificate.figures())
    return {"extensions": records}


def _sizes(most: int) -> list[int]:
    """Sizes that rise by a fixed ratio, from 1 to `most`."""
    return np.unique(np.geomspace(1, most, int(np.log(most) / np.log(_RUNG)) + 2).round().astype(int)).tolist()


def _stream(game: Game, seed: int, length: int) -> Iterator[Ints]:
    stream = game.stream(seed, length)
    return (game.count(stream[:size]) for size in _sizes(length))


def _uniform(game: Game, generator: Generator, most: int) -> Iterator[Ints]:
    """The same number of samples of every row that has several successors."""
    counts = np.zeros_like(game.weights)
    for more in np.diff(_sizes(most), prepend=0):
        counts = counts + game.sample(more * (game.system.sizes > 1), generator)
        yield counts


def _aimed(game: Game, generator: Generator, method: Method, limit: Fraction) -> Iterator[Ints]:
    """Do what each refusal advises."""
    counts = np.zeros_like(game.weights)
    for _ in range(_ROUNDS):
        advice = plan(Evidence(game.system, counts, method), limit)
        visits = np.zeros_like(game.system.sizes)
        visits[advice.rows] = advice.batch
        counts = counts + game.sample(visits, generator)
        yield counts


def samples_needed(run: Run, sets: str, seed: str, design: Record, p_total: float, max_sweeps: int) -> Record:
    """For each way to sample, the first number of samples that certifies. The sets hold at all times, so looking is free."""
    game, method, limit = GAMES[design["game"]](), _method(sets, design), shield_limit(p_total, design["delta_cov"])
    schedules = {"stream": _stream(game, int(seed), design["longest_stream"])}
    if sets != "pooled":
        schedules["uniform"] = _uniform(game, run.stream(("shield", "uniform", int(seed))), design["most_per_row"])
        schedules["aimed"] = _aimed(game, run.stream(("shield", "aimed", int(seed))), method, limit)
    records = []
    for sampling, schedule in schedules.items():
        for looks, counts in enumerate(schedule, 1):  # noqa: B007
            certificate = certify(Evidence(game.system, counts, method).sets(), limit, max_sweeps, quick=True)
            if certificate.feasible:
                break
        key = {"game": design["game"], "sets": sets, "sampling": sampling, "seed": int(seed), "looks": looks}
        outcome = {"samples": int(counts.sum()), "rows_sampled": int((game.system.per_row(counts) > 0).sum())}
        figures = certificate.figures()
        records.append(key | outcome | {name: figures[name] for name in ("feasible", "reset_demand")})
    return {"searches": records}
