"""Scores, losses, ids and labels, from the files that tools really write."""

import json

import numpy as np
import pandas as pd
import pytest

from floorcert._core import sql
from floorcert._core.errors import InputError
from floorcert._core.groups import groups
from floorcert._core.reader import read_table
from floorcert._core.reading import NO_ID, Reading, join_labels, labelled, load

NAN = np.nan
ROWS = [
    {"id": "007", "p": 0.25, "Y Pred": 0, "y": 1, "ok": False, "grade": "I", "logs": [-2.0, -0.5], "m": {"c": 0.5}},
    {"id": "7", "p": 0.875, "Y Pred": 1, "y": 1, "ok": True, "grade": "C", "logs": [-0.25, -3.0], "m": {"c": 1}},
    {"id": "x", "p": 0.5, "Y Pred": 1, "y": None, "ok": None, "grade": None, "logs": [-1.0], "m": {"c": 0}},
]


@pytest.fixture(params=["csv", "european", "jsonl", "parquet"])
def path(request, write):
    frame = pd.DataFrame(ROWS)
    flat = frame.drop(columns="m").assign(**{"m.c": [0.5, 1, 0]})
    return write(
        {
            "csv": lambda: flat.to_csv(index=False),
            "european": lambda: flat.to_csv(index=False, sep=";", decimal=","),
            "jsonl": lambda: "\n".join(map(json.dumps, ROWS)),
            "parquet": frame.to_parquet,
        }[request.param]()
    )


def read(path, **options):
    reading = Reading(**options)
    return reading, load(path, [reading])


def test_scores_and_losses_are_the_same_in_every_format(path):
    for expression, scores in {
        "greatest(p, 1 - P)": [0.75, 0.875, 0.5],
        "list_max(logs)": [-0.5, -0.25, -1],
        "list_sum([p * 2 for p in logs]) + p -- p is two things": [-4.75, -5.625, -1.5],
        "logs[1] + m.c": [-1.5, 0.75, -1],
        "case when \"y pred\" = 1 then p else '-inf' end": [-np.inf, 0.875, 0.5],
    }.items():
        reading, table = read(path, score_sql=expression)
        assert reading.scores(table).tolist() == scores
    for options in (
        {"prediction_column": "y_pred", "truth_column": "y"},
        {"correct_column": "ok"},
        {"loss_sql": "not ok"},
        {"loss_sql": "grade <> 'C'"},
        {"loss_sql": "case when y is null then null when y = y_pred then 0 else 1 end"},
    ):
        reading, table = read(path, score_column="m.c", id_column="id", **options)
        np.testing.assert_array_equal(reading.losses(table), [1, 0, NAN])
        with pytest.raises(InputError, match="empty"):
            reading.losses(table, blanks=False)
    assert reading.ids(table).to_pylist() == ["007", "7", "x"]


def test_single_precision_stays_single(write):
    path = write(pd.DataFrame({"p": np.float32([0.9, 0.3])}).to_parquet())
    for reading in (Reading(score_column="p"), Reading(score_sql="greatest(p, 1 - p)")):
        assert reading.scores(load(path, [reading])).dtype == np.float32


def test_an_else_branch_never_labels_a_blank_row(path):
    reading, table = read(path, score_column="p", loss_sql="case when y <> y_pred then 1 else 0 end")
    with pytest.raises(InputError, match="column 'y' is empty, yet"):
        reading.losses(table)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("p +", "not an expression"),
        ("p, y", "one expression"),
        ("p from 'rows.csv'", "one expression"),
        ("p; copy (select 1) to 'made.csv'", "expression"),
        ("p where p > 0.5", "one expression"),
        ("p + (select count(*) from read_csv('rows.csv'))", "own row alone"),
        ("p / max(p)", "own row alone"),
        ("rank() over (order by p)", "own row alone"),
        ("p + random()", "own row alone"),
        ("unnest(logs)", "own row alone"),
        ("'p'", "reads no column"),
        ("q + p", "no column 'q'"),
        ("p + read_text('rows.csv')", "failed"),
        ("id", "'x', which is not a plain number"),
    ],
)
def test_sql_is_one_value_from_one_row(write, monkeypatch, expression, message):
    monkeypatch.chdir((path := write(json.dumps(ROWS))).parent)
    reading = Reading(score_sql=expression)
    with pytest.raises(InputError, match=message):
        reading.scores(load(path, [reading]))
    assert list(path.parent.iterdir()) == [path]


def test_the_database_itself_is_sealed(write):
    with sql.connect() as connection:
        for query in (f"from read_csv('{write('a')}')", "set enable_external_access = true"):
            with pytest.raises(Exception, match=r"disabled|locked"):
                connection.execute(query)


