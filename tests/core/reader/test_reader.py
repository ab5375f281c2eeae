import gzip

import numpy as np
import pandas as pd
import pytest

from floorcert._core.errors import InputError
from floorcert._core.reader import check_output, delimited, read_table, spreadsheet_text, typed

CLEAN = "score,loss,region\n0.9,0,Zürich\n-0.25,,north\n0.5,1,north\n"
LINES = '{"score":0.9,"loss":0,"region":"Zürich"}\n{"score":-0.25,"region":"north"}\n{"score":0.5,"loss":1,"region":"north"}\n'
SAME = {
    "clean.csv": CLEAN,
    "bom and crlf.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "tabs.tsv": CLEAN.replace(",", "\t"),
    "european.csv": CLEAN.replace(",", ";").replace(".", ","),
    "spaces.csv": CLEAN.replace(",", " , "),
    "capitals.CSV": CLEAN.replace("score", "Score ").replace("loss", "LOSS"),
    "title.csv": "Weekly export,,\n\nmade by,me\n" + CLEAN,
    "empty rows.csv": CLEAN.replace("north\n", 'north\n\n  \n,,\n"","",""\n'),
    "trailing separator.csv": CLEAN.replace("\n", ",\n"),
    "words.csv": "score,loss,region\n9e-1,False,Zu\u0308rich\n−0.25,NA,north\n.5,TRUE,north",
    "lines.jsonl": LINES,
    "unnamed": LINES,
    "mixed types.jsonl": LINES.replace("0.5", '"0.5"').replace('"loss":1', '"loss":true').replace("\n", "\r\n \n"),
}


@pytest.fixture
def write(tmp_path):
    def write(contents, name="rows.csv"):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return tmp_path / name

    return write


def assert_clean(path):
    for numeric in ([], ["score", "loss"]):
        assert_table_is_clean(read_table(path, ["score", "loss", "region", "weight"], numeric=numeric))


def assert_table_is_clean(table):
    assert "weight" not in table
    assert table.numbers("score").tolist() == [0.9, -0.25, 0.5]
    np.testing.assert_array_equal(table.numbers("loss", within=(0, 1), blanks=True), [0, np.nan, 1])
    assert table.text("region") == ["Zürich", "north", "north"]
    assert len(table.lines) == len(table) == 3


@pytest.mark.parametrize("name", SAME)
def test_files_as_people_save_them(write, name):
    assert_clean(write(SAME[name], name))
    assert_clean(write(gzip.compress(SAME[name].encode()), f"{name}.gz"))


def test_parquet(write):
    contents = pd.read_csv(write(CLEAN)).astype({"region": "category"}).to_parquet()
    assert_clean(write(contents, "rows.parquet"))
    assert_clean(write(gzip.compress(contents), "rows.parquet.gz"))
    with pytest.raises(InputError, match="row 2: column 'loss' is empty"):
        read_table(write(contents, "rows.parquet")).numbers("loss")


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "is empty"),
        ("id,score\n1,0.25\n2,0.5\nTotal,0.75\n,\n", "last row is labelled as a total"),
        ("score,loss", "no rows of data"),
        ("score,loss\n,\n", "no rows of data"),
        ("conf,loss\n1,0\n", "no column 'score'. Its columns are: 'conf', 'loss'"),
        ("score,score\n1,0\n", "2 columns named 'score'"),
        ('score,note\n\n0.1,"two\nlines"\nhigh,x\n', "line 5: column 'score' has 'high'"),
        ("id,score\n1,0.5\n2,\n", "line 3: column 'score' is empty"),
        ('score\n0.5\n\n""\n', "line 4: column 'score' is empty"),
        ("score\n0.5\ninf\n", "line 3: column 'score' is inf"),
        ("score\n0.5\n1.5\n2\n", r"line 3: .* is 1.5, and must be a number from 0 to 1 \(2 rows"),
        ("score,loss\n0.5,1\n0.5,0\n0.4\n", "line 4: expected 2 values"),
        ('score,loss\n"1,234",1\n', "line 2: .* '1,234'"),
        ('score,note\n0.5,"open\n0.6,b\n0.7,c\n', "line 2: .*quot"),
        ('{"score":0.5}\n\n{"score":null}\n', "line 3: column 'score' is empty"),
        ('{"score":0.5}\n{"score":0.5,}\n', "line 2: JSON Lines needs"),
        ('{"score":[0.5]}\n', r"line 1: column 'score' has '\[0.5\]'"),
        (CLEAN.encode("utf-16"), "UTF-16"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-6], "damaged"),
        (b"PAR1 and no more", "damaged"),
    ],
)
@pytest.mark.parametrize("numeric", [[], ["score"]])
def test_errors_name_the_cause(write, contents, message, numeric):
    with pytest.raises(InputError, match=message):
        read_table(write(contents), ["score"], numeric=numeric).numbers("score", within=(0, 1))


def test_other_encodings_matter_only_in_columns_that_are_used(write):
    table = read_table(write(CLEAN.encode("cp1252")))
    assert len(table.numbers("score")) == 3
    with pytest.raises(InputError, match=r"line 2: .* UTF-8"):
        table.text("region")


@pytest.mark.parametrize(
    "contents", ["0,0.5\n1,1\n", "a,b\n0,0.5\n1,1\n", "Losses\n0;0,5;\n1;1;\n", "\ufeff0\t0.5\n1\t1"]
)
def test_matrix_with_or_without_a_header(write, contents):
    assert read_table(write(contents), header=None).matrix().tolist() == [[0, 0.5], [1, 1]]


def test_many_blocks(write, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 64)
    monkeypatch.setattr(typed, "BLOCK_BYTES", 64)
    scores = np.random.default_rng(0).random(300)
    text = "Top Score,loss\n" + "".join(f"{score},\n" for score in scores)
    assert (read_table(write(text), ["top_score"]).numbers("top_score") == scores).all()
    with pytest.raises(InputError, match="line 302"):
        read_table(write(text + "0.5,x\n")).numbers("loss", blanks=True)
    with pytest.raises(InputError, match="more than 100 rows"):
        read_table(write(text), max_rows=100)
    late_key = read_table(write('{"score": 1}\n' * 50 + '{"score": 0.5, "loss": true}\n'), ["score", "loss"])
    np.testing.assert_array_equal(late_key.numbers("loss", blanks=True), [np.nan] * 50 + [1])


def test_a_late_word_among_plain_numbers(write, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 128)
    table = read_table(write("score,loss\n" + "0.5,0\n" * 200 + ",\n0.25,true\n"), numeric=["score", "loss"])
    assert table.numbers("loss").tolist() == [0] * 200 + [1]


def test_formulas_stay_text():
    assert [spreadsheet_text(text) for text in ("=1+1", " @x", "-2", "a=b")] == ["'=1+1", "' @x", "'-2", "a=b"]


def test_an_output_is_never_an_input(write, tmp_path):
    path = write(CLEAN)
    (tmp_path / "link.png").symlink_to(path)
    check_output(tmp_path / "new.png", [path, None])
    for output, message in (
        (tmp_path / "link.png", "is an input"),
        (tmp_path, "folder"),
        (tmp_path / "a/b", "not exist"),
    ):
        with pytest.raises(InputError, match=message):
            check_output(output, [None, path])
