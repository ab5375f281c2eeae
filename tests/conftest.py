import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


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

    def __call__(self, *arguments, check=True):
        """Run Snakemake. The result's `stdout` holds all that it printed."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        library = os.environ | {"PYTHONPATH": str(self.root / "src")}
        done = subprocess.run(self.command(*arguments), cwd=self.folder, env=library, text=True, check=False, **streams)
        assert not check or done.returncode == 0, done.stdout
        return done


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def make_workflow(tmp_path_factory):
    return lambda config=None, **options: Workflow(tmp_path_factory.mktemp("workflow"), config, **options)
