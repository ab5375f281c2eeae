"""Where the workflow's files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]


def root() -> Path:
    """The folder that holds `Snakefile`, `workflow/`, `config/`, `profiles/` and `resources/`.

    In a checkout it is the top of the repository. A wheel carries the same files inside the package (see pyproject.toml).
    """
    bundled = PACKAGE / "_bundled"
    return bundled if bundled.is_dir() else PACKAGE.parents[1]
