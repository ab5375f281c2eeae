"""The sweep of one game over seeds, budgets and coverage levels, with its three references."""

import time
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from floorcert._core.usage import peak_megabytes
from floorcert.reproduction.studies.shield.games import GAMES
from floorcert.reproduction.studies.shield.games.game import Game
from floorcert.shield.bracket import certify, shield_limit
from floorcert.shield.sets import FULL, OPTIONS, Method, Observations, Sets, points

Record = dict[str, Any]
_ANY_LIMIT = Fraction(0)  # a solve does not depend on the limit


def _widths(game: Game, sets: Sets) -> Record:
    radius = sets.radius / FULL
    return {
        "rows_at_radius_one": int((radius == 1).sum()),
        "share_at_radius_one": (radius == 1).mean(),
        "radius_mean": radius.mean(),
        "radius_median": np.median(radius),
        "radius_p95": np.quantile(radius, 0.95),
        "radius_max": radius.max(),
        "coverage": game.covered(sets).mean(),
    }


class _Solved:
    """One solve, which any number of cells can share."""

    def __init__(self, game: Game, sets: Sets, max_sweeps: int) -> None:
        started = time.process_time()
        self.bracket = certify(sets, _ANY_LIMIT, max_sweeps)
        self.cost = {"cpu_seconds": time.process_time() - started, "job_peak_mb": peak_megabytes()}
        self.widths = _widths(game, sets)


def sweep(game: str, design: Record, p_total: float, max_sweeps: int) -> Record:
    """The game's size, a record for each cell, reference and mode, and what each solve cost."""
    played = GAMES[game]()
    system, structural = played.system, _Solved(played, played.truth, max_sweeps)
    cells, costs = [], []
    for seed in design["seeds"]:
        stream = played.stream(seed, max(design["budgets"]))
        for budget in design["budgets"]:
            counts = played.count(stream[:budget])
            estimated, seen = _Solved(played, points(system, counts), max_sweeps), system.per_row(counts) > 0
            for delta_cov, mode in product(design["delta_cov"], OPTIONS["mode"]):
                sets = Observations(system, counts, Method(design["sets"], delta_cov, mode, "all")).sets()
                solved = {
                    "structural": structural,
                    "estimated": estimated,
                    "certified": _Solved(played, sets, max_sweeps),
                }
                for reference, solve in solved.items():
                    key = {"game": game, "seed": seed, "budget": budget, "delta_cov": delta_cov}
                    key |= {"reference": reference, "mode": mode}
                    figures = replace(solve.bracket, limit=shield_limit(p_total, delta_cov)).figures()
                    cells.append(
                        key | figures | {"rows_seen": int(seen.sum()), "share_seen": seen.mean()} | solve.widths
                    )
                    costs.append(key | solve.cost)
    upper = structural.bracket.upper
    size = {
        "game": game,
        "states": len(system.unsafe),
        "rows": len(system.state),
        "uncertain_rows": int((system.sizes > 1).sum()),
        "legal_transitions": len(system.successors),
        "states_of_value_zero": int((upper.values == 0).sum()) if upper else None,
    }
    return {"summary": cells, "costs": costs, "games": [size]}
