import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from floorcert._core.errors import InputError
from floorcert._core.files import atomic, load, save
from floorcert.reproduction.workflow import recovery


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "a.json"
    save([1], path)

    def interrupted():
        with atomic(path) as scratch:
            scratch.write_text("[2")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert load(path) == [1]
    assert list(tmp_path.iterdir()) == [path]


def test_a_rewritten_file_keeps_its_permissions_and_links(tmp_path):
    path, link = tmp_path / "a.json", tmp_path / "link.json"
    path.touch(mode=0o600)
    link.symlink_to(path)
    save([1], link)
    assert link.is_symlink()
    assert load(path) == [1]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_only_a_regular_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a regular file"):
        save("text", tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


def test_an_error_names_the_file_and_not_its_scratch_copy(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing/a\.json"):
        save([1], tmp_path / "missing" / "a.json")


def test_every_truncation_of_a_shard_is_refused(tmp_path):
    path = tmp_path / "shard.json.gz"
    save([{"task": task} for task in range(20)], path)
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match="is damaged"):
            load(path)


def test_recovery_removes_what_a_killed_writer_left_and_none_of_the_users_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("results/work").mkdir(parents=True)
    own = {Path("results/mine.json.gz"), Path("results/.2024.notes"), Path("results/work/notes.txt")}
    for path in own:
        path.write_text("not gzip")
    writer = """
import os, pathlib, floorcert._core.files
with floorcert._core.files.atomic(pathlib.Path("results/work/shard.json.gz")) as scratch:
    scratch.write_text("half")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", writer], check=False).returncode == 9

    def files():
        return {path for path in Path("results").rglob("*") if path.is_file()}

    assert len(files() - own) == 1
    with recovery.enter():
        assert recovery.discard_damaged() == []
    assert files() == own


@pytest.mark.parametrize("folder", ["work/grid", "seeds/3/work/grid", "shield/work", "scoring/xquad/work"])
def test_a_damaged_shard_of_any_target_is_discarded(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    whole, damaged = (Path("results", folder, f"{name}.json.gz") for name in ("whole", "damaged"))
    whole.parent.mkdir(parents=True)
    save([1], whole)
    damaged.write_bytes(whole.read_bytes()[:-3])
    with recovery.enter():
        assert len(recovery.discard_damaged()) == 1
    assert list(whole.parent.iterdir()) == [whole]
