"""An arm, loaded and ready to run. What a user's arm returns is checked each time."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from numbers import Real
from typing import Any

import numpy as np

from floorcert._core.arrays import Ints
from floorcert._core.errors import InputError
from floorcert.arms import is_file, name_of
from floorcert.counts import REFUSED, Counts, Setting
from floorcert.reproduction.engine import own_files
from floorcert.reproduction.engine.probe import Probe

ON_COUNTS, ON_ROWS = "decide", "choose_threshold"


@dataclass(frozen=True)
class Arm:
    """`entry` is a built-in name or a path. `reads` is "counts" or "rows"."""

    entry: str
    function: Callable[..., Any]
    reads: str
    knows_weights: bool

    @property
    def kind(self) -> dict[str, object]:
        return {"arm": name_of(self.entry), "reads": self.reads, "knows_weights": bool(self.knows_weights)}

    def _call(self, where: Probe, *arguments: Any) -> Any:
        with own_files.blamed(self.entry, f" ({where})"):
            return self.function(*arguments)

    def _fault(self, fault: str, where: Probe) -> InputError:
        return InputError(f"{own_files.place(self.function)}: {fault} ({where})")

    def decide(self, counts: Counts, setting: Setting, replications: int, where: Probe) -> Ints:
        if not is_file(self.entry):
            return self.function(counts, setting)
        returned, last = self._call(where, counts, setting), len(setting.lattice) - 1
        choice = np.asarray(
            returned, object if isinstance(returned, list) and not all(map(np.isscalar, returned)) else None
        )
        wanted = f"one whole number for each of the {replications} replications, from 0 to {last}, or −1 to refuse"
        if choice.shape != (replications,):
            found = f"an array of shape {choice.shape}" if choice.ndim else repr(returned)
        elif choice.dtype.kind not in "iu":
            found = f"values of type {choice.dtype}"
        elif (off := (choice < REFUSED) | (choice > last)).any():
            found = f"the index {choice[off][0]}, which is off the lattice"
        else:
            return choice.astype(np.int64)
        raise self._fault(f"{ON_COUNTS} returned {found}; it must return {wanted}", where)

    def choose_threshold(self, *arguments: Any, where: Probe) -> float | None:
        threshold = self._call(where, *arguments)
        if isinstance(threshold, np.ndarray) and not threshold.ndim:
            threshold = threshold.item()
        if threshold is None or (
            isinstance(threshold, Real) and not isinstance(threshold, bool) and threshold == threshold
        ):
            return threshold  # type: ignore[return-value]
        found = f"an array of shape {threshold.shape}" if isinstance(threshold, np.ndarray) else repr(threshold)
        raise self._fault(f"{ON_ROWS} returned {found}; it must return one number, or None to refuse", where)


_ARGUMENTS = {ON_COUNTS: ("counts", "setting"), ON_ROWS: ("source_scores", "source_losses", "target_scores", "setting")}


@cache
def load(entry: str) -> Arm:
    module = own_files.load(entry) if is_file(entry) else import_module(f"floorcert.arms.{entry}")
    defined = [name for name in _ARGUMENTS if callable(getattr(module, name, None))]
    forms = {name: f"{name}({', '.join(arguments)})" for name, arguments in _ARGUMENTS.items()}
    if len(defined) != 1:
        raise InputError(f"{module.__file__}: an arm defines exactly one of {' and '.join(forms.values())}")
    [name] = defined
    function = getattr(module, name)
    try:
        inspect.signature(function).bind(*_ARGUMENTS[name])
    except TypeError as error:
        raise InputError(f"{own_files.place(function)}: it is called as {forms[name]}") from error
    return Arm(entry, function, "counts" if name == ON_COUNTS else "rows", getattr(module, "KNOWS_WEIGHTS", False))
