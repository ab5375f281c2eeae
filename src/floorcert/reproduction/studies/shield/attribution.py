"""Why a certificate is infeasible: a structural floor, scarce visits, or uncertainty in rows that were well visited."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.arrays import Ints
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.shield.games import GAMES
from floorcert.reproduction.studies.shield.games.game import Game
from floorcert.shield.bracket import Bracket, certify, shield_limit
from floorcert.shield.critical import critical_rows
from floorcert.shield.sets import FULL, Method, Observations, Sets, radius_terms

Record = dict[str, Any]


def _only_scarce(game: Game, sets: Sets) -> Sets:
    """The true distribution for every row but those at radius 1."""
    return replace(game.truth, radius=sets.radius * (sets.radius == FULL), sunk=sets.sunk)


@lru_cache(maxsize=1)
def _structural(game: Game, limit: Fraction, max_sweeps: int) -> Bracket:
    return certify(game.truth, limit, max_sweeps)


def _cause(certified: Bracket, structural: Bracket, scarce: Bracket) -> str:
    if certified.feasible:
        return "feasible"
    if None in (certified.demand, structural.demand, scarce.demand):
        return "not converged"
    if not structural.feasible:
        return "structural floor"
    return "statistical uncertainty" if scarce.feasible else "scarce visits"


def explain(
    game: Game, counts: Ints, method: Method, limit: Fraction, leading: int, max_sweeps: int
) -> tuple[Record, list[Record]]:
    """The references and counterfactuals of one certificate, and its critical rows, of which `leading` are re-solved."""

    def solve(sets: Sets) -> Bracket:
        return certify(sets, limit, max_sweeps)

    def demand(bracket: Bracket) -> object:
        return bracket.figures()["reset_demand"]

    system, observed = game.system, Observations(game.system, counts, method)
    sets = observed.sets()
    certified, structural, scarce = solve(sets), _structural(game, limit, max_sweeps), solve(_only_scarce(game, sets))
    rows, sensitivity = critical_rows(sets, certified.upper or certified.lower)
    visits, radius = observed.visits[rows], sets.radius[rows] / FULL
    summary = {
        "cause": _cause(certified, structural, scarce),
        "p_shield": float(limit),
        "structural": demand(structural),
        "estimated": demand(solve(observed.estimate)),
        "scarce_rows_only": demand(scarce),
        "certified": demand(certified),
        "critical_rows": len(rows),
        "critical_unseen": int((visits == 0).sum()),
        "critical_at_radius_one": int((radius == 1).sum()),
        "critical_median_visits": np.median(visits) if len(rows) else None,
        "union_all_rows": observed.shares,
    }
    for union in ("safe", "reachable"):
        smaller = Observations(system, counts, replace(method, union=union))
        summary |= {f"union_{union}_rows": smaller.shares, f"union_{union}": demand(solve(smaller.sets()))}
    terms = radius_terms(system.sizes[rows], visits, method.delta_cov, observed.shares)
    listed = [
        {"rank": rank + 1}
        | system.row_names(row)
        | {"visits": int(visits[rank]), "successors": int(system.sizes[row]), "radius": radius[rank]}
        | {"support_term": terms[0][rank], "anytime_term": terms[1][rank] if visits[rank] else None}
        | {"union_term": terms[2][rank], "sensitivity": sensitivity[rank]}
        | {"without_radius": demand(solve(sets.without_radius(rows[[rank]]))) if rank < leading else None}
        for rank, row in enumerate(rows.tolist())
    ]
    return summary, listed


def attribute(run: Run, design: Record, p_total: float, max_sweeps: int) -> dict[str, pd.DataFrame]:
    """Explain each case: a game with a prefix of a stream, or with direct samples of every row."""
    games = {name: GAMES[name]() for name in {case["game"] for case in design["cases"]}}
    limit, seed = shield_limit(p_total, design["delta_cov"]), design["seed"]
    summaries, critical = [], []
    for case in design["cases"]:
        game = games[case["game"]]
        data = "budget" if "budget" in case else "per_row"
        counts = (
            game.count(game.stream(seed, case[data])) if data == "budget" else game.sample_all(case[data], run, seed)
        )
        method = Method(design["sets"], design["delta_cov"], case["mode"], "all")
        summary, rows = explain(game, counts, method, limit, design["leading_rows"], max_sweeps)
        key = {"game": case["game"], "data": data, "size": case[data], "mode": case["mode"]}
        summaries.append(key | summary)
        critical += [key | row for row in rows]
    table = pd.DataFrame(critical, columns=None if critical else ["rank"])
    leading = table[table["rank"] <= design["leading_rows"]]
    return {"attribution": pd.DataFrame(summaries), "leading_rows": leading, "critical_rows": table}
