"""The page in a browser, over made-up results. test_paper.py opens the page of a real run."""

import base64
import contextlib
import csv
import re
import subprocess
from pathlib import Path

import pytest

from floorcert.reproduction.claims.printed import shorten
from floorcert.reproduction.claims.search import look_up
from floorcert.reproduction.claims.verdicts import AGREEING, judge
from floorcert.reproduction.report.page import render
from floorcert.reproduction.workflow import reference

HOSTILE = "</pre></script><script>document.title='run'</script>"
SMALL = "table4.oracle_a.pooled_cp_ucb_per_replication"
FRAGILE = {
    "id": "finding.k_interval_contains_one",
    "seeds": "20",
    "agreeing": "15",
    "median": "",
    "low": "",
    "high": "",
}


def as_expected(claim):
    verdict = "erratum" if claim.right else "not-reproduced" if claim.reason else AGREEING[claim.kind]
    value = "2.855794e-06" if claim.id == SMALL else claim.right or claim.printed
    return judge(claim, {}) | {"why": ""} | ({} if claim.needs else {"computed": value, "verdict": verdict})


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture(scope="module")
def claims(claim_map):
    return [claim for claim in claim_map if claim.group in ("paper", "theory")]


@pytest.fixture(scope="module")
def make_page(claims, plant, root, tmp_path_factory):
    def make(verdicts=None, changes=None, seeds=()):
        folder, words = tmp_path_factory.mktemp("page"), root / "workflow" / "report"
        plant(folder, "results/bite_fits.csv", "family,slope\nheadline,-2.002\n")
        rows = [row | {"verdict": (verdicts or {}).get(row["id"], row["verdict"])} for row in map(as_expected, claims)]
        with contextlib.chdir(folder):
            text = render(
                words / "report.html.j2",
                words / "paper.yaml",
                write(folder / "claims.csv", rows),
                list(words.glob("*/section.yaml")),
                [words / "bite" / "bite_fits.rst"],
                [write(folder / "seeds.csv", seeds)] if seeds else [],
                {"results/bite_fits.csv": "results/tables/bite_fits"},
                {"master_seed": 1234, "note": HOSTILE},
                changes or {},
                {},
            )
        (page := folder / "results" / "report.html").write_text(text, encoding="utf-8")
        return page

    return make


@pytest.fixture(scope="module")
def page(make_page):
    return make_page(seeds=[FRAGILE])


def answers(browser):
    rows = browser.each("#answers tbody tr", "[...one.querySelectorAll('b, .badge')].map(part => part.innerText)")
    return {name.rstrip("."): said for name, *said in rows}


def results(browser):
    return browser.each("#results tbody tr", "one.dataset.claim")


def test_the_first_screen_gives_the_answer(browser, page):
    browser.open(page)
    assert browser.driver.title == "Certify or Refuse: the paper reproduced, with errata"
    seen = " ".join(
        filter(
            None,
            browser.each("header, #answers, main > p", "one.getBoundingClientRect().bottom < 800 && one.innerText"),
        )
    )
    for words in (
        "under Covariate Shift",
        "seed 1234",
        "commit abc0123456",
        "1.4 times",
        "cannot be checked",
        "did not release",
    ):
        assert words in seen
    said = answers(browser)
    assert (said["C1"], said["C2"], said["C6"]) == (["Reproduces"], ["Reproduces in part"], ["Cannot be checked"])
    assert said["C5"] == ["Reproduces", "Holds in 15 of 20"]
    assert HOSTILE in "".join(browser.each("#config", "one.textContent"))
    assert browser.errors() == []


def test_our_claims_are_not_counted_with_the_papers(browser, page, claims):
    browser.open(page)
    papers, ours = (sum(map(int, re.findall(r"(\d+) \w+:", text))) for text in browser.each(".tally", "one.innerText"))
    assert [papers, ours] == [sum(claim.group == group for claim in claims) for group in ("paper", "theory")]


def test_a_mismatch_is_not_titled_reproduced(browser, make_page):
    browser.open(make_page({"bite.slope": "mismatch"}))
    assert "reproduced" not in browser.driver.title + browser.text("header")
    assert answers(browser)["C1"][0] == "Does not reproduce"
    browser.driver.find_element("css selector", "#mismatches a").click()
    assert results(browser) == ["bite.slope"]


