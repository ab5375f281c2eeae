"""The options that say how rows are read, through `certify`."""

import argparse
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from floorcert._core.errors import InputError
from floorcert._core.reading import Reading
from floorcert.cli import _inputs, main


def readings(words, stored=None):
    _inputs.add_reading(parser := argparse.ArgumentParser(), candidates=True)
    return [own.to_dict() for own in _inputs.readings(parser.parse_args(words.split()), stored)]


def test_candidates_pair_up_and_share_what_is_given_once():
    assert readings(
        "--score-column a --score-column b --prediction-column x --prediction-column y --truth-column t"
    ) == [{"score_column": score, "prediction_column": guess, "truth_column": "t"} for score, guess in ("ax", "by")]
    for words in (
        "--score-column a --score-column a",
        "--score-sql a --score-sql b" + " --loss-column l" * 3,
        "--loss-column=",
    ):
        with pytest.raises(InputError):
            readings(words)


def test_options_replace_a_stored_reading_part_by_part():
    stored = Reading(score_sql="1 - p", correct_column="ok", id_column="key")
    assert readings("--loss-column wrong", stored) == [
        {"score_sql": "1 - p", "loss_column": "wrong", "id_column": "key"}
    ]


def test_every_way_to_give_the_same_rows_gives_the_same_certificate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    p, wrong, asked = rng.integers(0, 1024, 2000) / 1024, rng.random(2000) < 0.02, rng.permutation(2000) < 600
    rows = pd.DataFrame({"id": [f"{row:05}" for row in range(2000)], "p": p, "guess": p > 0.5})
    labels = rows.assign(truth=rows["guess"] ^ wrong)[asked][["id", "truth"]].astype(object)
    labels.iloc[:3, 1], wrong[np.flatnonzero(asked)[:3]] = None, True
    pd.DataFrame({"score": np.maximum(p, 1 - p), "loss": np.where(asked, wrong, np.nan)}).to_csv("plain.csv")
    rows[:700].to_parquet("a.parquet")
    Path("b.json").write_text(rows[700:].to_json(orient="records"))
    labels[::-1].replace({True: "Y", False: "N"}).to_csv("labels.csv", index=False)

    def certify(*words):
        assert main(["certify", "--alpha", "0.1", "--beta", "0.6", "--json", *words]) == 0
        return json.loads(capsys.readouterr().out)

    plain = certify("--target", "plain.csv")
    options = "--target a.parquet --target b.json --labels labels.csv --id-column id --prediction-column guess"
    joined = certify(*options.split(), "--truth-column", "truth", "--score-sql", "greatest(p, 1 - p)")
    assert [joined[key] for key in ("threshold", "digest", "target_labels")] == [
        plain["threshold"],
        plain["digest"],
        600,
    ]
    assert "left blank in the labels: 3." in joined["advice"][0]
