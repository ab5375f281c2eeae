"""The three tools, under as much of Windows as can be imitated here."""

import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from floorcert import cli

WINDOWS = """
import os, sys, warnings
warnings.filterwarnings("error", category=EncodingWarning, module="floorcert")
sys.modules.update(dict.fromkeys(["resource", "fcntl", "pwd", "grp", "termios"]))
for name in ("fork", "getuid", "geteuid", "sched_getaffinity", "O_DIRECTORY"):
    vars(os).pop(name, None)
os.fsync = lambda descriptor: os.write(descriptor, b"")  # fails on a handle that was opened for reading

from floorcert.cli import main
from floorcert.shield import Shield

assert main("certify --target - --alpha 0.1 --beta 0.5 --out certificate.json".split()) == 0
assert main("crc losses.json --alpha 0.4".split()) == 0
assert main("shield --legal legal.csv --states states.csv --log legal.csv --out shield.json --next next.csv".split()) == 0
Shield.load("shield.json").reset("Zürich")
assert not [name for name in sys.modules if name.startswith(("snakemake", "floorcert.reproduction"))]
"""


def test_the_tools_need_nothing_that_only_unix_has(tmp_path):
    files = {
        "program.py": WINDOWS,
        "losses.json": "[[1, 0], [1, 0], [0, 0]]",
        "legal.csv": "state,action,next_state\r\nZürich,walk,home\r\nZürich,swim,lake\r\n",
        "states.csv": "state,role\r\nZürich,reset\r\nhome,terminal\r\nlake,unsafe\r\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    (scratch := tmp_path / "scratch").mkdir()
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "program.py"],
        input=("score,loss\r\n" + "0.5,0\r\n" * 100).encode("utf-16"),
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "TMPDIR": str(scratch)},
        capture_output=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr.decode("cp1252")
    assert not list(scratch.iterdir())


def test_a_library_that_does_not_fit_in_memory_is_told_from_a_missing_one(monkeypatch, capsys):
    monkeypatch.setattr(
        cli, "import_module", Mock(side_effect=ImportError("a.so: failed to map segment from shared object"))
    )
    assert cli.main(["certify"]) == 2
    assert capsys.readouterr().err.startswith("floorcert certify: error: out of memory: a.so")
    monkeypatch.setattr(cli, "import_module", Mock(side_effect=ImportError("No module named 'a'")))
    with pytest.raises(ImportError):
        cli.main(["certify"])
