"""scripts/run, on a project with no dependencies and a build backend of its own, so that nothing is downloaded."""

import os
import shutil
import subprocess
import sys

import pytest

BACKEND = """
import zipfile

def build_editable(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
"""


@pytest.fixture
def project(root, tmp_path):
    folder = tmp_path / "a project"
    for name in ("scripts", "requirements"):
        (folder / name).mkdir(parents=True)
    shutil.copy(root / "scripts" / "run", folder / "scripts")
    (folder / "requirements" / "run.txt").touch()
    (folder / "backend.py").write_text(BACKEND)
    (folder / "pyproject.toml").write_text('[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]')
    return folder


def run(project, *command):
    environment = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": "elsewhere"}
    command = [sys.executable, project / "scripts" / "run", *command]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_the_environment_is_built_once_and_again_when_the_pins_change(project):
    first = run(project, "python", "-c", "import sys; print(sys.prefix, 'elsewhere' in str(sys.path)); sys.exit(7)")
    assert (first.returncode, first.stdout) == (7, f"{project / '.venv'} False\n"), first.stderr
    assert "installing" in first.stderr
    assert run(project, "nonesuch").stderr.startswith("scripts/run: cannot run 'nonesuch'")

    (project / "requirements" / "run.txt").write_text("not a requirement\n")
    failed = run(project, "echo", "ran")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.endswith("the installation failed, for the reason given above\n")


def test_an_environment_of_the_users_is_left_alone(project):
    (project / ".venv").mkdir()
    (project / ".venv" / "mine").touch()
    assert "was not made by this script" in run(project, "true").stderr
    assert (project / ".venv" / "mine").exists()
