"""At the command line: the other questions, the page of evidence, and `floorcert apply`."""

import html
import json
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from floorcert import Certificate, certify
from floorcert.cli import main

PROMISE = "--alpha 0.1 --beta 0.5"


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    p, q = rng.random((2, 3_000)).round(3)
    table = pd.DataFrame({"p": p, "wrong": 1 * (p < 0.2), "q": q, "worse": 1 * (q < 0.4), "day": np.arange(3_000) // 3})
    table["customer"] = np.resize(["Acme", "=cmd|<b>x</b>", "007"], 3_000)
    table.to_csv("my rows.csv", index=False)
    return table


@pytest.fixture
def run(capsys):
    def run(command):
        return main(shlex.split(command)), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    "options",
    [
        f"--score-column p --loss-column wrong {PROMISE} --thresholds 0.3 -0.00001",
        "--score-sql=-p --lower-is-better --loss-column wrong --alpha 0.1",
        "--score-column p --loss-sql 'p < 0.2' --beta 0.5 --by customer",
        f"--score-column q --loss-column worse --score-column p --loss-column wrong {PROMISE}",
        f"--score-column p --loss-column wrong {PROMISE} --unit-column day",
    ],
)
def test_the_pages_command_checks_it_again_and_apply_reads_the_score_alike(rows, run, options):
    assert run(f"certify --target 'my rows.csv' {options} --out c.json --report c.html --plot c.png")[0] == 0
    stored, page = Certificate.load("c.json"), Path("c.html").read_text(encoding="utf-8")
    assert "<b>" not in page
    again = html.unescape(re.findall(r"<pre>floorcert (.*)</pre>", page)[-1])
    assert json.loads(run(f"{again} --json")[1]) == stored.to_dict()

    rows.drop(columns=["wrong", "worse"]).replace({"Acme": "ACME"}).to_csv("new.csv", index=False)
    assert run("apply c.json new.csv --out marked.csv")[0] == 0
    marked = pd.read_csv("marked.csv", dtype={"customer": str})
    sign = -1 if "lower" in options else 1
    assert (
        marked["accepted"].tolist()
        == stored.accepts(sign * rows["p"], rows["customer"] if "--by" in options else None).tolist()
    )
    assert marked["accepted"].mean() > 0.5
    assert marked["customer"][:3].tolist() == ["ACME", "'=cmd|<b>x</b>", "007"]


def test_the_command_gives_the_python_result_for_candidates(rows, run):
    columns = "--score-column q --loss-column worse --score-column p --loss-column wrong"
    found = json.loads(run(f"certify --target 'my rows.csv' {columns} {PROMISE} --json")[1])
    expected = certify(target_scores=rows[["q", "p"]], target_losses=rows[["worse", "wrong"]], alpha=0.1, beta=0.5)
    assert found == expected.to_dict() | {"reading": {"score_column": "p", "loss_column": "wrong"}}


def test_apply_writes_nothing_that_it_should_not(rows, run):
    run(
        "certify --target 'my rows.csv' --score-column q --loss-column worse --alpha 0.01 --beta 0.9 --out refusal.json"
    )
    assert run("apply refusal.json 'my rows.csv' --out marked.csv")[0] == 3
    run(f"certify --target 'my rows.csv' --score-column p --loss-column wrong {PROMISE} --out c.json")
    for options, message in [
        ("--out 'my rows.csv'", "is an input"),
        ("--out marked.csv --mark Day", "already have a column"),
        ("--out marked.csv --by customer", "give --by for a certificate by segment"),
        ("--out marked.csv --score-column score", "no column 'score'"),
    ]:
        status, printed = run(f"apply c.json 'my rows.csv' {options}")
        assert (status, message in printed) == (2, True), printed
    assert not Path("marked.csv").exists()


def test_messages_name_options_here_and_arguments_in_python(rows, run):
    printed = run(f"certify --target 'my rows.csv' --score-sql=-p --loss-column wrong {PROMISE}")[1]
    assert ("use --lower-is-better" in " ".join(printed.split()), "`" in printed) == (True, False)
    assert "--" not in str(certify(target_scores=-rows["p"], target_losses=rows["wrong"], alpha=0.1, beta=0.5))
    assert "give --alpha, --beta or both" in run("certify --target 'my rows.csv'")[1]
