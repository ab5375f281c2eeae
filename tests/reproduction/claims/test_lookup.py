import json
import re
import subprocess
import sys

import pytest

from floorcert.cli import main
from floorcert.reproduction.claims.claim import map_files, read_map

BITE = "family,slope,bootstrap_high\nheadline,{slope},{high}\n"


@pytest.fixture
def look(tmp_path, capsys):
    def run(*arguments, files=None):
        for name, text in (files or {}).items():
            (tmp_path / "results").mkdir(exist_ok=True)
            (tmp_path / "results" / name).write_text(text)
        status = main(["claims", *arguments, "--folder", str(tmp_path)])
        return status, "".join(capsys.readouterr())

    return run


def ids(look, *query):
    return [claim["id"] for claim in json.loads(look(*query, "--json")[1])["claims"]]


def test_the_map_is_well_formed(root):
    claims = read_map(map_files(root))
    assert len({claim.id for claim in claims}) == len(claims)
    assert sum(claim.group == "paper" for claim in claims) > 200
    for claim in claims:
        assert re.fullmatch(r"[a-z0-9._-]+", claim.id)
        assert all((claim.location, claim.description, claim.printed, claim.column or claim.setting)), claim.id
        assert claim.reason or not claim.right, claim.id
        assert not claim.needs or claim.id.startswith(("real.", "flights.")), claim.id


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("bite.slope", "bite.slope"),
        (".936", "pairs.f1.localized"),
        ("0.936", "pairs.f1.localized"),
        ("107,157", "table4.floor_free.violations"),
        ("107157", "table4.floor_free.violations"),
        ("-2.002", "bite.slope"),
        ("−2.002", "bite.slope"),
        ("9.0×10^-6", "table4.oracle_a.pooled_cp_ucb"),
        ("8.7e-6", "table4.oracle_a.pooled_cp_ucb"),
        ("×1.24", "contour.l2.factor_error"),
        ("583/1,024", "table4.oracle_a.certifying_cells"),
        ("Holm plug-in", "table4.plug_in.holm_rejections"),
        ("spearman B' ESS", "pairs.f1.ess"),
        ("results/claims/bite.slope.json", "bite.slope"),
    ],
)
def test_a_query_finds_its_claim_among_few(look, query, wanted):
    found = ids(look, *query.split())
    assert wanted in found
    assert len(found) <= 3


def test_places(look):
    assert ids(look, "table", "4") == ids(look, "Table4")
    assert "table4.plug_in.violations" in ids(look, "table 4")
    assert "bite.slope" not in ids(look, "table 4")
    assert ids(look, "G.9") == ids(look, "appendix g.9")
    assert "surface635.cells" in ids(look, "G.10")
    assert "surface635.cells" not in ids(look, "G.1")
    assert set(ids(look, "§5.1")) < set(ids(look, "section 5"))


def test_a_file_gives_the_claims_that_it_backs(look, root):
    backed = [claim.id for claim in read_map(map_files(root)) if claim.target == "results/budget.csv"]
    assert ids(look, "results/budget.csv") == ids(look, "budget.csv") == ids(look, "/a b/results/budget.csv") == backed


@pytest.mark.parametrize(
    ("query", "wanted"), [("2.002", "bite.slope"), ("bite.slpoe", "bite.slope"), ("spearmen", "pairs.f1")]
)
def test_near_matches_are_suggested(look, query, wanted):
    status, text = look(query)
    assert status == 1
    assert wanted in text


def test_verdicts_follow_the_result_file(look):
    def verdicts(**values):
        files = {"bite_fits.csv": BITE.format(**values)}
        answers = (look(query, "--json", "--check", files=files) for query in ("bite.slope", "bite.bootstrap_high"))
        return [(status, *json.loads(text)["verdicts"]) for status, text in answers]

    assert re.search(r"not-built.*results/bite_fits\.csv", look("bite.slope")[1], re.DOTALL)
    assert verdicts(slope=-2.00208, high=-1.8849) == [(0, "exact"), (0, "erratum")]
    # An erratum is checked against the right value, so the printed one does not pass.
    assert verdicts(slope=-2.003, high=-1.89) == [(1, "mismatch")] * 2


@pytest.mark.parametrize(
    "text", ["", "family,slope\n", "family,slope\nheadline", "family,slope\n" + "headline,-2.002\n" * 2]
)
def test_a_damaged_result_is_a_mismatch(look, text):
    assert look("bite.slope", "--check", files={"bite_fits.csv": text})[0] == 1


def test_a_check_of_nothing_does_not_pass(look):
    status, text = look("--check")
    assert status == 2
    assert "nothing to check" in text


def test_a_lookup_shows_the_replication(look):
    table = "id,seeds,median,low,high,agreeing\nbite.slope,20,-2.0,-2.1,-1.9,11\n"
    assert "from -2.1 to -1.9; as printed in 11 of 20 seeds" in look("bite.slope", files={"replication.csv": table})[1]


def test_a_lookup_loads_no_heavy_library():
    script = "import sys; from floorcert.cli import main; main(['claims', '.936']); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 0


def test_a_closed_pipe_or_an_ascii_console_gives_no_error():
    command = ["bash", "-c", 'PYTHONIOENCODING=ascii "$0" -m floorcert claims $1 | $2', sys.executable]
    for words in (["--json", "head -n 1"], [".936", "cat"]):
        done = subprocess.run([*command, *words], capture_output=True, check=True)
        assert done.stdout
        assert not done.stderr
