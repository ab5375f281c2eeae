import html
import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from floorcert._core.tables import latex, markdown

AWKWARD = [r"a|b *c* _d_ <b> [e](f) `g` \h", "50% & $5 #1 {x} ~ ^", "[first]", "*second", "B′ α ≤ −1 × κ"]
ROWS = [["Arm", "A heading of several lines"], *([text, "1,024"] for text in AWKWARD), ["Last", "–"]]


def test_markdown_keeps_text_as_text():
    page = MarkdownIt().enable("table").render(markdown(ROWS))
    assert [html.unescape(cell) for cell in re.findall("<td.*?>(.*)</td>", page)] == [
        cell for row in ROWS[1:] for cell in row
    ]
    assert "| :-- | --: |" in markdown(ROWS)


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="TeX or Poppler is missing")
def test_latex_keeps_text_as_text(tmp_path):
    (tmp_path / "x.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{latex(ROWS)}\end{{document}}",
        encoding="utf-8",
    )
    subprocess.run(["pdflatex", "-halt-on-error", "x"], cwd=tmp_path, capture_output=True, check=True)
    text = subprocess.check_output(["pdftotext", "-layout", "x.pdf", "-"], cwd=tmp_path, text=True)
    for words in ("a|b *c*", "<b>", "50% & $5 #1 {x}", "[first]", "*second", "α ≤ −1 × κ"):
        assert words in text
