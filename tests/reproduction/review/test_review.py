"""verify, diff, archive and the reference run, as a reviewer uses them."""

import gzip
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml
from rocrate.rocrate import ROCrate

from floorcert.cli import main
from floorcert.reproduction.review import values
from floorcert.reproduction.workflow import reference

SUMMARY, SHARD = "frontier_summary.csv", "work/grid/shard_1_of_2.json.gz"


def python(workflow, *words, root=None):
    environment = os.environ | {"PYTHONPATH": str((root or workflow.root) / "src")}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = [sys.executable, *map(str, words)]
    done = subprocess.run(command, cwd=workflow.folder, env=environment, text=True, check=False, **streams)
    return done.returncode, done.stdout


def forge(results, name, contents):
    """Change a file, and every record that holds its hash."""
    old = hashlib.sha256((results / name).read_bytes()).hexdigest()
    (results / name).write_bytes(contents)
    for record in (results / "origins").rglob("*.json"):
        record.write_text(record.read_text().replace(old, hashlib.sha256(contents).hexdigest()))


def answer(capsys, *words):
    status = main([*map(str, words), "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_a_sound_folder_verifies_under_any_name_and_with_notes_in_it(copy_of_table4, capsys):
    renamed = copy_of_table4.results.rename(copy_of_table4.folder / "theirs")
    (renamed / "notes.txt").touch()
    status, found = answer(capsys, "verify", renamed)
    assert (status, found["files"], found["other_config"], found["unrecorded"]) == (0, 7, 7, ["results/notes.txt"])


@pytest.mark.parametrize(
    ("name", "text", "states"),
    [
        ("grid.csv", "edited", {"grid.csv": "edited", "table4.csv": "stale"}),
        ("table4.csv", None, {"table4.csv": "missing"}),
        ("origins/table4.csv.json", '{"format": 1}', {"table4.csv": "not-ours"}),
        ("bite_fits.csv", "typed", {"bite_fits.csv": "not-ours"}),
    ],
)
def test_verify_names_each_fault(copy_of_table4, capsys, name, text, states):
    path = copy_of_table4.results / name
    path.write_text(text) if text else path.unlink()
    status, found = answer(capsys, "verify", copy_of_table4.folder)
    assert status == 1
    assert {problem["file"].removeprefix("results/"): problem["state"] for problem in found["problems"]} == states


def test_an_empty_folder_does_not_verify(tmp_path, capsys):
    assert main(["verify", str(tmp_path)]) == 2
    assert "holds no results" in capsys.readouterr().err


def test_only_a_rerun_finds_a_shard_that_was_forged_with_its_records(copy_of_table4):
    rows = json.loads(gzip.decompress((copy_of_table4.results / SHARD).read_bytes()))
    rows[-1]["outputs"] += 1
    forge(copy_of_table4.results, SHARD, gzip.compress(json.dumps(rows).encode()))
    assert python(copy_of_table4, "-m", "floorcert", "verify")[0] == 0
    status, printed = python(copy_of_table4, "-m", "floorcert", "verify", "--rerun", "9", "--json")
    assert (status, len(json.loads(printed)["rerun"])) == (1, 2)
    assert [problem["why"] for problem in json.loads(printed)["problems"]] == [
        f"results/{SHARD} has other values when it is computed again"
    ]


def test_a_rerun_does_not_run_code_that_came_with_the_folder(copy_of_table4):
    (copy_of_table4.folder / "theirs.py").write_text("open('ran', 'w')")
    record = copy_of_table4.results / "origins" / f"{SHARD}.json"
    origin = json.loads(record.read_text())
    origin["settings"]["arms"] = ["theirs.py"]
    record.write_text(json.dumps(origin))
    status, printed = python(copy_of_table4, "-m", "floorcert", "verify", "--rerun", "2")
    assert (status, "which its record does not list" in printed) == (1, True)
    assert not (copy_of_table4.folder / "ran").exists()


def test_values_are_compared_up_to_their_last_bits():
    table = "arm,cells,slope,p\noracle_a,583,-2.0031234567,2.8e-06\nbprime,68,0.25,1.0\n"
    known = values.fingerprint(table)
    for old, new, alike in [
        ("34567", "34568", True),
        ("1.0", "0.9999999999999999", True),
        ("583", "582", False),
        ("-2.0031", "-2.0032", False),
        ("0.25,1.0", "1.0,0.25", False),
    ]:
        assert values.matches(table.replace(old, new), known) == values.same(table.replace(old, new), table) == alike
    assert not values.same("2.8e-06", "2.9e-06")


def test_the_reference_is_of_the_shipped_config(root):
    """If not, every default run counts as one under another config. docs/verifying.md says how to write it again."""
    shipped = {
        key: block for path in root.glob("config/*.yaml") for key, block in yaml.safe_load(path.read_bytes()).items()
    }
    assert reference.config() == shipped


def test_the_reference_is_written_checked_and_compared(make_copy):
    workflow = make_copy(preset=None)
    script, verify = workflow.root / "scripts" / "reference.py", ["-m", "floorcert", "verify"]
    assert python(workflow, script, ".", "--targets", f"results/{SUMMARY}")[0] == 0
    status, printed = python(workflow, *verify)
    assert (status, "2 tables have the same bytes" in printed) == (0, True)
    assert "the reference lacks bite.slope" in python(workflow, script, ".", "--check")[1]

    text = (workflow.results / SUMMARY).read_text()
    forge(workflow.results, SUMMARY, text.replace("0.", "1.", 1).encode())
    status, printed = python(workflow, *verify)
    assert (status, f"{SUMMARY} has other values than in the reference run" in printed) == (1, True)

    # A setting that does not bear on the file leaves it the paper's. An edit of the defaults does not.
    workflow(f"results/{SUMMARY}", "--force", "--config", "bite={replications: 7}")
    assert python(workflow, *verify)[1].endswith("Verified.\n")
    defaults = workflow.root / "config" / "config.yaml"
    defaults.write_text(defaults.read_text().replace("alpha: 0.2", "alpha: 0.15", 1))
    workflow(f"results/{SUMMARY}")
    assert "promise.alpha is 0.15, not 0.2" in python(workflow, *verify)[1]


def test_diff_gives_settings_numbers_and_findings(make_workflow, copy_of_table4, capsys):
    copy_of_table4("results/grid_summary.csv")
    other = make_workflow({"master_seed": 5})
    other("results/grid_summary.csv")
    summary = (other.results / "grid_summary.csv").read_text()
    forge(other.results, "grid_summary.csv", summary.replace("formal_violations,0", "formal_violations,3").encode())

    status, found = answer(capsys, "diff", copy_of_table4.folder, other.results)
    assert (status, found["settings"]) == (0, [{"name": "master_seed", "a": [20260611], "b": [5]}])
    assert "table4.plug_in.violations" in {claim["id"] for claim in found["moved"]}
    assert [one["id"] for one in found["findings"] if one["a"] and not one["b"]] == ["finding.formal_no_violation"]
    main(["diff", str(copy_of_table4.folder), str(other.folder)])
    assert "Lost in B: finding.formal_no_violation" in capsys.readouterr().out
    _, found = answer(capsys, "diff", other.folder, other.folder)
    assert found["settings"] == found["moved"] == found["tables"] == []


def test_an_archive_verifies_and_rebuilds_elsewhere(copy_of_table4, make_workflow, capsys):
    (copy_of_table4.results / "private.txt").touch()
    output = copy_of_table4.folder / "run.zip"
    assert main(["archive", str(copy_of_table4.folder), "--output", str(output)]) == 0
    assert main(["archive", str(copy_of_table4.folder), "--output", str(output)]) == 2

    there = make_workflow()
    shutil.unpack_archive(output, there.folder)
    crate = ROCrate(there.folder)
    assert crate.mainEntity.id == "Snakefile"
    assert crate.get("requirements/run.txt")
    assert not (there.results / "private.txt").exists()
    assert python(there, "-m", "floorcert", "verify", root=there.folder)[0] == 0
    (build,) = (line for line in (there.folder / "ARCHIVE.md").read_text().splitlines() if "run snakemake" in line)
    assert python(there, "-m", *shlex.split(build)[2:], root=there.folder)[0] == 0
    assert (there.folder / "rebuilt/results/table4.csv").read_bytes() == (there.results / "table4.csv").read_bytes()

    (copy_of_table4.results / "table4.csv").write_text("edited")
    assert main(["archive", str(copy_of_table4.folder), "--output", str(output.with_name("2.zip"))]) == 2
    assert "table4.csv was edited" in capsys.readouterr().err
