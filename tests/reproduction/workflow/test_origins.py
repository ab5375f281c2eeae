"""What is trusted, what is built again, and that nothing of the user's is lost."""

import json
import os
import random
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest

from floorcert._core.errors import InputError
from floorcert.reproduction.workflow import recording
from floorcert.reproduction.workflow.origins import EDITED, NOT_OURS, OTHER_CONFIG, STALE, Folder
from floorcert.reproduction.workflow.step import compute

TABLE, GRID = "results/table4.csv", "results/grid.csv"
ALL = {"worlds", "seeds", "shard", "escalation", "grid", "table4"}


def snapshot(folder):
    """Every file but Snakemake's caches."""
    paths = (path for path in folder.rglob("*") if ".snakemake" not in path.parts or "locks" in path.parts)
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns)
        for path in paths
        if path.is_file() and path.name != "changes.json"
    }


def kept(workflow):
    files = (path for path in workflow.results.glob("set-aside/*/**/*") if path.is_file())
    return {"/".join(path.relative_to(workflow.results).parts[2:]): path.read_text() for path in files}


def plant(workflow, files):
    for name, text in files.items():
        (workflow.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (workflow.folder / name).write_text(text)


def test_a_record_says_what_made_the_file(small_table4):
    folder = Folder(small_table4.results)
    origin = folder.origin(TABLE)
    assert (origin["rule"], origin["function"], origin["seed"]) == ("table4", "grid.analysis:table", 20260611)
    assert origin["inputs"] == {GRID: folder.digest(GRID)}
    assert {"floorcert:reproduction/studies/grid/analysis.py", "floorcert:__init__.pyi"} <= origin["code"].keys()
    assert origin["versions"]["numpy"] == np.__version__
    assert folder.state(TABLE).name == OTHER_CONFIG
    assert folder.changed(TABLE)["grid.replications"] == [1000, 40]


def test_a_copy_with_any_times_in_a_moved_checkout_reruns_nothing_and_can_be_built_on(copy_of_table4, make_copy):
    shuffler = random.Random(0)
    for path in sorted(copy_of_table4.results.rglob("*")):
        os.utime(path, (0, time.time() + shuffler.uniform(-1e8, 1e8)))
    copy_of_table4.root = make_copy().root
    assert copy_of_table4.planned(TABLE) == set()
    os.utime(copy_of_table4.folder / GRID, (0, time.time() + 1e6))
    (copy_of_table4.folder / TABLE).unlink()
    assert "1 of 1 steps" in copy_of_table4(TABLE).stdout


def test_a_copy_is_stale_under_another_seed_even_without_its_work_files(copy_of_table4):
    shutil.rmtree(copy_of_table4.results / "work")
    assert copy_of_table4.planned(TABLE) == set()
    assert copy_of_table4.planned(TABLE, "--config", "master_seed=5") == ALL


def test_another_numpy_reruns_the_jobs(copy_of_table4):
    for record in copy_of_table4.results.glob("origins/work/grid/shard_*"):
        origin = json.loads(record.read_text())
        record.write_text(json.dumps(origin | {"versions": origin["versions"] | {"numpy": "2.0.0"}}))
    assert copy_of_table4.planned(TABLE) == ALL - {"worlds", "seeds"}


def test_a_table_is_stale_once_its_input_was_rebuilt_with_other_values(copy_of_table4):
    copy_of_table4(GRID, "--config", "promise={alpha: 0.15}")
    assert Folder(copy_of_table4.results).state(TABLE) == (STALE, f"{GRID} has changed")
    assert copy_of_table4.planned(TABLE, "--config", "promise={alpha: 0.15}") == {"table4"}


def test_files_of_the_users_are_never_trusted_or_lost(copy_of_table4, small_table4):
    workflow = copy_of_table4
    (workflow.results / "origins" / "table4.csv.json").unlink()
    in_the_way = {TABLE: "mine", GRID: "edited", "logs/table4.log": "my log"}
    beside = {
        "results/work/mine.json.gz": "no gzip",
        "results/work/grid/notes.txt": "notes",
        ".snakemake/locks/0.output.lock": "another/workflow.txt\n",
    }
    plant(workflow, in_the_way | beside)
    assert [Folder(workflow.results).state(name).name for name in (TABLE, GRID)] == [NOT_OURS, EDITED]

    before = snapshot(workflow.folder)
    assert workflow.planned(TABLE) == {"grid", "table4"}
    assert "--touch has no effect" in workflow(TABLE, "--touch", check=False).stdout
    assert f"cannot build {GRID} again" in workflow(TABLE, "--allowed-rules", "table4", check=False).stdout
    assert snapshot(workflow.folder) == before

    printed = workflow(TABLE).stdout
    assert f"{GRID} was edited or damaged after it was built. It is kept as results/set-aside/" in printed
    assert kept(workflow) == in_the_way
    assert {name: (workflow.folder / name).read_text() for name in beside} == beside
    assert (workflow.folder / TABLE).read_bytes() == (small_table4.folder / TABLE).read_bytes()


@pytest.mark.parametrize("option", ["--delete-all-output", "--forceall"])
def test_options_that_delete_keep_an_edited_file(copy_of_table4, option):
    target = "results/work/grid/worlds.json.gz"
    plant(copy_of_table4, {target: "edited"})
    copy_of_table4(TABLE if option == "--delete-all-output" else target, option)
    assert kept(copy_of_table4) == {target: "edited"}
    assert bool(Folder(copy_of_table4.results).targets()) == (option == "--forceall")


def test_a_job_refuses_an_input_that_was_edited_during_the_run(copy_of_table4, monkeypatch):
    monkeypatch.chdir(copy_of_table4.folder)
    plant(copy_of_table4, {GRID: "edited"})
    with pytest.raises(InputError, match="csv was edited"):
        recording.begin("table4", "grid.analysis:table", {"inputs": [GRID]}, {})


def test_a_misspelt_input_or_setting_is_an_error():
    with pytest.raises(InputError, match="does not take escalted, typo; it takes escalated, shards"):
        compute("shared.cells:aggregate", {}, {"typo": 1}, {"shards": [], "escalted": "x.json"})


HOST = """
module floorcert:
    snakefile: {snakefile!r}
    config: {{"promise": {{"alpha": 0.15}}}}

use rule * from floorcert as paper_*

use rule paper_step as mine with:
    input: summary="results/frontier_summary.csv"
    output: "results/mine.txt"
    log: "logs/mine.log"
    params: function="study/mine.py:count"

rule theirs:
    input: "results/mine.txt"
    output: "theirs.txt"
    shell: "cp {{input}} {{output}}"
"""


def test_as_a_module_of_another_workflow_with_a_step_whose_imports_no_scan_would_find(root, make_workflow):
    host = make_workflow()
    files = {
        "Snakefile": HOST.format(snakefile=str(root / "Snakefile")),
        "study/mine.py": "def count(summary):\n    return __import__('help' + 'ers').WORD",
        "study/helpers/__init__.py": "from .word import WORD",
        "study/helpers/word.py": "WORD = 'one'",
    }
    plant(host, files)

    def build():
        command = [sys.executable, "-m", "snakemake", "theirs.txt", "--cores", "1", "--scheduler", "greedy"]
        done = subprocess.run(command, cwd=host.folder, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return (host.folder / "theirs.txt").read_text()

    assert build() == "one"
    summary = (host.results / "frontier_summary.csv").stat().st_mtime_ns
    assert Folder(host.results).changed("results/mine.txt") == {"promise.alpha": [0.2, 0.15]}
    plant(host, {"study/helpers/word.py": "WORD = 'three'"})
    assert build() == "three"
    assert (host.results / "frontier_summary.csv").stat().st_mtime_ns == summary


def test_a_run_stops_at_its_start_if_a_random_stream_has_changed(make_workflow):
    workflow = make_workflow()
    changed = "import random\nrandom.Random.random = lambda self: 0.5\nimport snakemake.cli\nsnakemake.cli.main()"
    command = [sys.executable, "-c", changed, *workflow.command(TABLE)[3:]]
    done = subprocess.run(command, cwd=workflow.folder, capture_output=True, text=True, check=False)
    assert (done.returncode, workflow.results.exists()) == (1, False)
    assert "error: " in done.stderr
    assert "random" in done.stderr
