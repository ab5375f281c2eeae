"""`floorcert watch`, as a cron job runs it."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from floorcert.cli import main


def week(number, risk=0.04, low=0.0, rows=600):
    state = np.random.RandomState(number)
    return pd.DataFrame(
        {
            "id": [f"{number}-{row}" for row in range(rows)],
            "time": pd.Timestamp("2024-01-01") + pd.to_timedelta(7 * (number - 1 + state.random_sample(rows)), "D"),
            "team": np.resize(["Red", "Blue"], rows),
            "p": (state.random_sample(rows) - low).round(3),
            "ok": (state.random_sample(rows) > risk).astype(int),
        }
    )


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    def run(command, status):
        found, printed = main(shlex.split(command)), capsys.readouterr()
        assert found == status, printed
        return json.loads(printed.out) if "--json" in command else " ".join((printed.out + printed.err).split())

    monkeypatch.chdir(tmp_path)
    week(0, rows=2_000).to_csv("audit.csv", index=False)
    options = "--target audit.csv --score-column p --correct-column ok --alpha 0.1 --beta 0.6 --thresholds 0.2"
    run(f"certify {options} --out c.json", 0)
    run(f"certify {options} --by team --out teams.json", 0)
    return run


def test_files_and_dates_give_one_answer_and_a_shells_order_is_mended(run):
    weeks = [week(number, 0.04 if number < 10 else 0.25) for number in range(1, 12)]
    for number, rows in enumerate(weeks, 1):
        (rows.drop(columns="ok") if number == 3 else rows).to_csv(f"week-{number}.csv", index=False)
    files = run(f"watch c.json {' '.join(sorted(map(str, Path().glob('week-*'))))} --json --plot w.png", 3)
    weeks[2]["ok"] = None
    pd.concat(weeks).sample(frac=1, random_state=0).to_csv("all.csv", index=False)
    dates = run("watch c.json all.csv --date-column time --every week --json", 3)
    assert (files["cause"], files["since"], dates["since"]) == ("risk", "week-10.csv", "2024-03-04")
    assert files["tracks"][0]["evidence"] == pytest.approx(dates["tracks"][0]["evidence"])
    assert Path("w.png").stat().st_size


def test_coverage_needs_no_labels(run):
    week(1).drop(columns="ok").to_csv("1.csv", index=False)
    week(2, low=0.4).drop(columns="ok").to_csv("2.csv", index=False)
    assert "The risk is not watched yet: 0 labels" in run("watch c.json 1.csv", 0)
    assert "broken by coverage, since batch 2.csv" in run("watch c.json 1.csv 2.csv", 3)
    assert "no column 'right'" in run("watch c.json 1.csv --correct-column right", 2)


def test_picked_rows_come_back_as_labels(run):
    rows = week(1, 0.3)
    rows.drop(columns="ok").to_csv("1.csv", index=False)
    assert "has 200 rows to label" in run("watch c.json 1.csv --pick 200 --sheet next.csv", 0)
    sheet = pd.read_csv("next.csv")
    assert sheet.columns.tolist() == ["id", "time", "team", "ok"]
    assert "count as right: 200" in run("watch c.json 1.csv --labels next.csv", 0)
    filled = sheet[["id"]].merge(rows)
    assert filled["p"].min() >= 0.2
    filled[["id", "ok"]][:150].to_csv("next.csv", index=False)
    assert "left as it is" in run("watch c.json 1.csv --labels next.csv --pick 200 --sheet next.csv", 3)
    assert len(pd.read_csv("next.csv")) == 150


def test_a_segment_raises_its_own_alarm(run):
    rows = week(1)
    rows.assign(
        ok=rows["ok"].where(rows["team"] == "Red", rows.index % 3 > 0) * 1, team=rows["team"].str.upper()
    ).to_csv("1.csv", index=False)
    assert "The risk of 'Blue' was above alpha" in run("watch teams.json 1.csv --plot w.png", 3)


def test_rows_given_twice_are_refused_and_ids_that_start_again_are_not(run):
    week(1).to_csv("1.csv", index=False)
    pd.concat([week(1), week(2)]).to_csv("both.csv", index=False)
    week(2).assign(id=week(1)["id"]).to_csv("2.csv", index=False)
    assert "both.csv, line 2: an earlier row has the id '1-0'" in run("watch c.json 1.csv both.csv", 2)
    run("watch c.json 1.csv 2.csv", 0)
