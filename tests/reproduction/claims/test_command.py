import json
import subprocess
import sys

import pytest

from floorcert.cli import main
from floorcert.reproduction.workflow import reference

FITS = "results/bite_fits.csv"
RIGHT = "family,slope,bootstrap_high\nheadline,-2.00208,-1.8849\n"
TRAJECTORY = "surface,cells,share_paper\ndense6,55,0.25\n"
SEEDS = "id,seeds,median,low,high,agreeing\nbite.slope,20,-2.0,-2.1,-1.9,11\n"


@pytest.fixture(autouse=True)
def reference_run(monkeypatch):
    config = {"deep": {"replications": 4000}, "dense": {"surfaces": [{}, {"replications": 800}]}, "master_seed": 1}
    monkeypatch.setattr(reference, "read", lambda: {"config": config, "values": {"bite.slope": "-2.0020853"}})


@pytest.fixture
def look(tmp_path, capsys):
    def run(*arguments):
        status = main(["claims", *arguments, "--folder", str(tmp_path)])
        return status, "".join(capsys.readouterr())

    return run


def claim(look, query):
    [found] = json.loads(look(query, "--json")[1])["claims"]
    return found


def test_a_current_file_gets_a_verdict_and_shows_its_origin(look, plant, tmp_path):
    plant(tmp_path, FITS, RIGHT)
    found = claim(look, "bite.slope")
    assert (found["computed"], found["verdict"], found["why"]) == ("-2.00208", "exact", "")
    status, text = look("bite.slope")
    assert status == 0
    assert "rule some_rule, function some:function, seed 7, commit abc0123456789, built today" in text
    assert "reference" not in text
    assert look("bite.slope", "--check") == (0, "The paper's numbers: 1 exact\n")


def test_a_mismatch_fails_the_check_but_not_a_lookup(look, plant, tmp_path):
    plant(tmp_path, FITS, RIGHT.replace("208", "3"))
    assert look("bite.slope")[0] == 0
    status, text = look("bite.slope", "--check", "--json")
    assert (status, json.loads(text)["verdicts"]) == (1, {"mismatch": 1})


def test_what_is_known_to_differ_passes_the_check_and_is_counted(look, plant, tmp_path):
    plant(tmp_path, FITS, RIGHT)
    plant(tmp_path, "results/trajectory.csv", TRAJECTORY)
    assert look("bite.bootstrap_high", "--check") == (0, "The paper's numbers: 1 erratum\n")
    assert look("trajectory.share_at_55", "--check") == (0, "The paper's numbers: 1 not-reproduced\n")
    assert [one["id"] for one in json.loads(look("--verdict", "erratum", "--json")[1])["claims"]] == [
        "bite.bootstrap_high"
    ]
    assert look("bite.slope", "--verdict", "erratum") == (1, "None of them has the verdict erratum.\n")


def typed(plant, folder):
    (folder / "results").mkdir()
    (folder / FITS).write_text(RIGHT)


def edited(plant, folder):
    plant(folder, FITS, RIGHT.replace("208", "3"))
    (folder / FITS).write_text(RIGHT)


def stale(plant, folder):
    plant(folder, FITS, RIGHT, code={"floorcert:crc.py": "0000"})


def changed(plant, folder):
    plant(folder, FITS, RIGHT, changed={"promise.alpha": [0.2, 0.1]})


@pytest.mark.parametrize(
    ("spoil", "verdict", "why", "computed"),
    [
        (typed, "not-ours", "has no record", ""),
        (edited, "edited", "was edited", ""),
        (stale, "stale", "crc.py has changed", "-2.00208"),
        (changed, "other-config", "promise.alpha is 0.1, not 0.2", "-2.00208"),
    ],
)
def test_the_right_number_in_a_doubtful_file_gets_no_verdict(look, plant, tmp_path, spoil, verdict, why, computed):
    spoil(plant, tmp_path)
    found = claim(look, "bite.slope")
    assert (found["verdict"], found["computed"], bool(found["origin"])) == (verdict, computed, bool(computed))
    for query in (["bite.slope"], []):
        status, text = look(*query, "--check")
        assert status == 1
        assert why in text


def test_before_any_run_the_reference_is_shown_as_such(look):
    found = claim(look, "bite.slope")
    assert (found["verdict"], found["computed"], found["reference"]) == ("not-built", "", "-2.0020853")
    assert "reference -2.00209, from the project's reference run" in look("bite.slope")[1]
    assert "printed    reference  verdict" in look("C1")[1]


@pytest.mark.parametrize("query", [[], ["4,000"], ["C6"]])
def test_a_check_of_nothing_built_does_not_pass(look, query):
    status, text = look(*query, "--check")
    assert status == 2
    assert "nothing to check" in text


def test_a_folder_that_is_not_there_is_an_error(tmp_path):
    assert main(["claims", ".936", "--folder", str(tmp_path / "absent")]) == 2


def test_a_check_of_no_claim_does_not_pass(look):
    assert look("table 3", "--check") == (1, "No claim comes from Table 3.\n")


def test_a_setting_is_that_of_its_own_studys_files(look, plant, tmp_path):
    def settings():
        return [(one["computed"], one["verdict"]) for one in (claim(look, "4,000"), claim(look, "800"))]

    assert settings() == [("4000", "as-set"), ("800", "as-set")]
    assert "config    deep.replications" in look("4,000")[1]
    changes = {"deep.replications": [4000, 20], "dense.surfaces": [[], [{"replications": 20}]]}
    plant(tmp_path, "results/deep_audit.csv", "", changed=changes)
    assert settings() == [("20", "other-config"), ("800", "as-set")]
    assert claim(look, "4,000")["why"] == "deep.replications is 20, not 4000"
    plant(tmp_path, "results/trajectory.csv", "", changed=changes)
    assert settings()[1] == ("", "other-config")


def test_a_shipped_setting_that_is_not_the_printed_one_is_a_mismatch(look):
    assert claim(look, "setting.master_seed")["verdict"] == claim(look, "setting.alpha")["verdict"] == "mismatch"


def test_only_a_current_replication_is_shown(look, plant, tmp_path):
    plant(tmp_path, "results/replication.csv", SEEDS)
    assert "from -2.1 to -1.9; as printed in 11 of 20 seeds" in look("bite.slope")[1]
    (tmp_path / "results/replication.csv").write_text(SEEDS.replace("11", "20"))
    assert "seeds" not in look("bite.slope")[1]


@pytest.mark.parametrize("query", ["-2.142,-1.862", "-0.87→0.47", "-.87"])
def test_a_query_may_start_with_a_minus(look, query):
    assert look(query)[0] == 0


def test_near_matches_are_printed(look):
    status, text = look("2.002")
    assert status == 1
    assert "The nearest:\n  bite.slope (-2.002)" in text


def test_a_lookup_loads_no_heavy_library():
    script = "import sys; from floorcert.cli import main; main(['claims', '.936']); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 0


def test_a_closed_pipe_or_an_ascii_console_gives_no_error():
    command = ["bash", "-c", 'PYTHONIOENCODING=ascii "$0" -m floorcert claims $1 | $2', sys.executable]
    for words in (["--json", "head -n 1"], [".936", "cat"]):
        done = subprocess.run([*command, *words], capture_output=True, check=True)
        assert done.stdout
        assert not done.stderr
