"""One job of the workflow: load the inputs, call a function of the library, save what it returns."""

import gc
import inspect
import sys
from collections.abc import Callable, Iterable
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert._core.files import load
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.workflow import recording
from floorcert.reproduction.workflow.location import PACKAGE


def _each(action: Any, paths: str | list[str]) -> Any:
    return action(Path(paths)) if isinstance(paths, str) else [action(Path(path)) for path in paths]


def resolve(name: str) -> Callable[..., Any]:
    """The function that `module:function` names.

    The module is a study's (`bite.analysis`), another part of the reproduction (`shared.cells`), or a `.py` file anywhere.
    """
    module, _, function = name.rpartition(":")
    if module.endswith(".py"):
        sys.path.insert(0, str(Path(module).absolute().parent))
        module = Path(module).stem
    elif (PACKAGE / "reproduction" / "studies" / module.partition(".")[0]).is_dir():
        module = f"floorcert.reproduction.studies.{module}"
    else:
        module = f"floorcert.reproduction.{module}"
    return getattr(import_module(module), function)


def parameters(name: str, given: Iterable[str]) -> set[str]:
    """The parameters of a function, which must include every name that is given to it."""
    taken = set(inspect.signature(resolve(name)).parameters)
    if unknown := sorted(set(given) - taken):
        raise InputError(f"{name} does not take {', '.join(unknown)}; it takes {', '.join(sorted(taken))}")
    return taken


def compute(function: str, wildcards: dict[str, str], settings: dict[str, Any], files: dict[str, Any]) -> Any:
    """Give the function every setting and named input, and those wildcards that it has parameters for.

    An input arrives loaded, or as a path if its name ends in `_path` or `_paths`.
    """
    gc.disable()  # libraries are kept from the garbage collector, which would spend a fifth of a small job on them
    taken = parameters(function, [*settings, *files])
    gc.freeze()
    gc.enable()
    arguments = {name: value for name, value in wildcards.items() if name in taken} | settings
    if "run" in settings:
        arguments["run"] = Run(**settings["run"])
    for name, paths in files.items():
        arguments[name] = _each(Path if name.endswith(("_path", "_paths")) else load, paths)
    return resolve(function)(**arguments)


def perform(rule: str, function: str, call: dict[str, Any], settings: dict[str, Any]) -> None:
    """A function with named outputs returns a dict of them. Otherwise its one result goes to every output."""
    origin = recording.begin(rule, function, call, settings)
    # The function gets a copy of the settings, which it may change.
    result, outputs = compute(function, call["wildcards"], deepcopy(settings), call["arguments"]), call["outputs"]
    named = isinstance(outputs, dict)
    for value, paths in [(result[name], outputs[name]) for name in outputs] if named else [(result, outputs)]:
        for target in [paths] if isinstance(paths, str) else paths:
            recording.write(value, target, origin)
