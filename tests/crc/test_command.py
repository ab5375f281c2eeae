import json

import numpy as np
import pandas as pd
import pytest

from floorcert.cli import main

CLEAN = "loose,middle,strict\n1,1,0\n1,0,0\n1,0,0\n0,0,0\n"


@pytest.fixture
def crc(tmp_path, capsys):
    def run(text, *options, alpha="0.4"):
        (tmp_path / "losses.csv").write_text(text)
        status = main(["crc", str(tmp_path / "losses.csv"), *["--alpha", alpha] * ("--alpha" not in options), *options])
        return status, " ".join("".join(capsys.readouterr()).split())

    return run


def test_it_names_the_column_and_the_terms(crc):
    status, output = crc(CLEAN)
    assert status == 0
    for words in ("'middle' (index 1", "in expectation", "exchangeable rows", "safe last column"):
        assert words in output


def test_a_fallback_has_its_own_status(crc):
    status, output = crc(CLEAN, "--json", alpha="0.1")
    assert status == 3
    assert json.loads(output).items() >= {"column": "strict", "index": 2, "fallback": True}.items()


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CLEAN.split("\n", 1)[1], []),
        ("Calibration losses\n\n" + CLEAN.replace(",", ";"), []),
        (CLEAN.replace("loose,middle,strict", "0.1,0.5,0.9"), ["--header"]),
        (",a,b,c\n0,1,1,0\n1,1,0,0\n2,1,0,0\n3,0,0,0\n", []),
        ("a,ID,b,c\n1,x,1,0\n1,y,0,0\n1,z,0,0\n0,w,0,0\n", ["--ignore", "id"]),
        (CLEAN.replace("1", "2"), ["--bound", "2", "--alpha", "0.8"]),
    ],
)
def test_other_spellings_give_the_same_result(crc, text, options):
    status, output = crc(text, "--json", *options)
    assert status == 0
    assert json.loads(output).items() >= {"index": 1, "rows": 4, "columns": 3}.items()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN + "\n0,0,1\n", [], "line 7: column 'strict' rises from 0.0 to 1.0"),
        (CLEAN + "2,0,0\n", [], "line 6: column 'loose' is 2.0, outside [0, 1]"),
        (CLEAN + "1,,0\n", [], "line 6: column 'middle' is empty"),
        (CLEAN, ["--ignore", "id"], "no column 'id'"),
        ("a,b_1,b1\n1,1,0\n", ["--ignore", "b1"], "matches several columns"),
        (CLEAN, ["--bound", "-1"], "bound is -1.0"),
        ("a\n1\n", ["--ignore", "a"], "a column for each threshold"),
        (pd.DataFrame(np.ones((2, 3))).to_csv(), [], "Add --header"),
        (pd.DataFrame(np.ones((2, 3))).to_csv(index=False), [], "Add --header"),
    ],
)
def test_bad_input_names_its_place(crc, text, options, message):
    status, output = crc(text, *options)
    assert status == 2
    assert message in output


def test_falling_thresholds_are_not_taken_for_losses(crc):
    text = "0.9,0.6,0.3,0\n" + "1,1,0,0\n" * 20
    status, output = crc(text)
    assert status == 2
    assert "line 1: this row looks more like thresholds" in output
    assert [json.loads(crc(text, "--json", option)[1])["rows"] for option in ("--header", "--no-header")] == [20, 21]
