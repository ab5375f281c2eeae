"""`floorcert certify`, `plan` and `example`, and the workflow's target."""

import json
import subprocess
import sys

import pandas as pd
import pytest

from floorcert import certify
from floorcert.cli import main

PROMISE = "--alpha 0.1 --beta 0.6"
SHIFT = f"--source source.csv --target target.csv {PROMISE} --assume covariate-shift"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command among the example files, for its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(command):
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    assert run("example")[0] == 0
    return run


@pytest.mark.parametrize(
    ("command", "status", "text"),
    [
        (f"certify --target audited.csv {PROMISE}", 0, "CERTIFIED"),
        (f"certify {SHIFT} --group-column channel --drift 0.01", 0, "Drift tolerance"),
        (f"certify --source source.csv --target target.csv {PROMISE}", 3, "no-evidence"),
        (f"certify --target target.csv {PROMISE}", 3, "Its columns are: 'score', 'channel'"),
        (f"certify {SHIFT.replace('target.csv', 'drifted.csv')}", 3, "assumption-contradicted"),
        (f"certify {SHIFT} --method bprime --weight-bound 3 --seed 5", 3, "seed 5"),
        (f"certify {SHIFT.replace('0.1', '0.15')} --method oracle --weight-bound 3", 0, "oracle"),
        (f"certify {SHIFT} --thresholds 0.7 -1", 0, "score >= 0.7\n"),
        (f"certify {SHIFT.replace('0.1', '10')}", 2, "must be a fraction"),
        (f"certify {SHIFT.replace('0.1', '10%')}", 2, "wants a fraction"),
        (f"certify {SHIFT} --score-column confidence", 2, "no column 'confidence'. Its columns are: 'score'"),
        (f"certify {SHIFT} --loss-column weight", 2, "source.csv, line"),
        (f"certify {SHIFT} --loss-column loss --correct-column ok", 2, "not both"),
        (f"certify {SHIFT} --group-column Score", 2, "a column each"),
        (f"certify {SHIFT.replace('target.csv', 'source.csv')}", 2, "separate samples"),
        (f"certify {SHIFT} --plot target.csv", 2, "is an input"),
        (f"certify {SHIFT} --plot plot.txt", 2, ".png or .pdf"),
        (f"certify --target audited.csv {PROMISE} --correct-column ok", 2, "no column 'ok'"),
        (f"certify --target target.csv {PROMISE} --assume covariate-shift", 2, "give --source"),
        (f"certify --target missing.csv {PROMISE}", 2, "does not exist"),
        (f"plan {PROMISE}", 2, "guessed"),
        ("certify --help", 0, "examples:"),
        ("plan --help", 0, "examples:"),
    ],
)
def test_status_and_message(run, command, status, text):
    found, printed = run(command)
    assert found == status
    assert text in printed.replace("\n  ", " ")


def test_other_columns_and_formats_give_the_python_result(run):
    source, target = pd.read_csv("source.csv"), pd.read_csv("audited.csv")
    columns = {"scores": "score", "losses": "loss", "groups": "channel"}
    data = {
        f"{side}_{key}": rows[name]
        for side, rows in (("source", source), ("target", target))
        for key, name in columns.items()
    }
    expected = certify(**data, alpha=0.1, beta=0.6, assume="covariate-shift").to_dict()
    source.assign(right=source.pop("loss") == 0).rename(columns={"score": "p"}).to_parquet("s.parquet")
    target.assign(right=1 - target.pop("loss")).rename(columns={"score": "P"}).to_json(
        "t.jsonl.gz", orient="records", lines=True
    )
    options = "--source s.parquet --target t.jsonl.gz --score-column p --correct-column right --group-column channel"
    assert (
        json.loads(run(f"certify {PROMISE} --assume covariate-shift {options} --json")[1]) | {"reading": None}
        == expected
    )


def test_spellings_of_a_group_are_one_group_and_are_reported(run):
    command = f"certify {SHIFT} --group-column channel --json"
    expected = json.loads(run(command)[1])
    pd.read_csv("target.csv").replace({"web": "Web", "email": "email."}).to_csv("target.csv")
    found = json.loads(run(command)[1])
    assert "'Web' and 'web'" in found["advice"][0]
    assert found | {"advice": []} == expected


@pytest.mark.parametrize(
    ("command", "name", "status"),
    [
        (f"certify {SHIFT}", "plot.png", 0),
        (f"certify --target target.csv {PROMISE}", "plot.pdf", 3),
        (f"plan {SHIFT}", "plot.png", 0),
        (f"plan {PROMISE} --risk 0.2", "plot.png", 3),
    ],
)
def test_plots(run, tmp_path, command, name, status):
    assert run(f"{command} --plot {name}")[0] == status
    assert name[-3:].upper().encode() in (tmp_path / name).read_bytes()[:4]


def test_example_overwrites_nothing_of_the_users(run, tmp_path):
    assert run("example")[0] == 0
    (tmp_path / "source.csv").unlink()
    (tmp_path / "target.csv").write_text("mine")
    assert run("example")[0] == 2
    assert (tmp_path / "target.csv").read_text() == "mine"
    assert not (tmp_path / "source.csv").exists()


def test_a_plain_run_imports_nothing_heavy(run):
    script = "import sys; from floorcert.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "certify", *SHIFT.split()], capture_output=True, text=True, check=True
    )
    assert not {"pandas", "matplotlib", "scipy.stats"} & set(done.stdout.split())


def test_the_workflow_target(make_workflow):
    small = {"boundary": {"replications": 2}, "enumeration": {"most_draws": 2, "worlds": 2}}
    workflow = make_workflow({"stratified": small, "stratified_grid": {"shards": {"pooled": 1}}})
    workflow("stratified", "--cores", "1")
    audit = pd.read_csv(workflow.results / "stratified" / "stratified_audit.csv", index_col="arm")
    assert audit.loc["stratified", "outputs"] > audit.loc["oracle_a", "outputs"] > audit.loc["bprime", "outputs"]
    assert (
        pd.read_csv(workflow.results / "stratified" / "stratified_onsets.csv")["bprime_over_stratified"] > 100
    ).all()
    assert {path.name for path in workflow.results.iterdir()} >= {"stratified", "work"}
    assert not (workflow.results / "grid.csv").exists()
