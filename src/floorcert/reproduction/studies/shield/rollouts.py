"""Episodes of a true game under the runtime shield."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from floorcert._core.intervals import lower_bound, upper_bound
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.shield.games import GAMES
from floorcert.reproduction.studies.shield.games.game import EPISODE_STEPS, Game
from floorcert.shield.bracket import certify, shield_limit
from floorcert.shield.runtime import Shield, Table, shield_table
from floorcert.shield.sets import Method, Observations

Record = dict[str, Any]
EGOS, OPPONENTS = ("unshielded", "random", "reckless"), ("random", "adversarial")
_MOST_POSITIONS = 10_000
_OUTCOMES = ("ego", "opponent", "episodes", "unsafe", "share_unsafe", "low", "high")


class _Position:
    """A shield in a state. The shield is asked about each move once, since episodes meet the same budgets again and again."""

    __slots__ = ("after", "bits", "count", "options", "shield")

    def __init__(self, shield: Shield, options: Sequence[int]) -> None:
        self.shield, self.options, self.count, self.bits = shield, options, len(options), len(options).bit_length()
        self.after: dict[int, _Position] = {}


def unsafe_episodes(game: Game, table: Table, ego: str, opponent: str, episodes: int, seed: int) -> int:
    """How many episodes end in an unsafe state.

    Ego takes any action at random, an allowed one at random, or the riskiest that is allowed. The adversary sees that action,
    knows the true probabilities, and takes the reply with the highest expected certified risk.
    """
    system, generator = game.system, random.Random(seed)
    states, actions, replies = system.names
    risks = np.array([table[name]["risk"] for name in states])
    expected = np.add.reduceat(game.probabilities * risks[system.successors], system.starts[:-1])
    worst = expected.reshape(-1, len(replies)).argmax(axis=1).tolist()
    successors, ends, (cumulative, starts) = system.successors.tolist(), game.ends, game.cumulative
    known: dict[tuple[int, float], _Position] = {}

    def position(shield: Shield, state: int) -> _Position:
        if (state, shield.budget) not in known:
            options = actions if ego == "unshielded" else shield.allowed
            options = [max(options, key=table[states[state]]["actions"].__getitem__)] if ego == "reckless" else options
            known[state, shield.budget] = _Position(
                shield, [state * len(actions) + actions.index(own) for own in options]
            )
        return known[state, shield.budget]

    random_bits, uniform, width, unsafe = generator.getrandbits, generator.random, len(replies), 0
    reckless, adversarial, bits = ego == "reckless", opponent == "adversarial", width.bit_length()
    for _ in range(episodes):
        state, shield = game.draw_reset(uniform()), Shield(table)
        shield.reset(states[state])
        here = position(shield, state)
        for _ in range(EPISODE_STEPS):
            # These loops draw as `random.choice` does, in half the time.
            while (pick := 0 if reckless else random_bits(here.bits)) >= here.count:
                pass
            choice = here.options[pick]
            while (reply := worst[choice] if adversarial else random_bits(bits)) >= width:
                pass
            row = choice * width + reply
            entry = bisect_right(cumulative, uniform(), starts[row], starts[row + 1])
            if ends[state := successors[entry]]:
                break
            if entry not in here.after:
                shield = copy(here.shield)
                if ego != "unshielded":
                    shield.advance(actions[choice % len(actions)], states[state])
                here.after[entry] = position(shield, state)
            here = here.after[entry]
        unsafe += bool(system.unsafe[state])
        if len(known) > _MOST_POSITIONS:
            known.clear()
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
        table = shield_table(bracket)
        for ego, opponent in product(EGOS, OPPONENTS):
            seed = int(run.stream(("shield", "rollouts", case["game"], ego, opponent)).integers(2**63))
            unsafe = unsafe_episodes(game, table, ego, opponent, episodes, seed)
            bounds = float(lower_bound(unsafe, episodes)), float(upper_bound(unsafe, episodes))
            outcome = (ego, opponent, episodes, unsafe, unsafe / episodes, *bounds)
            records.append(key | dict(zip(_OUTCOMES, outcome, strict=True)))
    return pd.DataFrame(records, columns=[*key, *_OUTCOMES])
