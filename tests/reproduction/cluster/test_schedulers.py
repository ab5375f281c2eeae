"""The profiles against stand-ins that answer in the words of the real commands."""

import os
import sys

import pytest

TARGET = "results/work/grid/worlds.json.gz"
# The first submission is lost, and the others run at once.
SUBMIT = """
echo "$*" >> submitted; id=$(wc -l < submitted)
[ $id = 1 ] || sh -c "$script" > job.log 2>&1 < /dev/null
"""
LSF = {
    "bsub": 'script="${@: -1}"' + SUBMIT + 'echo "Job <$id> is submitted to default queue <q2>."',
    "bjobs": 'case "${@: -1}" in 1) echo "EXIT ";; 2) echo "DONE ";; *) exit 9;; esac',
}
SLURM = {
    "sbatch": "for word; do script=${word#--wrap=}; done" + SUBMIT + "echo $id",
    "srun": 'while [[ $1 == -* ]]; do shift; done; "$@"',
    "sacct": 'echo "1|$FIRST"; echo "2|COMPLETED"',
    "squeue": 'echo "1|$FIRST"; echo "2|COMPLETED"',
    "sacctmgr": "echo study",
    "scontrol": "echo 'MinJobAge = 300 sec'",
    "sinfo": "echo 'main*'",
    "scancel": "true",
}


@pytest.fixture
def submissions(make_workflow, monkeypatch):
    if " " in sys.executable:
        pytest.skip("Snakemake's cluster executors do not quote the path of Python, and this one has a space")

    def run(commands, *options):
        workflow = make_workflow()
        (folder := workflow.folder / "bin").mkdir()
        for name, text in commands.items():
            (folder / name).write_text(f"#!/usr/bin/env bash\n{text}\n")
            (folder / name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        workflow(TARGET, "--seconds-between-status-checks", "1", "--workflow-profile", *options, timeout=180)
        assert (workflow.folder / TARGET).exists()
        return (workflow.folder / "submitted").read_text().splitlines()

    return run


def test_lsf_reserves_memory_and_retries_a_job_that_was_killed(submissions):
    first, second = submissions(LSF, "lsf")
    assert "-W 2 -M 750MB -R span[hosts=1] rusage[mem=750MB]" in first
    assert "-W 4 -M 1500MB -R span[hosts=1] rusage[mem=1500MB]" in second


@pytest.mark.parametrize(("command", "state"), [("sacct", "CANCELLED by 1000"), ("squeue", "PREEMPTED")])
def test_slurm_retries_a_job_in_a_final_state_that_the_plugin_does_not_know(submissions, monkeypatch, command, state):
    for name, value in {"FIRST": state, "SLURM_CPUS_PER_TASK": "1", "SLURM_CPUS_ON_NODE": "1"}.items():
        monkeypatch.setenv(name, value)
    options = ["--slurm-status-command", command, "--slurm-init-seconds-before-status-checks", "1"]
    resources = ["--default-resources", "slurm_account=study", "slurm_partition=main"]
    assert len(submissions(SLURM, "slurm", *options, *resources)) == 2
