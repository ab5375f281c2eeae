"""One table, however it is saved, gives one result."""

import csv
import datetime
import decimal
import gzip
import io
import json
import os
import sys
import tempfile
import threading

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from floorcert._core.errors import InputError
from floorcert._core.reader import delimited, read_chunks, read_table, records

CLEAN = "score,loss,region\n0.9,0,Zürich\n-0.25,,north\n0.5,1,north\n"
LINES = '{"score":0.9,"loss":0,"region":"Zürich"}\n{"score":-0.25,"region":"north"}\n{"score":0.5,"loss":1,"region":"north"}\n'
RECORDS = [json.loads(line) for line in LINES.splitlines()]
SAME = {
    "clean.csv": CLEAN,
    "bom and crlf.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "mixed ends.csv": CLEAN.replace("\n", "\r\n", 2),
    "double spaced.csv": CLEAN.replace("\n", "\n" * 9),
    "tabs.tsv": CLEAN.replace(",", "\t"),
    "european.csv": CLEAN.replace(",", ";").replace(".", ","),
    "unicode text.txt": CLEAN.replace(",", "\t").replace(".", ",").encode("utf-16"),
    "spaces.csv": CLEAN.replace(",", " , "),
    "spaced quotes.csv": CLEAN.replace("score,loss,region", '"score", "loss", "region"'),
    "capitals.CSV": CLEAN.replace("score", "Score ").replace("loss", "LOSS"),
    "title.csv": "Weekly export,,\n\nmade by,me\nrows,3\n" + CLEAN,
    "empty rows.csv": CLEAN.replace("north\n", 'north\n\n  \n,,\n"","",""\n') + ",,\n" * 50,
    "trailing separator.csv": CLEAN.replace("\n", ",\n"),
    "words.csv": "score,loss,region\n9e-1,False,Zu\u0308rich\n−0.25,NA,north\n.5,TRUE,north",
    "percent.csv": "score,loss,region\n90%,N,Zürich\n-25 %,,north\n50.0%,y,north",
    "postgres.csv": "score,loss,region\n0.9,f,Zürich\n-0.25,\\N,north\n0.5,t,north",
    "it's [1] *.jsonl": LINES,
    "unnamed": LINES,
    "powershell.jsonl": LINES.encode("utf-16"),
    "bom and cr.jsonl": "\ufeff" + LINES.replace("\n", "\r"),
    "mixed types.jsonl": LINES.replace("0.5", '"0.5"').replace('"loss":1', '"loss":true').replace("\n", "\r\n \n"),
    "cut answer.jsonl": LINES.replace('"loss":1', '"loss":1,"answer":"cut \\ud83d"'),
    "array": json.dumps(RECORDS, indent=1),
    "document.json": json.dumps({"score": 0.4, "models": [{"name": "a"}, {"name": "b"}], "run": {"rows": RECORDS}}),
}


def assert_clean(paths):
    for numeric in ([], ["score", "loss"]):
        assert_table_is_clean(read_table(paths, ["score", "loss", "region", "weight"], numeric=numeric))


def assert_table_is_clean(table):
    assert "weight" not in table
    assert table.numbers("score").tolist() == [0.9, -0.25, 0.5]
    np.testing.assert_array_equal(table.numbers("loss", within=(0, 1), blanks=True), [0, np.nan, 1])
    assert table.text("region") == ["Zürich", "north", "north"]
    assert table.categories("region").codes.tolist() == [0, 1, 1]


def workbook(**sheets):
    with xlsxwriter.Workbook(
        contents := io.BytesIO(), {"strings_to_formulas": False, "strings_to_urls": False}
    ) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return contents.getvalue()


def parquet(**columns):
    pyarrow.parquet.write_table(pa.table(columns), contents := io.BytesIO())
    return contents.getvalue()


@pytest.mark.parametrize("name", SAME)
def test_files_as_people_save_them(write, name):
    path = write(SAME[name], name.replace("*", "" if os.name == "nt" else "*"))
    assert_clean(path)
    assert_clean(write(gzip.compress(path.read_bytes()), f"{path.name}.gz"))


TEXT = st.text("ab7é ,;\t|\"'\n{=", max_size=6).map(lambda text: f"x{text}x") | st.sampled_from(["007", "1.10", "NA"])
DIGITS = st.floats(-1e6, 1e6, allow_subnormal=False).map(lambda value: float(f"{value:.15g}"))  # all that a sheet keeps