def test_names_stay_text_in_queries(write):
    name = "a\"') from x; --"
    reading = Reading(score_sql='2 * "' + name.replace('"', '""') + '"', loss_column="$.*")
    table = load(write(json.dumps([{name: 0.25, "$": {"*": 1}}]), "it's.json"), [reading])
    assert [*reading.scores(table), *reading.losses(table)] == [0.5, 1]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1,1.0\nTrue,0\nn,No\n,1\n1,", [0, 1, 0, 1, NAN]),
        ("cat,cat\n1.10,1.1\n007,7\n2,2.0\nnone,none\ncat,none\n,cat", [0, 1, 1, 0, 0, 1, 1]),
        ("cat,Cat", "differ only in letter case"),
        ("cat,cat\ndog,NA", "line 3: .*'NA', which may be an answer or no label"),
    ],
)
def test_a_prediction_against_its_truth(write, cells, expected):
    reading, table = read(write(f"given,right\n{cells}\n"), prediction_column="given", truth_column="right")
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            reading.losses(table)
    else:
        np.testing.assert_array_equal(reading.losses(table), expected)


def test_a_reading_is_stored_as_json_and_checked_when_it_comes_back():
    reading = Reading(score_sql="1 - p", correct_column="ok", id_column=NO_ID)
    assert Reading.from_dict(json.loads(json.dumps(reading.to_dict()))) == reading
    for stored in (
        {"score": "p"},
        {"score_sql": 1},
        ["p"],
        {"truth_column": "y"},
        {"score_column": "p", "score_sql": "p"},
    ):
        with pytest.raises(InputError):
            Reading.from_dict(stored)


def test_repeated_ids_are_not_independent_rows(write):
    path = write("Doc ID,row,user_id,score\n1,a,u,0.5\n2,b,u,0.5\n,c,u,0.5\n,d,u,0.5\n2,e,u,0.5\n1,f,u,0.5\n")
    with pytest.raises(InputError, match=r"line 6: column 'Doc ID' repeats the ids '2', '1' \(2 rows"):
        read(path)
    with pytest.raises(InputError, match="'user_id' repeats the ids 'u'"):
        read(path, id_column="user_id")
    with pytest.raises(InputError, match="no column 'key'"):
        read(path, id_column="key")
    assert [len(read(path, id_column=name)[1]) for name in ("row", NO_ID)] == [6, 6]


POOL = "id,score,guess\n007,0.9,cat\n8,0.8,dog\n9,0.7,cat\n010,0.6,cat\n10,0.5,dog\n"


def test_labels_join_by_id_and_a_blank_is_a_loss(write):
    reading, table = read(write(POOL), id_column="id")
    first, second = (
        write("loss,id\n0.5,010\n,9\n,8\n0,7\n", "1.csv"),
        write('{"id":8.0,"loss":0}\n{"id":7,"loss":0}', "2.jsonl"),
    )
    rows, losses = join_labels([first, second], reading, reading.ids(table))
    np.testing.assert_array_equal([rows, losses], [[0, 1, 2, 3], [0, 0, NAN, 0.5]])
    losses, blank = labelled([first, second], reading, table)
    np.testing.assert_array_equal([*losses, blank], [0, 0, 1, 0.5, NAN, 1])


@pytest.mark.parametrize(
    "options", [{"prediction_column": "guess", "truth_column": "truth"}, {"loss_sql": "guess <> truth"}]
)
def test_a_truth_in_the_labels_meets_the_prediction_in_the_rows(write, options):
    reading, table = read(write(POOL), id_column="id", **options)
    losses, _ = labelled(write("id,truth\n9,cat\n8,cat\n", "labels.csv"), reading, table)
    np.testing.assert_array_equal(losses, [NAN, 1, 0, NAN, NAN])


@pytest.mark.parametrize(
    ("pool", "labels", "message"),
    [
        (POOL, "id,loss\n8,0\n11,0\n0010,1\n", "line 3: no row has the ids '11', '0010'"),
        (POOL, "id,loss\n8,0\n9,1\n8,1\n", "the ids '8' have labels that disagree"),
        (POOL, "id,loss\n8,0\n,1\n", "line 3: column 'id' is empty"),
        (POOL, "id,verdict\n8,0\n", "no column 'loss'"),
        ("id,score,loss\n8,0.5,0\n", "id,loss\n8,1\n", "the ids '8' have labels here that disagree"),
    ],
)
def test_labels_that_cannot_be_joined(write, pool, labels, message):
    reading, table = read(write(pool), id_column="id")
    with pytest.raises(InputError, match=message):
        labelled(write(labels, "labels.csv"), reading, table)


def test_one_date_is_one_group(write):
    moments = pd.DataFrame({"day": pd.to_datetime(["2024-01-31 00:00", "2024-02-01 09:30"])})
    files = [
        "day\n2024-01-31\n2024/2/1 09:30\n",
        moments.to_json(orient="records", date_format="iso"),
        moments.to_parquet(),
        moments.assign(day=moments["day"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")).to_parquet(),
    ]
    found, _ = groups([read_table(write(contents, str(index)), ["day"]) for index, contents in enumerate(files)], "day")
    assert [(own.names, own.codes.tolist()) for own in found] == [(["2024-01-31", "2024-02-01T09:30:00"], [0, 1])] * 4
    _, notes = groups([read_table(write(files[0], "a")), read_table(write("day\n31/01/2024\n"))], "day")
    assert "share no value" in notes[0]