def test_the_references_seeds_are_marked_and_never_shown_over_other_settings(browser, make_page, claims, monkeypatch):
    monkeypatch.setattr(reference, "findings", lambda: [FRAGILE])
    browser.open(make_page())
    assert "in the reference run" in browser.text("#answers thead")
    assert answers(browser)["C5"][1] == "Holds in 15 of 20"
    browser.open(make_page({claim.id: "other-config" for claim in claims}, {"promise.alpha": [0.2, 0.1]}))
    assert "reproduced" not in browser.driver.title + browser.text("header")
    assert "promise.alpha was changed from 0.2 to 0.1" in browser.text("#changes")
    assert list(answers(browser).values()) == [["No verdict"]] * 7
    assert "matters most" not in browser.text("main")


def test_the_page_answers_as_the_command_does(browser, page, claims):
    listed = (Path(__file__).parents[1] / "claims" / "queries.tsv").read_text(encoding="utf-8").splitlines()
    queries = {line.partition("\t")[0] for line in listed} | {claim.printed for claim in claims}
    queries |= {place for claim in claims for place in claim.location.split(";")}
    queries |= {
        "",
        "table 3",
        "5.1",
        "2.002",
        "0.9361",
        "bite.slpoe",
        "spearmen ess",
        "breakage",
        "[",
        "99^99",
        "1e999",
        "中",
    }
    browser.open(page)
    script = (
        "arguments[0].map(query => Object.values(lookUp(query)).map(part => part.map?.(claim => claim.id) ?? part))"
    )
    for query, answer in zip(sorted(queries), browser(script, sorted(queries)), strict=True):
        found, message, near = look_up(claims, query)
        assert answer == [[claim.id for claim in found], message, [claim.id for claim in near]], query


def test_a_search_by_keyboard_survives_reload_and_back(browser, page):
    from selenium.webdriver import ActionChains, Keys

    def press(*keys):
        ActionChains(browser.driver).send_keys(*keys).perform()

    browser.open(page)
    press(Keys.TAB, Keys.TAB, Keys.ENTER, Keys.TAB, "0/16,297", Keys.ENTER)
    both = ["positive.bprime.outputs", "positive.bprime.violations"]
    assert results(browser) == both
    press(Keys.BACKSPACE * 8, "table 3")
    assert (results(browser), browser.text("#found")) == ([], "No claim comes from Table 3.")
    browser.driver.back()
    assert results(browser) == both
    browser.driver.refresh()
    assert (results(browser), browser.each("#query", "one.value")) == (both, ["0/16,297"])
    browser.driver.find_element("id", "verdict").send_keys(Keys.TAB)
    press(Keys.ENTER)
    assert browser("location.hash") == "#positive.bprime.outputs"
    browser.driver.back()
    assert results(browser) == both


def test_an_address_opens_a_claim_with_its_reason_and_origin(browser, page):
    browser.open(page, "#bite.bootstrap_high")
    assert 0 <= browser.each(":target", "one.getBoundingClientRect().top")[0] < 400
    for words in ("rounded twice", "bite_fits.csv", "some_rule", "seed 7"):
        assert words in browser.text(":target")
    browser.open(page, "#bite_fits")
    assert "registered sweep" in browser.text(":target")


def test_a_phone_in_dark_mode(browser, page):
    browser.open(page, "?q=errata", width=390, scheme="dark")
    browser.each("details", "one.open = true")
    assert browser("document.documentElement.scrollWidth") == 390
    colours = browser.each(
        ".badge, body, input", "[getComputedStyle(one).color, getComputedStyle(one).backgroundColor]"
    )
    for ink, ground in {tuple(pair) for pair in colours}:
        assert min(map(int, re.findall(r"\d+", ink))) > 200
        assert max(map(int, re.findall(r"\d+", ground))) < 130


def test_print_keeps_every_claim_and_every_digit(browser, page, claims, needs):
    assert browser.cut_in_print(page) == []
    assert browser.each("tr[data-claim]", "one.checkVisibility()") == [True] * len(claims)
    pdf = base64.b64decode(browser.driver.print_page())
    text = subprocess.run(
        [needs("pdftotext"), "-raw", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout.decode()
    assert len(re.findall(r"^(?:The paper's|Our) (?:number|finding|bound|setting):", text, re.MULTILINE)) == len(claims)
    assert shorten("2.855794e-06") in text
