import subprocess
import sys

import pytest

from floorcert.cli import main


def reproduce(folder, *words):
    command = [sys.executable, "-m", "floorcert", "reproduce", *words]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, cwd=folder, text=True, check=False, **streams)


def jobs(printed):
    rows = [line.split() for line in printed.splitlines()]
    return {row[0]: int(row[1]) for row in rows if len(row) == 2 and row[1].isdigit()}


def test_a_target_may_follow_options_and_a_config_file_goes_on_top_of_the_preset(tmp_path):
    (tmp_path / "mine.yaml").write_text("bite: {shards: {replay: 5}}")
    targets = ["results/grid.csv", "results/bite.csv"]
    planned = jobs(reproduce(tmp_path, "--configfile", "mine.yaml", "--preset", "small", "-n", *targets).stdout)
    assert planned["shard"] == 2 + 5
    assert "table4" not in planned


def test_an_options_value_is_not_taken_for_a_target(tmp_path):
    planned = jobs(reproduce(tmp_path, "-n", "--cores", "1", "--config", "master_seed=3").stdout)
    assert planned["table4"] == 1
    assert "figure1" not in planned


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["--preset", "tiny"], 2, "'tiny'"),
        (["--workflow-profile", "profiles/slrum"], 2, "no profile"),
        (["results/table9.csv"], 1, "table9.csv"),
    ],
)
def test_a_mistake_is_named(tmp_path, words, status, cause):
    done = reproduce(tmp_path, *words)
    assert done.returncode == status
    assert cause in done.stdout
    assert "Traceback" not in done.stdout


@pytest.mark.parametrize("name", ["slurm", "profiles/slurm"])
def test_our_profile_is_found_outside_a_checkout_and_no_folder_shadows_it(tmp_path, name):
    (tmp_path / "slurm").mkdir()
    (tmp_path / "slurm" / "config.yaml").write_text("cores: 1")
    assert "Group job" in reproduce(tmp_path, "--workflow-profile", name, "--executor", "local", "-n").stdout


def test_help_is_ours_and_not_snakemakes(capsys):
    assert main(["reproduce", "paper", "--help"]) == 0
    assert "--preset small" in capsys.readouterr().out
