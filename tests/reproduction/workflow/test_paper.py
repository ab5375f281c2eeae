"""The whole paper on the small preset, with its report and its replication."""

import os
import re
import shutil
import zipfile

import pandas as pd
import pytest

from floorcert.cli import main
from floorcert.reproduction.claims.claim import read_rows

HOSTILE = "</pre><script>document.title='run'</script>"


@pytest.fixture(scope="module")
def paper(make_workflow):
    workflow = make_workflow({"replication": {"seeds": 1, "headlines": ["bite.slope", HOSTILE]}})
    workflow("paper", "replicate")
    return workflow


@pytest.fixture(scope="module")
def browser():
    selenium = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not on PATH")
    options = selenium.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic disable-background-networking disable-component-update disable-sync"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with selenium.Chrome(options, selenium.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def test_every_figure_and_table_is_built(paper):
    figures = {
        f"figure{name}.{kind}" for name in [*"12345", "A1", "A2", "A3", "A4", "_breakage"] for kind in ("png", "pdf")
    }
    assert figures <= {path.name for path in (paper.results / "figures").iterdir()}
    assert "| Oracle-A |" in (paper.results / "table4.md").read_text(encoding="utf-8")
    assert r"B$'$ &" in (paper.results / "table4.tex").read_text(encoding="utf-8")
    assert "Nothing to be done" in paper("-n").stdout


def test_every_claim_names_a_column_of_its_file(paper):
    for claim in read_rows(paper.results / "claims.csv"):
        if claim["target"] and claim["verdict"] != "needs-data":
            columns = {claim["column"], *re.findall(r"(\w+)=", claim["row"])}
            assert columns <= read_rows(paper.folder / claim["target"])[0].keys(), claim["id"]


def test_a_corrupted_result_turns_exact_into_mismatch(paper, tmp_path):
    check = ["claims", "breakage.frontier_before", "--check", "--folder", str(tmp_path)]
    table = tmp_path / "results" / "breakage.csv"
    table.parent.mkdir()
    shutil.copy(paper.results / "breakage.csv", table)
    assert main(check) == 0
    table.write_text(table.read_text().replace("0.7734375", "0.7744375"))
    assert main(check) == 1


def test_the_replication_holds_each_seeds_values(paper):
    table = pd.read_csv(paper.results / "replication.csv", index_col="id")
    assert table.loc["bite.slope", "median"] == pytest.approx(
        pd.read_csv(paper.results / "seeds/1/bite_fits.csv")["slope"][0]
    )
    assert table.loc["finding.formal_no_holm_rejection", "share"] == 1
    assert set(pd.read_csv(paper.results / "seeds/1/pairs.csv")["localized"]).isdisjoint(
        pd.read_csv(paper.results / "pairs.csv")["localized"]
    )


def test_the_report_in_a_browser(paper, browser):
    def shown():
        return browser.execute_script("return [...document.querySelectorAll('#claim-table tbody tr:not([hidden])')]")

    def search(text):
        box = browser.find_element("id", "search")
        box.clear()
        box.send_keys(text)
        return " ".join(row.text for row in shown())

    browser.get((paper.results / "report.html").as_uri())
    assert browser.title == "Certify or Refuse, reproduced"
    assert "Replication" in browser.find_element("tag name", "nav").text
    assert HOSTILE in browser.find_element("id", "config").get_attribute("textContent")
    assert len(shown()) == len(read_rows(paper.results / "claims.csv"))
    images = browser.execute_script(
        "return [...document.images].map(i => i.naturalWidth > 0 && i.src.startsWith('data:'))"
    )
    assert images == [True] * 11
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    links = browser.execute_script("return [...document.links].map(link => link.getAttribute('href'))")
    assert all((paper.results / link).is_file() for link in links if not link.startswith("#"))

    assert "table4.floor_free.violations" in search("107157")
    assert len(shown()) == 1
    assert "pairs.f1.localized" in search("0.936")
    assert "bite.slope" in search("−2.002")
    assert "bite.slope" not in search("table 4")
    browser.find_element("xpath", "//option[.='needs-data']").click()
    assert shown() == []
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


def test_snakemakes_own_report(paper):
    paper("--report", "report.zip")
    with zipfile.ZipFile(paper.folder / "report.zip") as archive:
        assert {"figure4.png", "table4.csv", "report.html"} <= {name.rpartition("/")[2] for name in archive.namelist()}
