"""The manual's commands and examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from floorcert.cli import COMMANDS, main

ROOT = Path(__file__).resolve().parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCK = re.compile(r"^```(\w+) *(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "name", [name for name, page in PAGES.items() if {"console", "python"} & {b[0] for b in blocks(page)}]
)
def test_examples_run(name, tmp_path):
    """A block that names a file is written to it. Each Python block follows the page's earlier ones."""
    environment = os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    program = ""

    def run(command, statuses):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode in statuses, f"{command[-1]}\n{done.stdout}{done.stderr}"

    for language, file, text in blocks(PAGES[name]):
        if file:
            (tmp_path / file).write_text(text, encoding="utf-8")
        elif language == "python":
            program += text
            run([sys.executable, "-c", program], [0])
        elif language == "console":
            for command in re.findall(r"^\$ ((?:.*\\\n)*.*)", text, re.MULTILINE):
                run(["bash", "-o", "pipefail", "-c", command], [0, 3, 4])


@pytest.mark.parametrize(
    "page", [*PAGES.values(), ROOT / "config/README.md"], ids=lambda page: str(page.relative_to(ROOT))
)
def test_links_resolve(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", BLOCK.sub("", page.read_text(encoding="utf-8"))
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], (
                path,
                anchor,
            )


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(command, capsys):
    with suppress(SystemExit):
        main([command, "--help"])
    assert re.search(rf"^(example:)? +floorcert {command}", capsys.readouterr().out, re.MULTILINE)
