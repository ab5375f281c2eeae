import os
import stat

import pandas as pd
import pytest

from floorcert._core.errors import InputError
from floorcert._core.files import atomic, load, save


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


@pytest.mark.parametrize("name", ["None", "NA", "null", "inf", "True", "1"])
def test_a_world_or_an_arm_keeps_its_name_between_steps(tmp_path, name):
    save(pd.DataFrame({"world": [name], "arm": [name], "onset": [None]}), tmp_path / "t.csv")
    table = load(tmp_path / "t.csv")
    assert (table["world"][0], table["arm"][0], table["onset"].isna()[0]) == (name, name, True)
