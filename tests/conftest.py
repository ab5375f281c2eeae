import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """The whole suite runs on all cores, and files that are named in one process."""
    return 0 if config.args_source == pytest.Config.ArgsSource.ARGS else None


class Workflow:
    """The real workflow in a scratch folder, on the small preset with `config` on top."""

    def __init__(self, folder, config=None, root=ROOT, preset="small"):
        self.folder, self.config, self.root = folder, config or {}, root
        self.presets = [str(root / "config" / "presets" / f"{preset}.yaml")] if preset else []
        self.results = folder / "results"
        folder.mkdir(parents=True, exist_ok=True)

    def command(self, *arguments):
        (self.folder / "changes.json").write_text(json.dumps(self.config))
        files = [*self.presets, "changes.json"]
        snakefile = str(self.root / "Snakefile")
        return [sys.executable, "-m", "snakemake", *arguments, "--snakefile", snakefile, "--configfile", *files]

    def __call__(self, *arguments, check=True, timeout=None):
        """Run Snakemake. The result's `stdout` holds all that it printed."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "timeout": timeout}
        library = os.environ | {"PYTHONPATH": str(self.root / "src")}
        done = subprocess.run(self.command(*arguments), cwd=self.folder, env=library, text=True, check=False, **streams)
        assert not check or done.returncode == 0, done.stdout
        return done

    def planned(self, *arguments):
        """The rules that a command would run."""
        return set(re.findall(r"^(\w+) +\d+$", self("--dry-run", *arguments).stdout, re.MULTILINE)) - {"total"}


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def make_workflow(tmp_path_factory):
    return lambda config=None, **options: Workflow(tmp_path_factory.mktemp("workflow"), config, **options)


@pytest.fixture(scope="session")
def make_copy(make_workflow, tmp_path_factory):
    """A workflow on a copy of the project, library included, which a test may edit."""

    def make(**options):
        copy = tmp_path_factory.mktemp("copy")
        for folder in ("config", "profiles", "resources", "scripts", "src", "workflow"):
            shutil.copytree(ROOT / folder, copy / folder)
        shutil.copy2(ROOT / "Snakefile", copy)
        return make_workflow(root=copy, **options)

    return make


@pytest.fixture(scope="session")
def small_table4(make_workflow):
    """Do not change this folder: `copy_of_table4` gives one to change."""
    workflow = make_workflow()
    workflow("results/table4.csv", "--cores", "1")
    return workflow


@pytest.fixture
def copy_of_table4(make_workflow, small_table4):
    """Only results/ is copied, without its times, as when a folder is sent to someone."""
    workflow = make_workflow()
    shutil.copytree(small_table4.results, workflow.results, copy_function=shutil.copy)
    return workflow
