"""`floorcert spotcheck`, as labellers and their spreadsheets treat it."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from floorcert import Certificate, SpotCheck
from floorcert._core.reader import read_table
from floorcert.cli import main
from floorcert.cli.spotcheck import rounds

PROMISE = "--alpha 0.1 --beta 0.6"
START = f"spotcheck start check --target pool.csv {PROMISE} --seed 2"
STATE = np.random.RandomState(0)
PLACE = STATE.random_sample(3_000)
TRUTH = pd.Series((STATE.random_sample(3_000) < 0.02 + 0.2 * PLACE**2).astype(int), [f"{i:05}" for i in range(3_000)])
POOL = pd.DataFrame({"id": TRUTH.index, "score": (1 - PLACE).round(4), "answer": "=1+1", "judge": TRUTH.to_numpy()})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    POOL.to_csv("pool.csv", index=False)


@pytest.fixture
def run(capsys):
    def run(command, status):
        found, printed = main(shlex.split(command)), capsys.readouterr()
        assert found in np.atleast_1d(status), printed
        return " ".join((printed.out + printed.err).split()) if "--json" not in command else json.loads(printed.out)

    return run


def sheet(number=1):
    rows = pd.read_csv(f"check/round-{number}.csv", dtype=str)
    return rows.assign(loss=TRUTH[rows["id"]].to_numpy()) if "id" in rows else rows


def hand_in(run, rows, status=4, options=""):
    rows.to_csv("filled.csv", index=False)
    return run(f"spotcheck add check filled.csv {options}", status)


def finish(run, fill=lambda rows: rows):
    while (state := run("spotcheck status check --json", [0, 3, 4]))["reason"] == "go-on":
        hand_in(run, fill(sheet(Path(state["sheet"]).stem.split("-")[1])), [0, 3, 4])
    return Certificate.from_dict(state)


def losses():
    return SpotCheck.load("check").search.ledger.losses


def test_rounds_end_in_a_certificate_that_replays_without_the_pool(run):
    assert "GO ON: label the" in run(f"{START} --hint-column judge --plot progress.png", 4)
    assert Path("check/round-1.csv").read_text().splitlines()[0] == "id,answer,loss"
    assert set(sheet()["answer"]) == {"'=1+1"}
    result = finish(run)
    assert TRUTH[result.accepts(POOL["score"])].mean() <= 0.1
    shutil.move("check", "elsewhere")
    Path("pool.csv").unlink()
    assert "CERTIFIED" in run("spotcheck status elsewhere --out c.json --report c.html --plot progress.png", 0)
    assert Certificate.load("c.json").range == result.range == SpotCheck.load("elsewhere").result().range
    assert "floorcert spotcheck status elsewhere" in Path("c.html").read_text()


def test_a_sheet_may_be_sorted_saved_again_and_lose_its_leading_zeros(run):
    run(f"{START} --format xlsx --show answer", 4)
    table = read_table("check/round-1.xlsx")
    assert (table.columns, set(table.text("answer"))) == (["id", "answer", "loss"], {"=1+1"})
    ids = sorted(table.text("id"))
    pd.DataFrame({"Loss ": TRUTH[ids].to_numpy(), "ID": list(map(int, ids))}).to_csv(
        "back.csv", sep=";", index=False, encoding="utf-16"
    )
    run("spotcheck add check back.csv", [0, 4])
    assert losses()[list(map(int, ids))].tolist() == TRUTH[ids].tolist()


def test_a_round_handed_in_twice_changes_nothing(run):
    run(f"{START} --round-size 20", 4)
    hand_in(run, sheet())
    before = {path.name: path.read_bytes() for path in Path("check").iterdir()}
    assert "has 0 new answers" in hand_in(run, sheet())
    assert {path.name: path.read_bytes() for path in Path("check").iterdir()} == before


def test_a_sheet_that_is_partly_done_is_asked_for_again(run):
    run(f"{START} --round-size 20", 4)
    assert "15 blank rows" in hand_in(run, sheet().assign(loss=[0] * 5 + [None] * 15))
    assert sheet(2)["id"].tolist() == sheet()["id"].tolist()[5:]
    hand_in(run, sheet(2).assign(loss=[0] * 13 + [None] * 2))
    assert (len(sheet(3)), sheet(3)["id"].tolist()[:2]) == (22, sheet()["id"].tolist()[-2:])


def test_hard_rows_that_stay_blank_count_as_losses_and_hold_nothing_up(run):
    run(START, 4)
    result = finish(run, lambda rows: rows.assign(loss=rows["loss"].where(rows["loss"] == 0)))
    shutil.rmtree("check")
    run(START, 4)
    assert result.threshold == finish(run).threshold
    assert "no label yet count as losses" in " ".join(result.advice)


def test_blanks_can_be_given_up(run):
    run(START, 4)
    hand_in(run, sheet().assign(loss=None), [3, 4], "--skip-blanks")
    assert finish(run, lambda rows: rows.assign(loss=1)).reason == "frontier-below-floor"
    assert len(SpotCheck.load("check").search.ledger.skipped) == len(sheet())


def test_a_changed_label_goes_on_record_and_lowers_a_loss_only_as_a_correction(run):
    run(f"{START} --round-size 10", 4)
    row = sheet()[:1]
    position = int(row["id"][0])
    hand_in(run, row.assign(loss=1))
    assert "The higher loss counts" in hand_in(run, row.assign(loss=0))
    assert losses()[position] == 1
    hand_in(run, row.assign(loss=0), options="--correct --record record.csv")
    record = pd.read_csv("record.csv", dtype={"id": str})
    assert record[["id", "loss", "handed_in"]].to_numpy().tolist() == [[row["id"][0], 0, loss] for loss in (1, 0, 0)]


def test_two_people_at_once_lose_nothing(run):
    run(f"{START} --round-size 24", 4)
    for part in range(2):
        sheet()[part::2].to_csv(f"{part}.csv", index=False)
    command = [sys.executable, "-m", "floorcert", "spotcheck", "add", "check"]
    both = [subprocess.Popen([*command, f"{part}.csv"], stdout=subprocess.DEVNULL) for part in range(2)]
    assert [own.wait() for own in both] == [4, 4]
    assert np.count_nonzero(~np.isnan(losses())) == 24


def test_a_kill_before_the_next_sheet_loses_nothing(run, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    run(f"{START} --round-size 20", 4)
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "write_table", killed)
        hand_in(run, sheet(), 130)
    assert np.count_nonzero(~np.isnan(losses())) == 20
    assert "floorcert spotcheck add check" in run("spotcheck status check", 4)
    assert "label the 20 rows" in run("spotcheck add check", 4)


def test_no_file_of_the_users_is_overwritten(run):
    run(f"{START} --round-size 20", 4)
    Path("check/round-2.csv").write_text("mine")
    assert "round-3.csv" in hand_in(run, sheet())
    assert "holds a spot check already" in run(START, 2)
    assert "not an empty folder" in run(START.replace("start check", "start ."), 2)
    for output in ("--out check/check.json", "--record check/round-1.csv", "--record pool.csv"):
        assert "is an input" in run(f"spotcheck status check {output}", 2)
    assert Path("check/round-2.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        (POOL.assign(score=POOL["score"].mask(POOL.index == 7, 0.5)), "1 rows have another score, such as '00007'"),
        (POOL.assign(judge=1 - POOL["judge"]), "another hint"),
        (POOL.drop(9), "1 rows are missing, such as '00009'"),
        (pd.concat([POOL, POOL[:2].assign(id=["a", "b"])]), "2 rows are new"),
        (pd.concat([POOL, POOL[:2]]), "repeats the ids"),
    ],
)
def test_a_changed_pool_is_noticed(run, changed, message):
    run(f"{START} --hint-column judge", 4)
    changed.to_csv("pool.csv", index=False)
    assert message in hand_in(run, sheet(), 2)


def test_a_pool_may_be_sorted_and_moved(run):
    run(f"{START} --round-size 20", 4)
    POOL.assign(answer=POOL["id"]).sort_values("score").to_parquet("moved.parquet")
    Path("pool.csv").unlink()
    assert "is gone" in hand_in(run, sheet(), 2)
    hand_in(run, sheet(), options="--target moved.parquet")
    assert sheet(2)["answer"].equals(sheet(2)["id"].rename("answer"))
    assert losses()[sheet()["id"].astype(int)].tolist() == sheet()["loss"].tolist()
    assert finish(run).certified


def test_the_advice_to_go_on_works_after_a_budget_and_after_the_pool(run):
    POOL[:120].to_csv("pool.csv", index=False)
    POOL[120:].to_csv("more.csv", index=False)
    run(f"{START} --budget 10", 4)
    command = finish(run).advice[-1].splitlines()[1]
    run(command.removeprefix("floorcert"), 4)
    command = finish(run).advice[-1].splitlines()[1].replace("POOL MORE-ROWS", "pool.csv more.csv")
    run(command.removeprefix("floorcert") + " --budget 400", 4)
    assert (finish(run).certified, finish(run).target_rows) == (True, 3_000)


@pytest.mark.parametrize("joined", [False, True])
def test_the_command_that_a_refusal_advises_runs_to_a_certificate(run, joined):
    bought = TRUTH[:50].rename("loss").rename_axis("id").reset_index()
    bought.to_csv("labels.csv", index=False)
    (POOL if joined else POOL.merge(bought, how="left")).to_csv("pool.csv", index=False)
    refusal = run(f"certify --target pool.csv {PROMISE} --json" + " --labels labels.csv --id-column id" * joined, 3)
    [command] = [item.splitlines()[1] for item in refusal["advice"] if "\n" in item]
    if not joined:
        assert "add --after-certify" in run(START, 2)
    run(command.removeprefix("floorcert") + " --seed 0", 4)
    assert finish(run).certified
    assert losses()[:50].tolist() == bought["loss"].tolist()


def test_a_pool_with_no_ids_and_a_loss_from_the_truth(run):
    rows = pd.DataFrame({"p": 0.5 + POOL["score"] / 2, "guess": "cat"})
    rows.to_csv("pool.csv", index=False)
    run(f"{START} --score-sql 'greatest(p, 1 - p)' --prediction-column guess --truth-column truth", 4)
    assert sheet().columns.tolist() == ["row_number", "guess", "truth"]

    def fill(own):
        wrong = TRUTH.to_numpy()[own["row_number"].astype(int) - 1]
        return own.assign(truth=np.where(wrong, "dog", "cat")).drop(columns="guess")

    assert finish(run, fill).reading["score_sql"] == "greatest(p, 1 - p)"
    assert np.nansum(losses() - TRUTH.to_numpy()) == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"{START} --show score", "would sway"),
        (f"{START} --show question", "no column 'question'"),
        (f"{START} --round-size 0", "whole number"),
        (START.replace("pool.csv", "-"), "not a pipe"),
        ("spotcheck add check", "holds no spot check"),
    ],
)
def test_bad_input_leaves_no_folder(run, command, message):
    assert message in run(command, 2)
    assert not Path("check").exists()


def test_a_sheet_of_other_rows_is_refused(run):
    run(START, 4)
    assert "no row has the ids 'x'" in hand_in(run, pd.DataFrame({"id": ["x"], "loss": [0]}), 2)
    unasked = POOL[~POOL["id"].isin(sheet()["id"])][:3].assign(loss=0)
    assert "asked for none" in hand_in(run, unasked, 2)
    assert "3 labels of rows that were not asked for" in hand_in(run, pd.concat([sheet()[:1], unasked]))
