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
        ("a,ID,b,c\n1,7,1,0\n1,8,0,0\n1,9,0,0\n0,6,0,0\n", ["--ignore", "id"]),
        ("d,e,f,remarks\n1,1,0,checked\n1,0,0,\n1,0,0,\n0,0,0,\n", []),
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
        ("l,1,0\n1,0,0\n", [], "both numbers and 'l'. Add --header"),
        ("a,b,c\n1,#REF!,0\n", [], "has '#REF!'"),
        ("a,b,c\n1,NA,0\n", [], "column 'b' is empty or NaN"),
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


def test_a_header_of_thresholds_is_noticed_above_losses_that_fall_too(crc):
    losses = -np.sort(-np.random.default_rng(0).random((30, 4)).round(3))
    for last, header in (
        (0, "0.9,0.7,0.5,0.3"),
        (0, "0.913,0.62,0.577,0.1"),
        (0.1, "0.9,0.5,0.2,0.1"),
        (0, "0.75,0.5,0.25,0"),
    ):
        rows = pd.DataFrame(losses * [1, 1, 1, last]).to_csv(index=False, header=False)
        assert "Add --header" in crc(f"{header}\n{rows}")[1]
        assert crc(rows)[0] == 0


def test_an_unsafe_last_column_has_no_guarantee(crc):
    text = "a,b\n1,1\n" + "0,0\n" * 50
    status, output = crc(text)
    assert (status, "in expectation" in output, "NOT GUARANTEED" in output) == (3, False, True)
    assert json.loads(crc(text, "--json")[1]).items() >= {"index": 0, "fallback": False, "guarantee": None}.items()


def test_every_format_gives_one_answer(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    frame = pd.DataFrame(np.arange(19)[:, None] < [9, 3, 0], columns=["a", "b", "c"], index=np.arange(19)[::-1] ** 2)
    frame.to_csv("words.csv", index=False, header=False)
    frame.astype(int).to_parquet("index.parquet")
    frame.rename_axis("example").to_parquet("named.parquet")
    frame.astype(float).to_excel("sheet.xlsx", engine="xlsxwriter")
    frame.to_json("records.json", orient="records")
    frame.astype(int).to_json("lists.json", orient="values")
    frame[:5].to_csv("first.part")
    frame[5:].iloc[:, ::-1].to_csv("second.part")
    np.save("single.npy", frame.to_numpy(">f4"))
    for files in [
        *([path.name] for path in tmp_path.iterdir() if path.suffix != ".part"),
        ["first.part", "second.part"],
    ]:
        assert main(["crc", *files, "--alpha", "0.2", "--json"]) == 0, files
        assert json.loads(capsys.readouterr().out).items() >= {"index": 1, "rows": 19, "columns": 3}.items(), files
    np.save("objects.npy", np.array([[{}]]))
    np.save("flat.npy", np.zeros(3))
    for words in (["objects.npy"], ["flat.npy"], ["single.npy", "--header"]):
        assert main(["crc", *words, "--alpha", "0.2"]) == 2
