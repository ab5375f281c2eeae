"""Cells and searches of the paper's studies, beside the values that the authors' release gives."""

import pytest

from floorcert.reproduction.engine.escalation import escalate


@pytest.mark.parametrize(
    ("cell", "released"),
    [
        ((1, 256, 160), [0, 0, 0, 0, 0, 0, 0, 0, 932, 496, 0, 0]),
        ((1, 39587, 903), [525, 0, 0, 0, 0, 0, 0, 0, 1000, 323, 0, 0]),
        ((3, 262144, 262144), [1000, 0, 957, 0, 1000, 26, 1000, 1000, 1000, 0, 0, 0]),
        ((4, 11226, 1695), [458, 0, 0, 0, 0, 0, 0, 0, 1000, 13, 0, 0]),
    ],
)
def test_grid_cell(study, cell, released):
    rows = study("grid").rows(**dict(zip(("level", "n", "m"), cell, strict=True)))
    assert [row[count] for row in rows for count in ("outputs", "violations")] == released


def test_escalated_cell(study, config):
    grid = study("grid")
    place = [task["labels"] for task in grid.tasks].index({"level": 1, "n": 139597, "m": 262144})
    rows = [{"task": place, **row} for row in grid.rows(**grid.tasks[place]["labels"])]
    worlds = {name: world.to_dict() for name, world in grid.lab.worlds.items()}
    rows += escalate(
        [rows], grid.tasks, worlds, grid.arms, grid.lab.run, config["promise"], True, config["grid"]["escalation"]
    )
    bprime = [row for row in rows if row["arm"] == "bprime"]
    assert [sum(row[count] for row in bprime) for count in ("replications", "outputs")] == [2000, 238]


def test_matched_pairs(study):
    rows = study("pairs", ratios=[1.15], pairs_per_ratio=1).rows()
    assert [row["onset"] for row in rows] == [29343, 1000, 32000, 1000, None, 215269, None, 215269]
    assert rows[0]["localized"] == pytest.approx(2.336406155, abs=1e-9)


def test_bite(study):
    """The smallest slack has a probe that stays undecided until its last replications."""
    onsets = [row["onset"] for row in study("bite", slacks=[0.16, 0.017, 0.014]).rows(family="headline")]
    assert onsets[:2] == [2139, 149383]
    assert onsets[2] > onsets[1]


def test_interpolated_slack(study):
    [oracle, bprime] = study("thresholds").rows(part="R021", n=16384)
    assert oracle["onset"] == pytest.approx(0.04126206677, abs=1e-11)
    assert bprime["onset"] is None


def test_aimed_world(study):
    [row] = study("dense", floors=[0.6], surfaces=[{"points": 6, "replications": 400}]).rows(n=65536, m=65536)
    assert row["onset"] == pytest.approx(0.2425)
