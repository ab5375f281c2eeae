"""How many submissions the cluster profiles make, from a dry run at full size."""

import re
import subprocess
import sys

import yaml


def dry_run(root, folder, *arguments):
    # The local executor's dry run forms the same groups, and needs no scheduler.
    options = ["--workflow-profile", "slurm", "--executor", "local", "--dry-run"]
    command = [sys.executable, "-m", "snakemake", *arguments, "--snakefile", root / "Snakefile", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def submissions(listing):
    return len(re.findall(r"^(\[.*\] Group job |rule )", listing, re.MULTILINE))


def test_the_paper_is_at_most_100_submissions(root, tmp_path):
    shards = sum(yaml.safe_load((root / "config" / "config.yaml").read_bytes())["grid"]["shards"].values())
    assert shards < submissions(dry_run(root, tmp_path, "paper")) <= 100


def test_ten_seeds_share_their_simulations(root, tmp_path):
    one, ten = (
        submissions(dry_run(root, tmp_path, *(f"results/seeds/{seed}/grid.csv" for seed in range(count))))
        for count in (1, 10)
    )
    assert 1 < one == ten
