"""Make the reference run, and write its record to resources/reference.json. Commit that file.

example: scripts/run python scripts/reference.py /tmp/reference
"""

import argparse
import subprocess
import sys
from pathlib import Path

import yaml

from floorcert._core.files import save
from floorcert.reproduction.review import values
from floorcert.reproduction.review.verification import against_records, against_reference, as_reference, open_folder
from floorcert.reproduction.workflow import reference
from floorcert.reproduction.workflow.location import root


def defaults() -> dict:
    files = sorted(root().glob("config/*.yaml"))
    return {name: block for path in files for name, block in yaml.safe_load(path.read_bytes()).items()}


def build(folder: Path, targets: list[str]) -> None:
    command = [sys.executable, "-m", "snakemake", *targets, "--directory", str(folder.resolve())]
    if subprocess.run(command, cwd=root(), check=False).returncode:
        sys.exit("the run failed")


def rewrite(folder: Path, targets: list[str]) -> list[str]:
    old = reference.FILE.read_bytes()
    try:
        save(
            {"config": defaults()}, reference.FILE
        )  # or a changed default would count as another config than the paper's
        build(folder, targets)
        found = against_records(results := open_folder(folder))
        record = as_reference(results, defaults())
    finally:
        reference.FILE.write_bytes(old)
    if found.problems or found.changed:
        return [problem["why"] for problem in found.problems] or [reference.describe(found.changed)]
    save(record, reference.FILE)
    build(folder, targets)  # the verdicts and the report read the record
    return []


def check(folder: Path) -> list[str]:
    """What the record gets wrong or lacks, as far as a folder built under the defaults can show."""
    found = against_records(results := open_folder(folder))
    against_reference(results, found)
    faults, now = [problem["why"] for problem in found.problems], as_reference(results, defaults())
    faults += ["the config is not the reference's"] * (now["config"] != reference.config())
    faults += [f"the reference lacks {target}" for target in now["tables"].keys() - reference.read().get("tables", ())]
    wanted, known = {claim.id: claim for claim in values.claims()}, reference.values()
    faults += [f"the reference lacks {name}" for name, claim in wanted.items() if name not in known and not claim.needs]
    return faults + [f"{name} is no longer a claim" for name in known.keys() - wanted]


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("folder", type=Path, help="where to build; what is already current there is kept")
parser.add_argument("--targets", nargs="+", default=["everything"], help="what to build (default: everything)")
parser.add_argument(
    "--check", action="store_true", help="build and write nothing; fail if the record is not true of FOLDER"
)
given = parser.parse_args()
sys.exit("\n".join(check(given.folder) if given.check else rewrite(given.folder, given.targets)) or 0)
