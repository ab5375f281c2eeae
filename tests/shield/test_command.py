import json
from pathlib import Path

import pytest

from floorcert._core.errors import InputError
from floorcert.cli import main
from floorcert.shield import Shield, judge, read_counts, read_system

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


def test_the_worst_start_is_printed_beside_the_mean(shield):
    starts = [f"bank{number}" for number in range(9)]
    legal = "state,action,next_state\ncliff,go,river\n" + "".join(f"{start},go,home\n" for start in starts)
    files = {
        "legal": legal,
        "log": legal,
        "states": STATES.replace("bank", "cliff") + "".join(f"{start},reset\n" for start in starts),
    }
    status, text = shield(**files)
    assert status == 0
    for words in ("mean risk of at most 0.1 ", "mean over the 10 reset states", "'cliff', the chance may be 1."):
        assert words in text.replace("\n", " ")
    assert shield("--json", **files)[1]["worst_start"] == {"state": "cliff", "risk": 1, "shielded_risk": 1}


CHAIN = {
    "legal": "state,action,next_state\n0,0,1\n0,0,2\n",
    "states": "state,role\n0,reset\n1,terminal\n2,unsafe\n",
    "log": "state,action,next_state,count\n0,0,1,950\n0,0,2,50\n",
}
NAMED = ["--state-column=from", "--action-column=move", "--next-state-column=to", "--count-column=n"]


@pytest.mark.parametrize(
    ("options", "files"),
    [
        ([], {"log": "s,a,r,sp\n" + "0,0,1,1\n" * 950 + "0,0,-1,2\n" * 50}),
        (NAMED, {"log": CHAIN["log"].replace("state,action,next_state,count", "from,move,to,n")}),
        (NAMED, {"log": "n,to,move,from\n950,1,0,0\n50,2,0,0\n", "legal": "from,move,to\n0,0,1\n0,0,2\n"}),
        ([], {"log": CHAIN["log"] + "1,0,0,950\n1,stay,1,7\n2,0,0,50\n"}),
    ],
)
def test_logs_as_simulators_write_them(shield, monkeypatch, options, files):
    expected = shield("--json", **CHAIN)
    monkeypatch.setattr("floorcert.shield.tables.LOG_CHUNK", 100)
    monkeypatch.setattr("floorcert._core.reader.delimited.BLOCK_BYTES", 256)
    assert shield("--json", *options, **CHAIN | files) == expected
    assert expected[1]["reset_demand"] == pytest.approx(0.0801709, abs=1e-7)


def test_storms_explicit_format(shield):
    expected = shield("--json", **CHAIN)[1]["reset_demand"]
    for text in ("mdp\n0 0 1 0.95 go\n0 0 2 5e-2 go\n0 0 0 0\n1 0 1 1\n2 0 2 1\n", "dtmc\r\n0 1 .95\r\n0\t2 0.05\r\n"):
        Path("model.tra").write_text(text)
        system = read_system("model.tra", "states.csv")
        assert judge(system, read_counts("log.csv", system))["reset_demand"] == expected
    for text, message in (
        ("3 3 4\n0 0 1 1\n", "mdp or dtmc"),
        ("mdp\n\n0 1 0.5\n", "line 3: expected"),
        ("mdp\n", "no rows"),
    ):
        Path("model.tra").write_text(text)
        with pytest.raises(InputError, match=message):
            read_system("model.tra", "states.csv")


def test_a_state_that_nothing_leads_to_can_be_allowed(shield):
    verdict = shield("--json", "--allow-unreachable", legal=LEGAL + "island,swim,calm,river\n")[1]
    assert verdict["reset_demand"] == shield("--json")[1]["reset_demand"]


def test_a_certificate_says_when_it_rests_on_an_action_that_was_never_tried(shield):
    assert "never shows" not in shield("--json")[1]["reason"]
    assert "such as 'wdae' in 'bank'" in shield("--json", legal=LEGAL + "bank,wdae,calm,home\n")[1]["reason"]


def test_remarks_on_states_are_not_taken_for_weights(shield):
    assert shield(states=STATES.replace("\n", ",remarks\n")) == shield()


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
        ((), {"legal": LEGAL + "Bank,wade,calm,river\n"}, "line 7: nothing leads to the state 'Bank'. Letter case"),
        ((), {"legal": LEGAL + "bnak,wade,calm,river\nbnak,rest,calm,bnak\n"}, "nothing leads to the state 'bnak'"),
        ((), {"legal": LEGAL + "bank,Wade,calm,river\n"}, "line 7: this state has the actions 'wade' and 'Wade'"),
        ((), {"log": LOG + "home,wade,calm,river,1\n"}, "line 5: this is not a legal"),
        (("--count-column", "n"), {}, "no column 'n'"),
        (("--state-column", "from"), {}, "no column 'from'"),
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
