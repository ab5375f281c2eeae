"""The wheel, built from the source archive and installed without extras in a clean environment, in a path with a space."""

import functools
import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
import yaml

PROMISE = ["--alpha", "0.1", "--beta", "0.6"]


@pytest.fixture(scope="module")
def version(root):
    return tomllib.loads((root / "pyproject.toml").read_text())["project"]["version"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("my folder")


@pytest.fixture(scope="module")
def floorcert(root, folder):
    pytest.importorskip("uv", reason="building and installing the wheel needs uv, and a package index")
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}

    def run(*command, status=0):
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    (folder / "pins.txt").write_bytes((root / "requirements" / "run.txt").read_bytes())  # uv splits this path at spaces
    uv = sys.executable, "-m", "uv"
    run(*uv, "build", root, "--out-dir", "dist", "--python", sys.executable)
    run(*uv, "venv", "env", "--python", sys.executable)
    run(*uv, "pip", "install", "--python", "env", "--constraint", "pins.txt", *folder.glob("dist/*.whl"))
    return functools.partial(run, folder / "env" / "bin" / "floorcert")


def test_the_citation_has_the_packages_version(root, version):
    assert yaml.safe_load((root / "CITATION.cff").read_bytes())["version"] == version


def test_the_conda_environment_has_the_pins_of_the_libraries(root):
    pins = yaml.safe_load((root / "workflow/envs/step.yaml").read_bytes())["dependencies"][-1]["pip"]
    assert set(pins) <= set((root / "requirements/ci.txt").read_text().split())


def test_version(floorcert, version):
    assert floorcert("--version") == f"floorcert {version}\n"


def test_certify_and_plan(floorcert):
    floorcert("example", "demo")
    assert "certified" in floorcert("certify", "--target", "demo/audited.csv", *PROMISE).lower()
    assert "label" in floorcert("plan", *PROMISE, "--risk", "0.06")


def test_crc(floorcert, folder):
    (folder / "losses.csv").write_text("loose,middle,strict\n1,1,0\n1,0,0\n1,0,0\n0,0,0\n")
    assert "middle" in floorcert("crc", "losses.csv", "--alpha", "0.4")


def test_shield(floorcert, folder):
    (folder / "legal.csv").write_text("state,action,next_state\nbank,cross,home\nbank,cross,river\n")
    (folder / "states.csv").write_text("state,role\nbank,reset\nriver,unsafe\nhome,terminal\n")
    (folder / "log.csv").write_text("state,action,next_state,count\nbank,cross,home,490\nbank,cross,river,10\n")
    floorcert("shield", "--legal", "legal.csv", "--states", "states.csv", "--log", "log.csv", "--out", "shield.json")
    assert "cross" in (folder / "shield.json").read_text()


def test_claims(floorcert):
    assert "results/bite_fits.csv" in floorcert("claims", "bite", "slope")


def test_reproduce_gives_the_checkouts_table(floorcert, folder, small_table4):
    floorcert("reproduce", "--preset", "small", "--directory", "my results", "--cores", "1")
    made = folder / "my results" / "results" / "table4.csv"
    assert made.read_bytes() == (small_table4.results / "table4.csv").read_bytes()

    floorcert("reproduce", "--preset", "small", "--directory", "my results", "--report", "report.html")
    assert "table4.csv" in (folder / "my results" / "report.html").read_text()
    assert "Verified" in floorcert("verify", small_table4.results)
    floorcert("archive", "my results", "--output", "run.zip")
    wanted = {"pyproject.toml", "scripts/run", "requirements/run.txt", "src/floorcert/crc.py", "results/table4.csv"}
    assert wanted <= set(zipfile.ZipFile(folder / "run.zip").namelist())


def test_the_wheel_has_every_file_that_the_workflow_reads(floorcert, root):
    planned = floorcert("reproduce", "everything", "--preset", "small", "--dry-run", "--quiet", "host")
    assert "_bundled/workflow/report/report.html.j2" in planned
    assert str(root / "src") not in planned


def test_a_cluster_profile_names_the_missing_extra(floorcert):
    assert "floorcert[cluster]" in floorcert("reproduce", "--workflow-profile", "slurm", status=2)
