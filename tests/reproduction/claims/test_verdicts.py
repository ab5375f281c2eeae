import pytest

from floorcert.reproduction.claims.claim import Claim
from floorcert.reproduction.claims.verdicts import judge, tally

CLAIM = Claim("x", "number", "Table 1", "X", "0.50", "paper", "grid", "results/x.csv", "arm=B;n=10", "value")


def outcome(rows, **fields):
    judged = judge(CLAIM._replace(**fields), {"results/x.csv": rows})
    return judged["computed"], judged["verdict"]


@pytest.mark.parametrize(
    ("fields", "value", "verdict"),
    [
        ({}, "0.504", "exact"),
        ({}, "0.506", "mismatch"),
        ({"kind": "bound", "printed": "<=0.5"}, "0.4", "holds"),
        ({"kind": "bound", "printed": "<=0.5"}, "0.6", "mismatch"),
        ({"kind": "finding", "printed": "true"}, "True", "holds"),
        ({"kind": "setting"}, "0.5", "as-set"),
        ({"right": "0.40", "reason": "why"}, "0.4", "erratum"),
        ({"right": "0.40", "reason": "why"}, "0.5", "mismatch"),
        ({"right": "0.40", "reason": "why"}, "0.3", "mismatch"),
        ({"reason": "why"}, "0.5", "exact"),
        ({"reason": "why"}, "0.6", "not-reproduced"),
        ({"reason": "why"}, "nan", "mismatch"),
    ],
)
def test_each_verdict(fields, value, verdict):
    assert outcome([{"arm": "B", "n": "10", "value": value}], **fields) == (value, verdict)


def test_a_row_is_chosen_by_all_its_conditions_whatever_their_case_or_form():
    rows = [{"arm": arm, "n": n, "value": f"{arm} {n}"} for arm in "ab" for n in ("10.0", "100", "x")]
    assert outcome(rows)[0] == "b 10.0"
    assert outcome(rows[:1], row="")[0] == "a 10.0"


@pytest.mark.parametrize(
    "rows",
    [[], [{"arm": "B", "n": "10"}], [{"arm": "B", "value": "0.5"}], [{"arm": "B", "n": "10", "value": "0.5"}] * 2],
)
def test_a_missing_or_doubled_cell_is_a_mismatch_even_where_a_failure_is_expected(rows):
    assert outcome(rows) == outcome(rows, reason="why") == outcome(rows, printed="censored") == ("", "mismatch")


def test_an_empty_cell_is_censored():
    rows = [{"arm": "B", "n": "10", "value": ""}]
    assert outcome(rows) == ("censored", "mismatch")
    assert outcome(rows, kind="finding", printed="censored") == ("censored", "holds")


def test_an_absent_file_gets_no_verdict():
    judged = [judge(CLAIM._replace(needs=needs), {}) for needs in ("", "data")]
    assert [(one["computed"], one["verdict"]) for one in judged] == [("", "not-built"), ("", "needs-data")]


def test_kinds_and_owners_are_counted_apart():
    rows = ["paper number exact", "paper number exact", "paper number erratum", "paper bound holds", "crc number exact"]
    judged = [dict(zip(("group", "kind", "verdict"), row.split(), strict=True)) for row in rows]
    assert tally(judged) == {
        "paper": {"number": {"exact": 2, "erratum": 1}, "bound": {"holds": 1}},
        "ours": {"number": {"exact": 1}},
    }
    assert list(tally(judged[:1])) == ["paper"]
