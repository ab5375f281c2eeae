"""After each fault, the same command finishes with the same bytes, and keeps the finished shards."""

import os
import shlex
import shutil
import signal
import subprocess
import time

import pytest

TARGET = ["results/grid.csv", "--cores", "1"]
CONFIG = {"grid": {"shards": {"replay": 4}}}
PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def shards(folder):
    """Each shard's bytes, and the time at which it was made."""
    paths = sorted(folder.glob("results/work/grid/shard_*"))
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


def table(folder):
    return (folder / "results" / "grid.csv").read_bytes()


@pytest.fixture(scope="module")
def clean(make_workflow):
    workflow = make_workflow(CONFIG)
    workflow(*TARGET)
    return workflow.folder


@pytest.fixture
def without_table(make_workflow, clean):
    """A run whose shards are finished."""
    workflow = make_workflow(CONFIG)
    shutil.copytree(clean, workflow.folder, dirs_exist_ok=True)
    (workflow.results / "grid.csv").unlink()
    return workflow


def test_a_live_run_keeps_its_lock_and_a_killed_one_is_finished(make_workflow, clean):
    workflow = make_workflow(CONFIG)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(workflow.command(*TARGET), cwd=workflow.folder, start_new_session=True, **quiet) as run:
        try:
            # A job's log appears as it starts, so with three logs two shards are finished.
            while len(list(workflow.folder.glob("logs/grid/shard_*"))) < 3:
                assert run.poll() is None
                time.sleep(0.01)
            os.killpg(run.pid, signal.SIGSTOP)
            finished = dict(sorted(shards(workflow.folder).items(), key=lambda item: item[1][1])[:2])
            second = workflow(*TARGET, check=False)
        finally:
            os.killpg(run.pid, signal.SIGKILL)
    assert "Directory cannot be locked" in second.stdout
    assert len(finished) == 2
    assert not (workflow.results / "grid.csv").exists()

    scratch = workflow.results / ".floorcert-partial-0.csv"
    scratch.touch()
    assert "set-aside" not in workflow(*TARGET).stdout
    assert not scratch.exists()
    assert not list(workflow.folder.glob(".snakemake/locks/*"))
    assert table(workflow.folder) == table(clean)
    assert finished.items() <= shards(workflow.folder).items()


def test_deleted_truncated_and_corrupted_shards_are_made_again(without_table, clean):
    before = shards(without_table.folder)
    deleted, truncated, corrupted, kept = before
    deleted.unlink()
    os.truncate(truncated, len(before[truncated][0]) // 2)
    flipped = bytearray(before[corrupted][0])
    flipped[len(flipped) // 2] ^= 1
    corrupted.write_bytes(flipped)

    printed = without_table(*TARGET).stdout
    assert f"{truncated.name} was edited or damaged" in printed
    assert f"{corrupted.name} was edited or damaged" in printed
    assert table(without_table.folder) == table(clean)
    after = shards(without_table.folder)
    assert [after[path][0] for path in before] == [contents for contents, _ in before.values()]
    assert after[kept] == before[kept]


def test_a_full_disk(without_table, clean, tmp_path):
    probe = [*PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", tmp_path]
    if not os.environ.get("CI") and (not shutil.which("unshare") or subprocess.run(probe, check=False).returncode):
        pytest.skip("a small disk needs a private mount namespace, which this machine does not give")
    next(iter(shards(without_table.folder))).unlink()
    before = shards(without_table.folder)
    snakemake = shlex.join(without_table.command(*TARGET))
    script = f"""
        mv results saved; mkdir results; mount -t tmpfs -o size=1m tmpfs results; cp -a saved/. results
        head -c 1M /dev/zero > results/filler || true
        {snakemake} > full.log 2>&1 || echo "exit status $?" >> full.log
        find results -type f ! -name grid.csv.json > left.txt
        rm results/filler
        {snakemake}
        cp -a results/. saved; umount results; rmdir results; mv saved results
    """
    subprocess.run([*PRIVATE_MOUNTS, "sh", "-ec", script], cwd=without_table.folder, check=True)

    printed = (without_table.folder / "full.log").read_text()
    assert "No space left on device: 'results/work/grid/shard_1_of_4.json.gz'" in printed
    assert printed.endswith("exit status 1\n")
    left = (without_table.folder / "left.txt").read_text()
    assert not any(name in left for name in ("shard_1", "partial", "grid.csv"))
    assert table(without_table.folder) == table(clean)
    assert before.items() <= shards(without_table.folder).items()
