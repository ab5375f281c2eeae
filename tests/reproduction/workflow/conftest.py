import shutil

import pytest


@pytest.fixture(scope="session")
def make_copy(root, make_workflow, tmp_path_factory):
    """A workflow on a copy of the project, library included, which a test may edit."""

    def make():
        copy = tmp_path_factory.mktemp("copy")
        for folder in ("config", "profiles", "resources", "scripts", "src", "workflow"):
            shutil.copytree(root / folder, copy / folder)
        for file in ("Snakefile", "environment.yml"):
            shutil.copy2(root / file, copy)
        return make_workflow(root=copy)

    return make
