import pytest
import yaml

from floorcert.reproduction.engine.design import make_worlds, spawn_seeds
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.tasks import open_lab, perform
from floorcert.reproduction.workflow.config import block


class Planned:
    """A study of the shipped config, planned and run in this process."""

    def __init__(self, config, name, sampler="replay", shortcuts=True, **changes):
        design, run = block(config, name) | changes, Run(sampler, config["master_seed"])
        specs = {world: config["worlds"][world] for world in design.get("worlds", [])}
        worlds = make_worlds(design, specs, config["promise"], run)
        self.tasks = spawn_seeds(design, specs, worlds, config["promise"], run)
        self.arms, self.lab = design["arms"], open_lab(run, worlds, config["promise"], shortcuts)

    def rows(self, **labels):
        chosen = [task for task in self.tasks if labels.items() <= task["labels"].items()]
        return [row for task in chosen for row in perform(self.lab, task, self.arms)]


@pytest.fixture(scope="session")
def config(root):
    return yaml.safe_load((root / "config" / "config.yaml").read_bytes())


@pytest.fixture(scope="session")
def study(config):
    return lambda name, **options: Planned(config, name, **options)
