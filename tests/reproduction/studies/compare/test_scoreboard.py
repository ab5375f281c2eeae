"""The scoreboard's decisions, on counts that are made up, and its worlds."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, binomtest

from floorcert._core import files
from floorcert.reproduction.studies.compare import analysis, typeset
from floorcert.reproduction.studies.compare.worlds import binned
from floorcert.reproduction.studies.stratified.boundary_worlds import RowWorld, Stratum

AUDIT = {"tolerance": 0.0625, "holm_level": 0.05}


def rows_of(arm, labels, grid=(500, 0), boundary=0, breakage=0):
    """Each part has the given counts in one place, and a second place with no violation."""
    place = {"arm": arm, "n": 9, "m": 9, "replications": 1000}
    rows = [
        place | {"part": part, "place": name, "outputs": outputs, "violations": hits}
        for part, (outputs, violations) in {
            "grid": grid,
            "boundary": (900, boundary),
            "breakage": (900, breakage),
        }.items()
        for name, hits in ((0.0, 0), (0.4, violations))
    ]
    search = {"arm": arm, "part": "labels", "cells": 4, "slack": 0.12, "least": 64, "most": 10**6}
    return [*rows, search | {"onset": labels, "onset_low": labels and labels / 2, "onset_high": None}]


def scored(**arms):
    shard = [{"task": 0, **row} for arm, options in arms.items() for row in rows_of(arm, **options)]
    trials = [{"arm": arm, "reads": "counts", "knows_weights": False} for arm in arms]
    return analysis.analyse([shard], trials, {arm: arm.title() for arm in arms}, {"delta": 0.05}, AUDIT)


def least_rejected(trials, rate):
    return next(hits for hits in range(trials) if binom.sf(hits - 1, trials, rate) <= 0.05 / 2)


def test_an_arm_fails_at_the_first_count_that_holms_test_rejects():
    grid, boundary = least_rejected(500, 0.0625), least_rejected(1000, 0.05)
    board = scored(
        near={"labels": 900, "grid": (500, grid - 1), "boundary": boundary - 1, "breakage": boundary - 1},
        grid={"labels": 100, "grid": (500, grid)},
        edge={"labels": 200, "boundary": boundary},
        broken={"labels": 800, "breakage": boundary},
    )["scoreboard"].set_index("arm")
    assert list(board["verdict"].items()) == [
        ("broken", "passes"),
        ("near", "passes"),
        ("grid", "fails the grid"),
        ("edge", "fails the boundary worlds"),
    ]
    assert board.loc["grid", "grid_worst_rate"] == grid / 1000
    assert list(board["holm_rejections"]) == [0, 0, 1, 0]
    assert board["breakage_onset"].dropna().to_dict() == {"broken": 0.4}
    worst = board.loc["edge", ["boundary_worst_rate", "boundary_worst_rate_low", "boundary_worst_rate_high"]]
    assert list(worst) == pytest.approx([boundary / 1000, *binomtest(boundary, 1000).proportion_ci()])
    assert board.loc["near", "certify_rate_error"] == pytest.approx(1.96 * np.sqrt(0.25 / 999 / 2))


def test_an_invalid_arm_ranks_below_one_that_never_certifies():
    tables = scored(
        eager={"labels": 64, "grid": (1000, 900)},
        never={"labels": None, "grid": (0, 0)},
        seldom={"labels": None, "grid": (3, 0)},
        slow={"labels": 123_456},
    )
    board = tables["scoreboard"]
    assert list(zip(board["rank"], board["arm"], strict=True)) == [
        (1, "slow"),
        (2, "seldom"),
        (3, "never"),
        (4, "eager"),
    ]
    summary = pd.DataFrame(typeset.tables(board, tables["labels"])["summary"][1:])
    assert list(summary[3]) == ["123,000 [61,700, ∞]", "> 1,000,000", "> 1,000,000", "≤ 64"]


def test_a_boundary_world_keeps_its_truth_in_bins():
    rows = RowWorld([Stratum(0, 1, 0.5, 0.3, 0.9), Stratum(2, 2, 0.3, 0.2, 0.1), Stratum(1, 2, 0.2, 0.5, 0.2)])
    world = binned(rows, 2)
    assert [world.coverage, world.risk] == pytest.approx(np.array(rows.truth(np.array([2, 1.5, 1, 0.5, 0]))))
    assert (world.cells.tolist(), world.bound) == ([0, 1, 1, 2, 2], 2.5)


def test_the_places_that_are_tested_and_the_names_of_columns(tmp_path):
    """One wrong output has a p-value of 1/16, which Holm rejects at 0.1 only if the cells with no output are left out."""
    rows = rows_of("None", 100, boundary=least_rejected(1000, 0.05))
    rows[:2] = [rows[0] | {"outputs": 0}, rows[0] | {"outputs": 1, "violations": 1}]
    rows += [rows[2] | {"outputs": 0}] * 50 + [
        rows[2] | {"part": "flights", "violations": hits} for hits in (5, 0, 9, 0)
    ]
    rows += [rows[6] | {"cells": 16, "onset": 200}, rows[6] | {"slack": 0.04, "onset": 300}]
    trials = [{"arm": "None", "reads": "rows", "knows_weights": False}]
    tables = analysis.analyse(
        [[{"task": 0, **row} for row in rows]], trials, {"None": "1.0"}, {"delta": 0.05}, AUDIT | {"holm_level": 0.1}
    )
    tables["scoreboard"].to_csv(tmp_path / "board.csv", index=False)
    row = files.load(tmp_path / "board.csv").iloc[0]
    assert list(row[["arm", "name", "verdict", "flights_worst_rate"]]) == ["None", "1.0", "fails the grid", 0.009]
    assert list(row[["labels", "labels_K16", "labels_slack0.04"]]) == [100, 200, 300]
    assert tables["violations"]["outputs"].dtype == int
    assert ",2000," in (tmp_path / "board.csv").read_text()
