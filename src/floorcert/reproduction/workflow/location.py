"""Where the workflow's files are, and which commit they come from."""

import json
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]


@cache
def root() -> Path:
    """The folder that holds `Snakefile`, `workflow/`, `config/`, `profiles/` and `resources/`.

    In a checkout it is the top of the repository. A wheel carries the same files inside the package (see pyproject.toml).
    """
    bundled = PACKAGE / "_bundled"
    return bundled if bundled.is_dir() else PACKAGE.parents[1]


@cache
def commit() -> str:
    """The commit of a checkout, with `-dirty` if it has edits, or the one that pip installed from. Empty if unknown."""
    import shutil
    import subprocess

    if (root() / ".git").exists() and shutil.which("git"):
        command = ["git", "--no-optional-locks", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        return subprocess.run(command, cwd=root(), capture_output=True, text=True, check=False).stdout.strip()
    for source in PACKAGE.parent.glob("floorcert-*.dist-info/direct_url.json"):
        return json.loads(source.read_bytes()).get("vcs_info", {}).get("commit_id", "")
    return ""
