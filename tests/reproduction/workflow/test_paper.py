"""The whole paper on the small preset, with its report and its replication."""

import json
import re
import shutil
import subprocess
import zipfile

import pandas as pd
import pytest
import yaml
from matplotlib.text import Text

from floorcert._core.style import COLUMN, PAGE, arm_series
from floorcert.cli import main
from floorcert.reproduction.claims.claim import read_rows
from floorcert.reproduction.shared.plots import CENSORED
from floorcert.reproduction.studies.bite.figure import bite
from floorcert.reproduction.studies.envelope.figure import envelope


@pytest.fixture(scope="module")
def paper(make_workflow):
    workflow = make_workflow({"replication": {"seeds": 1}})
    workflow("paper", "replicate")
    return workflow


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


def test_a_run_under_other_settings_gets_no_verdict_and_an_edit_is_named(paper, tmp_path, capsys):
    def look_up():
        assert main(["claims", "breakage.frontier_before", "--check", "--json", "--folder", str(tmp_path)]) == 1
        [claim] = json.loads(capsys.readouterr().out)["claims"]
        return claim["verdict"], claim["computed"], claim["origin"] and claim["origin"]["rule"]

    shutil.copytree(paper.results, tmp_path / "results", ignore=shutil.ignore_patterns("seeds", "figures"))
    assert look_up() == ("other-config", "0.7734375", "breakage")
    table = tmp_path / "results" / "breakage.csv"
    table.write_text(table.read_text().replace("0.7734375", "0.773"))
    assert look_up() == ("edited", "", None)


def test_figures_have_a_journals_width_and_fonts(paper, needs):
    for path in (paper.results / "figures").glob("*.pdf"):
        assert float(re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", path.read_bytes())[1]) / 72 in map(
            pytest.approx, (COLUMN, PAGE)
        )
        fonts = subprocess.check_output([needs("pdffonts"), path], text=True).splitlines()[2:]
        assert fonts
        assert all(re.search(r"TrueType +\S+ +yes", font) for font in fonts), path


def test_figures_take_their_arms_from_the_data_and_mark_what_is_censored(paper):
    def drawn(figure):
        figure.draw_without_rendering()
        colours = {line.get_color() for axes in figure.axes for line in axes.lines if line.get_gid() == "marks"}
        return {text.get_text() for text in figure.findobj(Text)}, colours

    def tables(study):
        return (pd.read_csv(paper.results / f"{name}.csv") for name in (study, f"{study}_fits"))

    texts, colours = drawn(bite(*tables("bite"), [-2.3, -1.7], {"mine": r"$\no{$ of mine"}))
    assert r"\$\no{\$ of mine" in texts
    assert not any("racle" in text for text in texts)
    assert colours == {arm_series("mine")["color"]}

    table, fits = tables("envelope")
    names = {"oracle_a": "Oracle-A", "bprime": "B′"}
    assert CENSORED not in drawn(envelope(table.fillna(1), fits, names))[0]
    table.loc[table.index[-1], "onset"] = None
    texts, colours = drawn(envelope(table, fits, names))
    assert CENSORED in texts
    assert colours == {arm_series("bprime")["color"]}


def test_a_manuscript_compiles_with_every_claim_and_table_but_not_with_an_unknown_id(paper, needs, tmp_path):
    def compile_(body):
        preamble = rf"\documentclass{{article}}\usepackage{{booktabs}}\input{{{paper.results}/claims.tex}}"
        (tmp_path / "x.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
        command = [needs("pdflatex"), "-halt-on-error", "x"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    valued = [claim["id"] for claim in read_rows(paper.results / "claims.csv") if claim["computed"]]
    tables = [paper.results / "table4.tex", *(paper.results / "tables").rglob("*.tex")]
    parts = [r"\section{From \claim{breakage.frontier_before} at $n=\claim{setting.positive.most}$}"]
    parts += [rf"\claim{{{name}}}" for name in valued] + [rf"\input{{{table}}}" for table in tables]
    done = compile_("\n\n".join(parts))
    assert done.returncode == 0, done.stdout
    text = subprocess.check_output([needs("pdftotext"), "x.pdf", "-"], cwd=tmp_path, text=True)
    assert "From 0.773 at n = 4,194,304" in text
    assert "registered sweep" in text
    for unknown in ("bite.slpoe", "real.refusals"):
        done = compile_(rf"\claim{{{unknown}}}")
        assert done.returncode
        assert f"no value for the claim `{unknown}'" in done.stdout.replace("\n", "")
    variables = yaml.safe_load((paper.results / "_variables.yml").read_bytes())
    assert (len(variables), variables["breakage-correlation_before"]) == (len(valued), "−0.87")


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
    page = paper.results / "report.html"
    browser.open(page, width=390)
    assert browser.driver.title == "Certify or Refuse: a run under other settings"
    assert browser.each("tr[data-claim]", "one.id").count("bite.slope") == 1
    assert len(browser.each("tr[data-claim]", "one.id")) == len(read_rows(paper.results / "claims.csv"))
    assert browser.each("img", "one.naturalWidth > 0 && one.src.startsWith('data:')") == [True] * 11
    assert browser("performance.getEntriesByType('resource').length") == 0
    anchors = browser.each("[id]", "one.id")
    assert len(set(anchors)) == len(anchors)
    for link in set(browser.each("a:not([href^=http])", "one.getAttribute('href')")):
        assert link.partition("#")[2] in anchors if "#" in link else (paper.results / link).is_file(), link

    browser.each("details.printed", "one.open = true")
    assert browser("document.documentElement.scrollWidth") == 390
    assert "grid.replications was changed from 1000 to 40" in browser.text("#changes")
    assert "as stated in" in browser.text("[id='bite.slope']")
    assert not re.findall(r"\w*_\w+|bprime|leg\d", browser.text("section").replace("δ_tol", ""))
    typeset = (paper.results / "table4.md").read_text(encoding="utf-8")
    rows = browser.each("#table4 tr", "[...one.cells].map(cell => cell.innerText).join(' | ')")
    assert rows == re.findall(r"^\| ([^:].*) \|$", typeset, re.MULTILINE)
    assert browser.cut_in_print(page) == []
    assert browser.errors() == []


def test_snakemakes_own_report(paper):
    paper("--report", "report.zip")
    with zipfile.ZipFile(paper.folder / "report.zip") as archive:
        assert {"figure4.png", "table4.csv", "report.html"} <= {name.rpartition("/")[2] for name in archive.namelist()}
