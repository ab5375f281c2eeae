"""One job of the workflow: load the inputs, call a function of the library, save what it returns."""

import gc
import inspect
from importlib import import_module
from pathlib import Path
from typing import Any

from floorcert._core.files import load, save
from floorcert.reproduction.engine.streams import Run


def _each(action: Any, paths: str | list[str]) -> Any:
    return action(Path(paths)) if isinstance(paths, str) else [action(Path(path)) for path in paths]


def _function(module: str, name: str) -> Any:
    """Libraries are kept from the garbage collector, which would spend a fifth of a small job on them."""
    gc.disable()
    function = getattr(import_module(module), name)
    gc.freeze()
    gc.enable()
    return function


def perform(function_name: str, call: dict[str, Any], settings: dict[str, Any]) -> None:
    """Give the function those wildcards, settings and named inputs that it has parameters for.

    An input arrives loaded, or as a path if its name ends in `_path` or `_paths`. A function with named outputs returns a
    dict of them. Otherwise its one result goes to every output, as a figure does to its PDF and PNG. A function that has
    an `outputs` parameter is given their paths, and writes them itself.
    """
    function = _function(call["module"], function_name)
    offered = call["wildcards"] | settings
    if "run" in settings:
        offered["run"] = Run(**settings["run"])
    for name, paths in call["inputs"].items():
        offered[name] = _each(Path if name.endswith(("_path", "_paths")) else load, paths)
    outputs = call["outputs"]
    named = isinstance(outputs, dict)
    offered["outputs"] = (
        {name: _each(Path, paths) for name, paths in outputs.items()} if named else _each(Path, outputs)
    )
    wanted = inspect.signature(function).parameters
    result = function(**{name: value for name, value in offered.items() if name in wanted})
    if "outputs" not in wanted:
        for value, paths in [(result[name], outputs[name]) for name in outputs] if named else [(result, outputs)]:
            _each(lambda path, value=value: save(value, path), paths)
