"""The library files behind a module, so that a rule reruns when one of them is edited."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]


@cache
def _file(module: str) -> Path | None:
    top, *parts = module.split(".")
    if top != PACKAGE.name or not parts:
        return None
    base = PACKAGE.joinpath(*parts)
    return next((path for path in (base.with_suffix(".py"), base / "__init__.py") if path.is_file()), None)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but it enters no expression, which would slow every start of Snakemake."""
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, field, ()):
            yield child
            yield from _statements(child)


@cache
def _imported(path: Path) -> frozenset[Path]:
    found = set()
    for node in _statements(ast.parse(path.read_bytes(), path)):
        if isinstance(node, ast.Import):
            found |= {_file(alias.name) for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {_file(f"{node.module}.{alias.name}") or _file(str(node.module)) for alias in node.names}
    return frozenset(path for path in found if path)


@cache
def sources(*modules: str) -> list[str]:
    """The file of the first module, then of the others and of all that they import. Names are relative to the package."""
    files = []
    for module in modules:
        path = _file(f"{PACKAGE.name}.{module}")
        if path is None:
            raise ModuleNotFoundError(f"{PACKAGE.name} has no module {module!r}")
        files.append(path)
    for path in files:
        files += sorted(_imported(path).difference(files))
    return [str(path) for path in files]


def module_of(source: str) -> str:
    """The importable name of a file that `sources` gave."""
    parts = Path(source).relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(part for part in parts if part != "__init__")


def submodules(package: str) -> list[str]:
    return sorted(path.stem for path in (PACKAGE / package).glob("[!_]*.py"))
