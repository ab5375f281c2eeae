import csv
import io
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from python_calamine import CalamineWorkbook

from floorcert._core.errors import InputError
from floorcert._core.reader import read_table
from floorcert._core.reader.source import Input
from floorcert._core.reading import Reading, join_labels
from floorcert._core.writer import WRITERS, check_output, original_rows, spreadsheet_text, write_table

IDS = ["007", "=1+1", "-3", "1e5", "12345678901234567890", "Zürich", 'a,"b"\nc']


def test_formulas_stay_text_and_numbers_stay_numbers():
    texts = ["=1+1", " @x", "-2+3", "\t1", "a=b", "-2", "-1.5e-3", "-inf"]
    assert list(map(spreadsheet_text, texts)) == [f"'{text}" for text in texts[:4]] + texts[4:]


@pytest.mark.parametrize("suffix", WRITERS)
def test_ids_come_back_from_every_format(tmp_path, suffix):
    write_table({"id": IDS[::-1], "loss": [None] * 6 + [1]}, path := tmp_path / f"round{suffix}")
    rows, losses = join_labels(path, Reading(id_column="id"), IDS)
    assert rows.tolist() == list(range(7))
    np.testing.assert_array_equal(losses, [1] + [np.nan] * 6)


def test_a_sheet_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    table = {"=name": ["=1+1", "007"], "n": [3, 10**17 + 1], "p": np.float32([0.9, 0.5])}
    write_table(table, path := tmp_path / "marked.xlsx")
    expected = [["=name", "n", "p"], ["=1+1", 3, 0.9], ["007", str(10**17 + 1), 0.5]]
    assert CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python() == expected
    assert original_rows(path, ["p"]).to_pydict() == {
        "=name": ["=1+1", "007"],
        "n": ["3", str(10**17 + 1)],
        "p": [0.9, 0.5],
    }
    with pytest.raises(InputError, match="would cut"):
        write_table({"answer": ["x" * 40_000]}, path)
    assert [own.name for own in tmp_path.iterdir()] == ["marked.xlsx"]
    assert read_table(path).numbers("p").tolist() == [0.9, 0.5]


def test_a_copy_of_a_csv_file_has_the_same_cells(write, tmp_path):
    body = 'id,score,,note,note\n007,-0.50, a ,"x\ny",\n8,1e-3,,NA,2\n'
    source = write(f"Title,of,the,whole,\n{body}")
    write_table(original_rows(source, ["score"]), copy := tmp_path / "copy.csv")
    assert copy.read_text() == body
    assert original_rows(source, ["score"], [1, 0, 1])["id"].to_pylist() == ["8", "007", "8"]


def test_standard_input_can_be_read_and_then_copied(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'[{"score": 0.5, "id": 1}]')))
    path = Input("-")
    assert len(read_table(path, ["score"])) == 1
    assert original_rows(path, ["score"]).column_names == ["score", "id"]


def test_a_copy_of_json_keeps_its_values(write, tmp_path):
    rows = [{"id": "1", "score": 0.5, "top": [{"a": -1}], "x": 1}, {"id": "2", "score": 1, "top": None, "x": "one"}]
    table = original_rows(write(json.dumps(rows)), ["score"]).append_column("accept", pa.array([True, False]))
    for suffix in WRITERS:
        write_table(table, tmp_path / f"copy{suffix}")
    marked = [row | {"accept": row["id"] == "1"} for row in rows]
    assert list(map(json.loads, (tmp_path / "copy.jsonl").read_text().splitlines())) == marked
    assert list(csv.reader((tmp_path / "copy.csv").read_text().splitlines()))[1] == [
        "1",
        "0.5",
        '[{"a": -1}]',
        "1",
        "True",
    ]
    assert pd.read_parquet(tmp_path / "copy.parquet", columns=["id", "score"]).to_dict("list") == {
        "id": ["1", "2"],
        "score": [0.5, 1],
    }


def test_a_copy_of_parquet_keeps_its_types(write, tmp_path):
    frame = pd.DataFrame(
        {"score": np.float32([0.9]), "at": [pd.Timestamp(2024, 1, 31)], "meta": [{"a": 1}], "raw": [b"\xff"]}
    )
    write_table(original_rows(write(frame.to_parquet()), ["score"]), copy := tmp_path / "copy.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(copy), frame)


def test_an_output_is_never_an_input(write, tmp_path):
    path = write("score\n1\n")
    (tmp_path / "link.png").hardlink_to(path)
    check_output(tmp_path / "new.png", [path, tmp_path, None])
    for output, message in (
        (tmp_path / "link.png", "is an input"),
        (tmp_path / "marked.parquet", "is an input"),
        (tmp_path, "folder"),
        (tmp_path / "a/b", "not exist"),
    ):
        with pytest.raises(InputError, match=message):
            check_output(output, [None, path, tmp_path])
