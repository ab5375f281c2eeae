"""Running a user's own Python file, which holds an arm, a world or a study, and naming the line of a mistake in it."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from floorcert._core.errors import InputError


def place(function: Any) -> str:
    """Where a function is defined."""
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}, line {code.co_firstlineno}" if code else repr(function)


@contextmanager
def blamed(path: str, doing: str = "") -> Iterator[None]:
    """Turn an exception into an InputError that names the lines of the user's code through which it came."""
    file = Path(path).resolve()
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = [(frame.filename, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((error.filename, error.lineno, (error.text or "").strip()))
        own = [frame for frame in frames if Path(frame[0]).is_relative_to(file.parent) and _is_users(frame[0])]
        lines = [f"{name}, line {number}: {text}" for name, number, text in own[-5:]] or [str(file)]
        raise InputError("\n  ".join([*lines, f"{type(error).__name__}: {error}{doing}"])) from error


def _is_users(file: str) -> bool:
    """A virtual environment or a checkout may lie in the user's folder."""
    return "site-packages" not in Path(file).parts and not Path(file).is_relative_to(Path(__file__).parents[2])


def load(path: str) -> ModuleType:
    """The file as a module. It can import the modules beside it, but neither it nor they hide an installed one."""
    return _load(Path(path).resolve())


@cache
def _load(file: Path) -> ModuleType:
    spec = spec_from_file_location(f"floorcert_own_{file.stem}", file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(file.parent))
    with blamed(str(file)):
        spec.loader.exec_module(module)
    return module