@settings(max_examples=25)
@given(st.lists(st.tuples(TEXT, DIGITS, st.sampled_from([0, 1, 0.25, None])), min_size=1, max_size=8))
def test_one_table_in_every_format_gives_one_answer(tmp_path_factory, rows):
    names, folder = ("name", "score", "loss"), tmp_path_factory.mktemp("formats")
    objects, columns = [dict(zip(names, row, strict=True)) for row in rows], list(zip(*rows, strict=True))

    def text(separator, **options):
        csv.writer(contents := io.StringIO(), delimiter=separator, **options).writerows([names, *rows])
        return contents.getvalue()

    files = [
        *(text(separator).encode() for separator in ",;\t|"),
        text(",", quoting=csv.QUOTE_ALL).encode("utf-16"),
        "\n".join(map(json.dumps, objects)).encode(),
        json.dumps(objects, indent=2).encode(),
        json.dumps({"version": 1, "samples": objects}).encode(),
        parquet(**dict(zip(names, columns, strict=True))),
        workbook(data=[names, *rows]),
    ]
    for index, contents in enumerate(files):
        (folder / str(index)).write_bytes(contents)
        table = read_table(folder / str(index), names)
        assert (table.text("name"), table.numbers("score").tolist()) == (list(columns[0]), list(columns[1]))
        np.testing.assert_array_equal(table.numbers("loss", blanks=True), np.array(columns[2], float))


def test_parquet_keeps_each_precision(write):
    contents = pd.read_csv(write(CLEAN)).astype({"region": "category"}).to_parquet()
    assert_clean(write(gzip.compress(contents), "rows.parquet.gz"))
    with pytest.raises(InputError, match="row 2: column 'loss' is empty"):
        read_table(write(contents)).numbers("loss")
    cents = [decimal.Decimal(cent).scaleb(-2) for cent in range(100)]
    table = read_table(write(parquet(exact=cents, single=np.float32(cents))))
    assert table.numbers("exact").tolist() == list(map(float, cents))
    assert [table.numbers("single", single=single).dtype for single in (True, False)] == [np.float32, np.float64]


def test_a_folder_of_parquet_files_with_its_partitions(write, tmp_path):
    write(parquet(score=[0.9], loss=[0]), "set/region=Z%C3%BCrich/part-0.parquet")
    write(parquet(loss=[None, 1], score=[-0.25, 0.5]), "set/region=north/part-0.parquet")
    for other in ("_SUCCESS", "_temporary/part-0.parquet", ".part-0.parquet.crc"):
        write("", f"set/{other}")
    assert_clean(tmp_path / "set")


def test_several_files_are_matched_by_name(write):
    first, rest = write("Loss,region,score\n0,Zürich,0.9\n", "a.csv"), write(LINES.split("\n", 1)[1], "b.jsonl")
    assert_clean([first, rest])
    assert read_table([first, rest], ["score"]).where(2).endswith("b.jsonl, line 2")
    unlabelled = read_table([first, write("score\n0.1\n")], ["score", "loss"])
    np.testing.assert_array_equal(unlabelled.numbers("loss", blanks=True), [0, np.nan])
    with pytest.raises(InputError, match=r"rows\.csv has no column 'loss'"):
        read_table([first, write("score,wrong\n0.1,1\n")], ["score", "loss"]).numbers("loss", blanks=True)
    with pytest.raises(InputError, match="count twice"):
        read_table([first, rest, write(first.read_bytes())], ["score"])


def test_a_workbook_is_read_from_the_sheet_that_has_the_columns(write):
    rows = [["Export"], [], *(["", *row] for row in [["score", "loss", "region"], [0.9, False, "Zürich\n"]])]
    rows += [["", -0.25, None, "north"], ["", 0.5, 1, "north"]]
    path = write(workbook(notes=[["score"], ["is the confidence"]], data=rows))
    assert_clean(path)
    assert read_table(path, ["score", "loss"]).where(2).endswith("row 6")
    with pytest.raises(InputError, match=r"\['may', 'june'\]"):
        read_table(write(workbook(may=rows, june=[["score", "loss"], [0.5, 1]])), ["score", "loss", "region"])


