import json
from pathlib import Path

import pytest

from floorcert._core.errors import InputError
from floorcert.cli import main
from floorcert.shield.runtime import Shield

HEAD = "state,action,opponent_action,next_state"
LEGAL = f"""{HEAD}
bank,wade,calm,home
bank,wade,calm,river
bank,wade,flood,home
bank,wade,flood,river
bank,swim,calm,river
"""
STATES = "state,role\nbank,reset\nriver,unsafe\nhome,terminal\n"
LOG = f"{HEAD},count\nbank,wade,calm,home,1000\nbank,wade,flood,home,950\nbank,wade,flood,river,50\n"
THIN = f"{HEAD},count\nbank,wade,calm,home,1000\nbank,wade,flood,home,19\nbank,wade,flood,river,1\n"
NOISY = "state,action,next_state,noise\nbank,go,mid,fine\nbank,go,river,slip\nmid,go,home,fine\nmid,go,river,slip\n"
NOISY_LOG = "state,action,next_state,count\nbank,go,mid,{}\nbank,go,river,{}\n"


@pytest.fixture
def shield(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*options, **changes):
        files = {"legal": LEGAL, "states": STATES, "log": LOG} | changes
        for name, text in files.items():
            Path(f"{name}.csv").write_text(text, encoding="utf-8")
        status = main(["shield", *(f"--{name}={name}.csv" for name in files), *options])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if "--json" in options and printed.out else printed.out + printed.err

    return run


def test_a_certificate_holds_a_working_shield(shield):
    status, text = shield("--out", "shield.json")
    assert (status, text[:9]) == (0, "CERTIFIED")
    assert 0.05 < json.loads(Path("shield.json").read_text())["reset_demand"] < 0.1
    guard = Shield.load("shield.json")
    guard.reset("bank")
    assert guard.allowed == ("wade",)
    guard.advance("wade", "home")
    assert guard.allowed == ()


def test_a_certificate_that_lost_its_shield_is_called_damaged(shield):
    _, verdict = shield("--json")
    del verdict["shield"]
    Path("shield.json").write_text(json.dumps(verdict))
    with pytest.raises(InputError, match="damaged"):
        Shield.load("shield.json")


def test_following_a_refusal_certifies(shield):
    status, verdict = shield("--json", "--out", "shield.json", "--next", "next.csv", log=THIN)
    (row,) = verdict["sample"]
    assert (status, row["opponent_action"], row["visits"], verdict["shield"]) == (3, "flood", 20, None)
    assert Path("next.csv").read_text().splitlines()[1] == f"bank,wade,flood,20,60,{row['sample_in_all']}"
    with pytest.raises(InputError, match="refusal"):
        Shield.load("shield.json")
    unsafe = row["sample_in_all"] // 20
    assert (
        shield(log=THIN + f"bank,wade,flood,home,{row['sample_in_all'] - unsafe}\nbank,wade,flood,river,{unsafe}\n")[0]
        == 0
    )


def test_refusals_say_when_data_will_not_help(shield):
    assert "no amount of data" in shield(log=LOG.replace(",50", ",500"))[1].replace("\n", " ")
    status, verdict = shield(
        "--json",
        legal="state,action,next_state\nbank,a,river\nhome,a,home\n",
        log="state,action,next_state\nbank,a,river\n",
    )
    assert (status, verdict["sample"]) == (3, [])
    assert "cannot help" in verdict["reason"]
    status, verdict = shield("--json", "--max-sweeps", "1")
    assert (status, verdict["status"]) == (3, "not converged")


def test_lines_and_counts_agree_however_the_file_is_saved(shield):
    lines = (
        "bank;wade;calm;home;7\n" * 1000 + "bank;wade;flood;home;8\n" * 950 + "\n" + "bank;wade;flood;river;9\n" * 50
    )
    messy = "Crossings\nState;Action;Opponent Action;Next State;Episode\n" + lines
    assert shield("--json", log=messy, states=STATES.replace("unsafe", "UNSAFE")) == shield("--json")


def test_reset_weights_scale_the_demand(shield):
    states = "state,role,weight\nbank,reset,1\nmid,reset,3\nriver,unsafe,\nhome,terminal,\n"
    weighted = shield("--json", legal=LEGAL + "mid,rest,calm,mid\n", states=states)[1]
    assert weighted["reset_demand"] == pytest.approx(shield("--json")[1]["reset_demand"] / 4)


