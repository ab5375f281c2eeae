"""What each study simulates, whichever arms then run. A design is a module, or a user's file, with two functions of a `Study`:

- `worlds(study)` returns its worlds by name. Without it, they are the config's worlds that the study's block names.
- `tasks(study)` yields its tasks, made with the methods of `Study`, which then holds those worlds.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

from floorcert.reproduction.engine import own_files
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.study import Study, Task
from floorcert.worlds.families import build
from floorcert.worlds.world import World

Block = dict[str, Any]


@contextmanager
def _module(name: str) -> Iterator[ModuleType]:
    if name.endswith(".py"):
        module = own_files.load(name)
        with own_files.blamed(name):
            yield module
    else:
        yield import_module(f"floorcert.reproduction.studies.{name}")


def make_worlds(design: Block, specs: Block, promise: Block, run: Run) -> Block:
    with _module(design["design"]) as module:
        if hasattr(module, "worlds"):
            worlds = module.worlds(Study(design, promise, run, specs=specs))
        else:
            worlds = {name: build(spec) for name, spec in specs.items()}
        return {name: world.to_dict() for name, world in worlds.items()}


def spawn_seeds(
    design: Block, specs: Block, worlds: Block, promise: Block, run: Run, earlier: Any = None
) -> list[Task]:
    """The study's tasks, in which every probe has its stream key."""
    built = {name: World.from_dict(stored) for name, stored in worlds.items()}
    with _module(design["design"]) as module:
        return list(module.tasks(Study(design, promise, run, specs, built, earlier)))