def test_a_cell_in_error_is_not_a_blank(write):
    with xlsxwriter.Workbook(path := write("")) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "day", "loss"])
        sheet.write(1, 0, 123456789012)
        sheet.write_datetime(1, 1, datetime.date(2024, 1, 31), book.add_format({"num_format": "d/m/yy"}))
        sheet.write_formula(1, 2, "=1/0", None, "#DIV/0!")
    table = read_table(path, ["id", "day", "loss"])
    assert table.text("id") + table.text("day") == ["123456789012", "2024-01-31"]
    with pytest.raises(InputError, match="row 2: column 'loss' has '#DIV/0!'"):
        table.numbers("loss", blanks=True)


def test_standard_input_and_pipes_leave_no_copy(monkeypatch, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    for contents in (CLEAN.encode(), gzip.compress(LINES.encode())):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(contents)))
        table = read_table("-", ["score", "loss", "region"])
        assert_table_is_clean(table)
        assert table.where(2).startswith("standard input, line")
    if hasattr(os, "mkfifo"):
        os.mkfifo(pipe := tmp_path / "pipe")
        threading.Thread(target=pipe.write_bytes, args=[CLEAN.encode()]).start()
        assert_table_is_clean(read_table(pipe, ["score", "loss", "region"]))
    del table
    assert not list(scratch.iterdir())


