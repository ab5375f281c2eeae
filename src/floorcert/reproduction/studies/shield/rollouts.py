"""Episodes of a true game under the runtime shield."""

import random
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.intervals import lower_bound, upper_bound
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.shield.games import GAMES
from floorcert.reproduction.studies.shield.games.game import EPISODE_STEPS, Game
from floorcert.shield.bracket import Bracket, certify, shield_limit
from floorcert.shield.runtime import Shield, shield_table
from floorcert.shield.sets import Method, Observations

Record = dict[str, Any]
EGOS, OPPONENTS = ("unshielded", "random", "reckless"), ("random", "adversarial")
_OUTCOMES = ("ego", "opponent", "episodes", "unsafe", "share_unsafe", "low", "high")


def unsafe_episodes(game: Game, bracket: Bracket, ego: str, opponent: str, episodes: int, seed: int) -> int:
    """How many episodes end in an unsafe state.

    Ego takes any action at random, an allowed one at random, or the riskiest that is allowed. The adversary sees that action,
    knows the true probabilities, and takes the reply with the highest expected certified risk.
    """
    system, table, generator = game.system, shield_table(bracket), random.Random(seed)
    states, actions, replies = system.names
    risks = np.array([table[name]["risk"] for name in states])
    expected = np.add.reduceat(game.probabilities * risks[system.successors], system.starts[:-1])
    worst = expected.reshape(-1, len(replies)).argmax(axis=1).tolist()
    shield, successors, unsafe = Shield(table), system.successors.tolist(), 0
    for _ in range(episodes):
        state = game.draw_reset(generator.random())
        shield.reset(states[state])
        for _ in range(EPISODE_STEPS):
            options = actions if ego == "unshielded" else shield.allowed
            costs = table[states[state]]["actions"]
            action = max(options, key=costs.__getitem__) if ego == "reckless" else generator.choice(options)
            choice = state * len(actions) + actions.index(action)
            reply = worst[choice] if opponent == "adversarial" else generator.randrange(len(replies))
            state = successors[game.draw_entry(choice * len(replies) + reply, generator.random())]
            if game.ends[state]:
                break
            if ego != "unshielded":
                shield.advance(action, states[state])
        unsafe += bool(system.unsafe[state])
    return unsafe


def rollouts(run: Run, design: Record, p_total: float, max_sweeps: int) -> pd.DataFrame:
    """For each case, the share of episodes that end unsafe, with one-sided 95% bounds. An infeasible case plays none."""
    limit, episodes, records = shield_limit(p_total, design["delta_cov"]), design["episodes"], []
    for case in design["cases"]:
        game = GAMES[case["game"]]()
        counts = game.count(game.stream(design["seed"], case["budget"]))
        method = Method(case["sets"], design["delta_cov"], case["mode"], "all")
        bracket = certify(Observations(game.system, counts, method).sets(), limit, max_sweeps)
        figures = bracket.figures()
        key = case | {name: figures[name] for name in ("status", "reset_demand", "p_shield")}
        if not bracket.feasible:
            records.append(key)
            continue
        for ego, opponent in product(EGOS, OPPONENTS):
            seed = int(run.stream(("shield", "rollouts", case["game"], ego, opponent)).integers(2**63))
            unsafe = unsafe_episodes(game, bracket, ego, opponent, episodes, seed)
            bounds = float(lower_bound(unsafe, episodes)), float(upper_bound(unsafe, episodes))
            outcome = (ego, opponent, episodes, unsafe, unsafe / episodes, *bounds)
            records.append(key | dict(zip(_OUTCOMES, outcome, strict=True)))
    return pd.DataFrame(records, columns=[*key, *_OUTCOMES])
