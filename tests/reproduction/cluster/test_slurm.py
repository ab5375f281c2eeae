"""The shipped profiles on a real SLURM, which scripts/private-slurm starts and stops."""

import os
import re
import subprocess
import sys
from collections import namedtuple

import pytest

from floorcert.reproduction.review.verification import against_records
from floorcert.reproduction.workflow.origins import Folder

Submission = namedtuple("Submission", "state memory cores minutes name")

# These meet each kind of submission once. FLOORCERT_SLURM_TARGETS=paper runs the whole small paper, at three times the cost.
SAMPLE = ["table4.csv", "deep_audit.csv", "figures/figure1.png", "bite.csv", "seeds/1/bite.csv", "seeds/2/bite.csv"]
TARGETS = os.environ.get("FLOORCERT_SLURM_TARGETS", "").split() or [f"results/{name}" for name in SAMPLE]
QUICKLY = ["--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "2"]

# Runs its arguments. It cancels the first shard of the grid once it runs, and in the end lists all submissions.
DRIVER = r"""
"$@" &
snakemake=$!
until job=$(squeue -h -t RUNNING -o '%i %k' | grep -m 1 ' rule_grid_1_of_2_shard'); do
    kill -0 $snakemake || break
    sleep 0.3
done
scancel "${job%% *}"
wait $snakemake
status=$?
squeue -h -t all -S i -o '%T|%m|%C|%l|%k' > submissions.txt
exit $status
"""


def private_cluster(root, *options):
    script = [root / "scripts" / "private-slurm", *options]
    trial = subprocess.run([*script, "true"], capture_output=True, text=True, check=False)
    if trial.returncode == 69 and not os.environ.get("CI"):
        pytest.skip(trial.stderr.strip())
    assert trial.returncode == 0, trial.stderr
    if " " in sys.executable:
        pytest.skip("Snakemake's cluster executors do not quote the path of Python, and this one has a space")

    def run(command, folder):
        done = subprocess.run(
            [*script, *command], cwd=folder, capture_output=True, text=True, timeout=3000, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def on_slurm(root):
    return private_cluster(root)


@pytest.fixture(scope="module")
def with_accounting(root):
    return private_cluster(root, "--accounting")


def megabytes(job):
    return float(job.memory[:-1]) * {"M": 1, "G": 1024}[job.memory[-1]]


def contents(workflow):
    """The bytes of each result. Their records hold times, and need only be sound."""
    folder = Folder(workflow.results)
    assert against_records(folder).problems == []
    return {target.removeprefix("results/"): folder.locate(target).read_bytes() for target in folder.targets()}


@pytest.fixture(scope="module")
def local(on_slurm, make_workflow):
    workflow = make_workflow()
    workflow(*TARGETS, "--cores", "1")
    return contents(workflow)


@pytest.fixture(scope="module")
def cluster(on_slurm, make_workflow):
    workflow = make_workflow()
    command = workflow.command(*TARGETS, "--workflow-profile", "slurm", *QUICKLY)
    on_slurm(["bash", "-c", DRIVER, "driver", *command], workflow.folder)
    return workflow


@pytest.fixture(scope="module")
def submissions(cluster):
    return [Submission(*line.split("|")) for line in (cluster.folder / "submissions.txt").read_text().splitlines()]


def test_every_file_equals_the_local_run(cluster, local):
    made = contents(cluster)
    assert {"table4.csv", "grid.csv", "figures/figure1.png"} <= made.keys() == local.keys()
    assert [name for name in made if made[name] != local[name]] == []


def test_a_cancelled_job_is_retried_with_twice_the_memory_and_no_other_shard_is_redone(submissions):
    (cancelled,) = (job for job in submissions if job.state != "COMPLETED")
    (retry,) = (job for job in submissions if job.name == cancelled.name and job is not cancelled)
    assert cancelled.state == "CANCELLED"
    assert megabytes(retry) == 2 * megabytes(cancelled)
    shards = [job.name for job in submissions if job.name.endswith("_of_2_shard") and job is not cancelled]
    assert len(shards) == len(set(shards))


def test_every_submission_states_its_needs(submissions):
    for job in submissions:
        assert 0 < megabytes(job) <= 4000, job
        assert re.fullmatch(r"[\d:]+", job.minutes), job
        assert job.cores == "1", job


@pytest.mark.parametrize(
    ("options", "account"),
    [("", "root"), ("--slurm-status-command sacct --default-resources slurm_account=study", "study")],
)
def test_a_cluster_with_accounting_charges_the_chosen_account(with_accounting, make_workflow, local, options, account):
    workflow = make_workflow()
    command = workflow.command("results/bite.csv", "--workflow-profile", "slurm", *QUICKLY, *options.split())
    driver = '"$@" && squeue -h -t all -o %a > accounts.txt'
    with_accounting(["bash", "-c", driver, "driver", *command], workflow.folder)
    assert (workflow.folder / "accounts.txt").read_text().split() == [account, account]
    assert contents(workflow)["bite.csv"] == local["bite.csv"]


def test_the_generic_profile_gives_the_same_bytes(on_slurm, make_workflow, local):
    workflow = make_workflow()
    submit = "sbatch --parsable -c {threads} --mem {resources.mem_mb} -t {resources.runtime}"
    options = ["--cluster-generic-submit-cmd", submit, "--seconds-between-status-checks", "1"]
    on_slurm(workflow.command("results/bite.csv", "--workflow-profile", "generic", *options), workflow.folder)
    assert len(list(workflow.folder.glob("slurm-*.out"))) == 2
    assert contents(workflow)["bite.csv"] == local["bite.csv"]


def test_the_private_cluster_has_only_loopback_and_leaves_nothing_running(on_slurm, tmp_path):
    done = on_slurm(["sh", "-c", "readlink /proc/self/ns/pid; srun ip -brief link show up"], tmp_path)
    namespace, *links = done.stdout.splitlines()
    assert [link.split()[0] for link in links] == ["lo"]
    alive = subprocess.run("readlink /proc/[0-9]*/ns/pid", shell=True, capture_output=True, text=True, check=False)
    assert os.readlink("/proc/self/ns/pid") in alive.stdout.split()  # noqa: PTH115
    assert namespace not in alive.stdout.split()