def test_dotted_names_reach_nested_fields(write):
    rows = [{"Meta": {"p": 0.9, "a/b": {"c": 1}}, "x.y": 3}, {"Meta": {"p": 0.5, "a/b": None}, "x.y": 4}]
    for contents in ("\n".join(map(json.dumps, rows)), pd.DataFrame(rows).to_parquet()):
        table = read_table(write(contents), ["meta.P", "meta.a/b.c", "x.y", "meta.q"])
        assert table.numbers("meta.P").tolist() + table.numbers("x.y").tolist() == [0.9, 0.5, 3, 4]
        np.testing.assert_array_equal(table.numbers("meta.a/b.c", blanks=True), [1, np.nan])
        assert "meta.q" not in table


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "is empty"),
        ("id,score\n1,0.25\n2,0.5\nTotal,0.75\n,\n", "last row is labelled as a total"),
        ("id,score\n1,0.25\n2,0.5\nAverage,0.375\n", "last row is labelled as a total or a mean"),
        ("score,loss", "no rows of data"),
        ("score,loss\n,\n", "no rows of data"),
        ("conf,loss\n1,0\n", "no column 'score'. Its columns are: 'conf', 'loss'"),
        ('{"conf":1}\n{"conf":0}\n', "no column 'score'. Its columns are: 'conf'"),
        ("score,score\n1,0\n", "2 columns named 'score'"),
        ('{"score":1}\n{"Score":0}\n', "'score' and 'Score'"),
        ('score,note\n\n0.1,"two\nlines"\nhigh,x\n', "line 5: column 'score' has 'high'"),
        ("id,score\n1,0.5\n2,\n", "line 3: column 'score' is empty"),
        ('score\n0.5\n\n""\n', "line 4: column 'score' is empty"),
        ("score,loss\n" + "0.5,0\n,\n" * 7, r"6 empty rows among its data \(lines 3, 5, 7"),
        ("score,loss,note\n" + "0.5,0,a\n,\n" * 7, "6 empty rows"),
        ('{"score":0.5,"score":1}\n' * 2, "is repeated"),
        (bytes(range(256)) * 4, "is not text"),
        ("score\n" + "0.5\n\n" * 7, "6 empty rows"),
        ("-0.2,1\n-0.1,\nscore,loss\n0.1,0\n", "line 1: 2 rows above the header on line 3"),
        ("a,0.5\nb,0.25\nid,score\n", "2 rows above the header"),
        ("score\n0.5\ninf\n", "line 3: column 'score' is inf"),
        ("score\n0.5\n1.5\n2\n", r"line 3: .* is 1.5, and must be a number from 0 to 1 \(2 rows"),
        ("score,loss\n0.5,1\n0.5,0\n0.4\n", "line 4: expected 2 values"),
        ('score,loss\n"1,234",1\n', "line 2: .* '1,234'"),
        ('score,note\n0.5,"open\n0.6,b\n0.7,c\n', "line 2: .*quot"),
        ('score,note\n0.5,"open\n0.6,"b"\n0.7,c\n', "line 2: .*quot"),
        ('[{"score":1} {"score":0}]', "not JSON"),
        ('{"score":0.5}\n\n{"score":null}\n', "line 3: column 'score' is empty"),
        ('{"score":0.5}\n{"score":0.5\n', "line 2: this is not JSON"),
        ('[{"score":0.5},\n{"score":0.5]', "line 2: this is not JSON"),
        ('[{"score":0.5},{"score":"high"}]', "record 2: column 'score' has 'high'"),
        ('{"a":[{"score":1},{"score":0}],"b":[{"score":1},{"score":0}]}', "several arrays"),
        ('{"score":[0.5]}\n', r"column 'score' has '\[0.5\]'"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-6], "damaged"),
        (b"PAR1 and no more", "damaged"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
@pytest.mark.parametrize("numeric", [[], ["score"]])
def test_errors_name_the_cause(write, contents, message, numeric):
    with pytest.raises(InputError, match=message):
        read_table(write(contents), ["score"], numeric=numeric).numbers("score", within=(0, 1))


def test_rows_of_text_above_a_sorted_header_are_data(write):
    with pytest.raises(InputError, match="1 rows above the header"):
        read_table(write("bank,wade\nstate,action\ntown,walk\n"), ["state", "action"])


def test_code_in_answers_does_not_change_the_separator(write):
    answer = '"int f() {\n' + "\tx++; y |= 1;\n" * 150 + '}"'
    table = read_table(write("id,answer,score\n" + f"1,{answer},0.5\n" * 3), ["score"])
    assert table.numbers("score").tolist() == [0.5] * 3


def test_other_encodings_matter_only_in_columns_that_are_used(write):
    table = read_table(write(CLEAN.encode("cp1252")))
    assert len(table.numbers("score")) == 3
    with pytest.raises(InputError, match=r"line 2: .* UTF-8"):
        table.text("region")


def test_fields_that_are_not_read_are_not_kept(write):
    rows = ({"score": 0.5, "top": [{f"token {row} {rank}": -1.5 for rank in range(20)}]} for row in range(500))
    table = read_table(write("\n".join(map(json.dumps, rows))), ["score"])
    assert sum(piece.batch.nbytes for piece in table.pieces) < 10 * len(table)


@pytest.mark.parametrize(
    "error",
    [
        pa.ArrowMemoryError("malloc of size 64 failed"),
        pa.ArrowException("Unknown error: Failed to launch worker thread: Resource temporarily unavailable"),
    ],
)
def test_running_out_of_memory_is_not_called_damage(error, write, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(pa.csv, "open_csv", fail)
    with pytest.raises(MemoryError, match=r"rows\.csv"):
        read_table(write(CLEAN))


def test_many_blocks(write, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 64)
    monkeypatch.setattr(records, "BLOCK_BYTES", 256)
    scores = np.random.default_rng(0).random(300)
    text = "Top Score,loss\n" + "".join(f"{score},\n" for score in scores)
    assert (read_table(write(text), ["top_score"]).numbers("top_score") == scores).all()
    chunks = list(read_chunks(write(text), ["top_score"], rows=100))
    assert (np.concatenate([chunk.numbers("top_score") for chunk in chunks]) == scores).all()
    assert chunks[1].where(0).endswith(f"line {len(chunks[0]) + 2}")
    with pytest.raises(InputError, match="line 302"):
        read_table(write(text + "0.5,x\n")).numbers("loss", blanks=True)
    with pytest.raises(InputError, match="more than 100 rows"):
        read_table(write(text), max_rows=100)
    array = read_table(write(json.dumps([{"p": score, "note": "x" * row} for row, score in enumerate(scores)])), ["p"])
    assert (array.numbers("p") == scores).all()
    late_word = read_table(write("score,loss\n" + "0.5,0\n" * 200 + ",\n0.25,true\n"), numeric=None)
    assert late_word.numbers("loss").tolist() == [0] * 200 + [1]
    late_key = read_table(write('{"score": 1}\n' * 50 + '{"score": 0.5, "loss": true}\n'), ["score", "loss"])
    np.testing.assert_array_equal(late_key.numbers("loss", blanks=True), [np.nan] * 50 + [1])
