"""What each study simulates. A design is a module with two functions of a `Study`:

- `worlds(study)` returns its worlds by name. Without it, they are the config's worlds that the study's block names.
- `tasks(study)` yields its tasks, made with the methods of `Study`, which then holds those worlds.
"""

from importlib import import_module
from typing import Any

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.study import Study, Task
from floorcert.worlds.families import build
from floorcert.worlds.world import World


def make_worlds(design: dict[str, Any], specs: dict[str, Any], promise: dict[str, Any], run: Run) -> dict[str, Any]:
    module = import_module(f"floorcert.reproduction.studies.{design['design']}")
    if hasattr(module, "worlds"):
        worlds = module.worlds(Study(design, promise, run, specs=specs))
    else:
        worlds = {name: build(spec) for name, spec in specs.items()}
    return {name: world.to_dict() for name, world in worlds.items()}


def spawn_seeds(
    design: dict[str, Any],
    specs: dict[str, Any],
    worlds: dict[str, Any],
    promise: dict[str, Any],
    run: Run,
    shortcuts: bool,
    earlier: Any = None,
) -> list[Task]:
    """The study's tasks, in which every probe has its stream key."""
    built = {name: World.from_dict(stored) for name, stored in worlds.items()}
    study = Study(design, promise, run, specs, built, shortcuts, earlier)
    return list(import_module(f"floorcert.reproduction.studies.{design['design']}").tasks(study))
