"""Shields: the solver beside plain NumPy sweeps, its growth with the rows, the command, and the workflow."""

from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import Bench
from floorcert._core.arrays import Ints
from floorcert.reproduction.studies.shield.games.game import Game
from floorcert.reproduction.studies.shield.games.pursuit import pursuit
from floorcert.shield.bracket import certify
from floorcert.shield.rows import ONE
from floorcert.shield.sets import FULL, Sets

LIMIT = Fraction(3, 20)


def plain_sweeps(sets: Sets) -> Ints:
    """The upper bound alone, by the textbook method: every sweep sorts and weighs every row of every state."""
    system = sets.system
    slots = np.arange(system.sizes.max())
    entries = system.starts[:-1, None] + np.minimum(slots, system.sizes[:, None] - 1)
    successors, centre = system.successors[entries], sets.centre[entries] * (slots < system.sizes[:, None])
    shape = len(system.unsafe), len(system.names.actions), len(system.names.replies)
    values = system.unsafe * ONE
    while True:
        reached = values[successors]
        order = np.argsort(-reached, axis=1)
        reached, held = np.take_along_axis(reached, order, 1), np.take_along_axis(centre, order, 1).cumsum(axis=1)
        weights = np.minimum(-(-held[:, :-1] * FULL // sets.totals[:, None]) + sets.radius[:, None], FULL)
        rows = reached[:, -1] - (np.diff(reached) * weights).sum(axis=1) // FULL
        raised = np.where(system.unsafe, ONE, rows.reshape(shape).max(axis=2).min(axis=1))
        if np.array_equal(raised, values):
            return values
        values = raised


def write_files(game: Game, counts: Ints | None, steps: int, folder: Path) -> list[str]:
    """A game as a user's files, with a log of counts or else of one line a step, and the options that name them."""
    system, row = game.system, game.system.entry_row
    codes = {"state": system.state[row], "action": system.action[row], "opponent_action": system.reply[row]}
    legal = pd.DataFrame(codes | {"next_state": system.successors})
    roles = np.select([system.unsafe, game.terminal, system.reset_shares > 0], ["unsafe", "terminal", "reset"], "")
    states = pd.DataFrame({"state": range(len(roles)), "role": roles})[roles != ""]
    log = legal.iloc[game.stream(0, steps)] if counts is None else legal.assign(count=counts)
    for name, table in {"legal": legal, "states": states, "log": log}.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return ["--allow-unreachable", *(f"--{name}={name}.csv" for name in ("legal", "states", "log"))]


def run(bench: Bench) -> None:
    usual, large = pursuit((4, 1), (0, 0)), pursuit((7, 1), (0, 0), side=12)
    sizes = {game: f"{len(game.system.state):,} rows" for game in (usual, large)}

    ends: list[Ints] = []  # the baseline runs once, as its memory is not reported
    plain = bench.call(lambda: None if len(ends) else ends.append(plain_sweeps(usual.truth)), repeats=1)
    upper = certify(usual.truth, LIMIT).upper
    if upper is None or np.abs(upper.values - ends[0]).max() > 1e-6 * ONE:
        raise RuntimeError("the solver and the plain sweeps disagree")
    small = bench.call(partial(certify, usual.truth, LIMIT))
    baseline = f"plain NumPy sweeps, upper bound only, {plain.cpu:.3g} s"
    feature = "shield: structural Pursuit, bracket and exact check"
    bench.report(feature, "Python", sizes[usual], small, baseline, small.cpu / plain.cpu, "≤ 0.33")
    big = bench.call(partial(certify, large.truth, LIMIT), repeats=1)
    bench.report(
        feature, "Python", sizes[large], big, f"memory at {sizes[usual]}", big.peak_mb / small.peak_mb, "≤ about 10"
    )

    for game, steps in ((usual, 250_000), (large, 2_500_000)):
        cost = bench.floorcert("shield", *write_files(game, None, steps, bench.folder))
        bench.report("shield: refusal with a sampling plan", "command", f"{sizes[game]}, {steps:,} log lines", cost)
        counts = game.sample(np.full(len(game.system.state), 5000), np.random.default_rng(0))
        cost = bench.floorcert("shield", *write_files(game, counts, 0, bench.folder), "--out=shield.json")
        bench.report("shield: certificate", "command", f"{sizes[game]}, 5,000 samples of each", cost)

    cost = bench.workflow("results/shield/summary.csv")
    bench.report_floors("shield: the sweep", "5 games, 5 seeds, 3 budgets", cost, "≤ 1")