def test_pooled_noise_speaks_for_rows_never_seen(shield):
    files = {"legal": NOISY, "log": NOISY_LOG.format(9800, 200)}
    assert shield(**files)[0] == 3
    status, verdict = shield("--json", "--sets", "pooled", **files)
    assert status == 0
    assert "share the declared noise" in verdict["reason"]
    status, verdict = shield("--json", "--sets", "pooled", legal=NOISY, log=NOISY_LOG.format(98, 2))
    assert (status, len(verdict["sample"])) == (3, 1)


def test_names_stay_text_in_a_spreadsheet(shield):
    shield("--next", "next.csv", legal=LEGAL.replace("wade", "=1+1"), log=THIN.replace("wade", "=1+1"))
    assert "bank,'=1+1,flood" in Path("next.csv").read_text()


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        (
            (),
            {"log": LOG + "\nbank,swim,calm,home,1\n"},
            "log.csv, line 6: this is not a legal transition: state 'bank'",
        ),
        ((), {"log": LOG + "bank,swim,flood,river,1\n"}, "line 5: this is not a legal"),
        ((), {"log": LOG + "Bank,wade,calm,home,1\n"}, "line 5: this is not a legal"),
        ((), {"log": LOG + "Bank,wade,calm,home,1\n"}, "Letter case matters, and the legal transitions have 'bank'"),
        ((), {"log": LOG + "home,fly,calm,sky,1\n"}, "line 5: this is not a legal"),
        ((), {"log": LOG + "bank,wade,calm,home,0.5\n"}, "line 5: the count 0.5 is not a whole"),
        ((), {"log": LOG + "bank,wade,flood,river,2.000\n"}, "line 5: the count 2.000 is not a whole"),
        ((), {"log": LOG.replace("count", "N")}, "column 'N' and none named 'count'"),
        ((), {"log": LOG + "bank,wade,calm,home,-1\n"}, "line 5: column 'count'"),
        ((), {"log": LOG + "bank,wade,calm,home,1000000000\n"}, "the limit is"),
        ((), {"log": "state,action,next_state\nbank,wade,home\n"}, "no column 'opponent_action'"),
        ((), {"legal": NOISY}, "the legal transitions need one too"),
        (
            (),
            {"legal": LEGAL.replace("opponent_action", "weather")},
            "column 'weather' and none named 'opponent_action'",
        ),
        ((), {"legal": LEGAL + "bank,swim,calm,rivr\n"}, "line 7: no transition leaves 'rivr'"),
        ((), {"legal": LEGAL + "home,swim,calm,river\n"}, "line 7: this leaves 'home'"),
        ((), {"states": STATES + "lake,unsafe\n"}, "line 5: the state 'lake' is not in"),
        ((), {"states": STATES + "river,terminal\n"}, "line 5: the state 'river' is listed twice"),
        ((), {"states": STATES.replace("unsafe", "bad")}, "line 3: the role 'bad'"),
        ((), {"states": STATES.replace("unsafe", "terminal")}, "no state the role 'unsafe'"),
        (
            (),
            {"states": "state,role,weight\nbank,reset,0\nriver,unsafe,\n"},
            "line 2: the reset state 'bank' needs a weight",
        ),
        ((), {"states": "state,role,chance\nbank,reset,1\nriver,unsafe,\n"}, "none named 'weight'"),
        (("--sets", "pooled"), {}, "no column 'noise'"),
        (("--sets", "pooled"), {"legal": NOISY + "mid,go,bank,slip\n"}, "leads to two successors"),
        (
            ("--sets", "pooled"),
            {"legal": NOISY + "mid,go,bank,gust\n"},
            "line 2: this row has no line for the noise 'gust'",
        ),
        (("--p-total", "0.01"), {}, "delta_cov ≤ p_total"),
        (("--p-total", "nan"), {}, "p_total is nan"),
        (("--max-sweeps", "0"), {}, "at least 1"),
        (("--next", "log.csv"), {}, "it is an input"),
        (("--out", "shield.txt"), {}, "must end in .json"),
        (("--out", "a.json", "--next", "a.json"), {}, "the same file"),
    ],
)
def test_bad_input_names_its_cause(shield, options, files, message):
    status, text = shield(*options, **files)
    assert status == 2
    assert message in text
    assert sorted(path.name for path in Path().iterdir()) == ["legal.csv", "log.csv", "states.csv"]


def test_too_many_legal_transitions_are_refused(shield, monkeypatch):
    monkeypatch.setattr("floorcert.shield.tables.MAX_LEGAL", 4)
    assert shield() == (2, "floorcert shield: error: legal.csv has more than 4 rows, which is the limit\n")
