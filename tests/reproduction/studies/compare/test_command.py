"""floorcert compare, and users' files in the other studies, through the real workflow."""

import json
import subprocess
import sys

import pandas as pd
import pytest

from floorcert._core.errors import InputError
from floorcert.cli import main
from floorcert.reproduction.workflow import own

COPY = "from floorcert.arms.bprime import decide\n"
ROWS = """
from margins import MARGIN
NAME = "<b>$50 & up_"
def choose_threshold(source_scores, source_losses, target_scores, setting):
    return 0.3 + MARGIN
"""


def times(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.rglob("*.json.gz") if "origins" not in path.parts}


def test_a_scoreboard_and_an_edit_beside_one_arm(tmp_path):
    (tmp_path / "my arms").mkdir()
    for name, text in {"twin": COPY, "fixed": ROWS, "margins": "MARGIN = 0"}.items():
        (tmp_path / "my arms" / f"{name}.py").write_text(text)
    (tmp_path / "few.json").write_text(json.dumps({"compare": {"arms": ["bprime", "plug_in"]}}))
    command = [sys.executable, "-m", "floorcert", "compare", "my arms/twin.py", "my arms/fixed.py", "--preset", "small"]
    command += ["--configfile", "few.json", "--directory", "out", "--cores", "1"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    results = tmp_path / "out" / "results"
    board = pd.read_csv(results / "compare" / "scoreboard.csv", index_col="arm")
    assert board["valid"].to_dict() == {"bprime": True, "twin": True, "plug_in": False, "fixed": False}
    assert board.drop(columns=["name", "rank"]).loc["twin"].equals(board.drop(columns=["name", "rank"]).loc["bprime"])
    assert "| 1 | B′ | passes |" in printed
    assert "&lt;b&gt;$50 &amp; up_" in (results / "compare" / "scoreboard.html").read_text()
    assert r"\$50 \& up\_" in (results / "compare" / "scoreboard.tex").read_text()

    before = times(results)
    (tmp_path / "my arms" / "margins.py").write_text("MARGIN = 0.25")
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert {name for name, time in times(results).items() if time != before[name]} == {"fixed.shard_1_of_1.json.gz"}
    assert (
        not pd.read_csv(results / "compare" / "scoreboard.csv", index_col="arm").loc["fixed"].equals(board.loc["fixed"])
    )


def test_a_mistake_stops_the_command_before_any_job(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("def decide(counts, setting):\n    return counts.sorce\n")
    assert main(["compare", "mine.py"]) == 2
    assert "mine.py, line 2: return counts.sorce" in capfd.readouterr().err
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("files", "words"),
    [(["bprime.py"], "a built-in arm"), (["a/mine.py", "b/mine.py"], "that of a/mine.py"), (["my arm.py"], "letters")],
)
def test_names_that_would_be_mistaken_are_refused(files, words):
    taken = {}
    with pytest.raises(InputError, match=words):
        [own.add_arm(taken, file) for file in files]


def test_a_file_joins_the_papers_studies_and_moves_no_other_arm(make_workflow):
    """The twin of B′ must get its numbers, with the grid's escalation too."""
    lists = {"grid": ["oracle_a", "bprime"], "budget": ["oracle_a", "bprime"], "envelope": ["oracle_a", "bprime"]}
    lists |= {"head_to_head": ["bprime"], "bite": ["bprime"]}
    config = {study: {"arms": ["twin.py", *arms]} for study, arms in lists.items()}
    config["grid"] |= {"worlds": ["continuum1"], "sizes": [139597, 262144], "shards": {"pooled": 1}}
    workflow = make_workflow(config)
    (workflow.folder / "twin.py").write_text(COPY)
    tables = ["grid", "budget", "head_to_head", "envelope", "bite"]
    workflow(*(f"results/seeds/1/{name}.csv" for name in tables), "--cores", "1")
    *wide, envelope, bite = (pd.read_csv(workflow.results / "seeds" / "1" / f"{name}.csv") for name in tables)
    assert wide[0]["replications"].nunique() > 1
    for table in wide:
        assert table.filter(like="twin_").to_numpy().tolist() == table.filter(like="bprime_").to_numpy().tolist()
        assert table.filter(like="twin_").any(axis=None)
    for table, column in ((envelope, "onset"), (bite, "required_n")):
        mine, theirs = (table.loc[table["arm"] == arm, column].dropna().tolist() for arm in ("twin", "bprime"))
        assert mine == theirs != []
