"""The methods under audit, one module each. Naming a module in a config's `arms` runs it.

A module defines `decide(counts, setting)`, which returns for each replication an index into the lattice, or REFUSED.
Only a module that sets `KNOWS_WEIGHTS = True` finds the true weights in its setting.
"""

from importlib import import_module
from types import ModuleType


def load(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
