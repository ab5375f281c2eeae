"""What is built, what is rebuilt, and what the bytes depend on."""

import json
import re

import pandas as pd
import pytest

from floorcert.reproduction.claims.claim import map_files, read_map

TABLES = ["results/table4.csv", "results/seeds/1/table4.csv"]


def grids(workflow):
    return [(workflow.results / name).read_bytes() for name in ("grid.csv", "seeds/1/grid.csv")]


@pytest.fixture(scope="module")
def built(make_copy):
    workflow = make_copy()
    workflow(*TABLES, "results/figures/figure1.png")
    return workflow


def test_bytes_do_not_depend_on_cores_or_shards(built, make_workflow):
    other = make_workflow({"grid": {"shards": {"replay": 3, "pooled": 1}}})
    other(*TABLES, "--cores", "1")
    assert grids(other) == grids(built)
    assert grids(built)[0] != grids(built)[1]


def test_the_master_seed_changes_the_draws(built, make_workflow):
    other = make_workflow()
    other("results/grid.csv", "--config", "master_seed=5")
    assert (other.results / "grid.csv").read_bytes() != grids(built)[0]


def test_an_edit_reruns_what_it_affects_and_nothing_else(built):
    targets = "results/table4.csv", "results/figures/figure1.png"
    assert built.planned(*targets, "--config", "bite={replications: 7}") == set()
    assert built.planned(*targets, "--config", "audit={powered_outputs: 5}") == {"table4", "figure1"}
    for file, rules in [
        ("arms/score.py", set()),
        ("_core/style.py", {"figure1"}),
        ("arms/plug_in.py", {"shard", "escalation", "grid", "table4", "figure1"}),
    ]:
        with (built.root / "src" / "floorcert" / file).open("a") as source:
            source.write("# edited\n")
        assert built.planned(*targets) == rules, file


def test_every_claim_points_at_a_file_that_a_rule_makes(make_copy):
    workflow = make_copy()
    claims = read_map(map_files(workflow.root))
    # Rules that read outside data cannot be planned without it. tests/real builds their claims.
    assert "table4" in workflow.planned(*{claim.target for claim in claims if claim.target and not claim.needs})
    with map_files(workflow.root)[0].open("a") as file:
        file.write("lost,number,grid,Table 9,A claim,1,results/nowhere.csv,,value,,,,\n")
    done = workflow("-n", check=False)
    assert done.returncode != 0
    assert "results/nowhere.csv" in done.stdout


def test_a_claim_builds_only_what_it_needs_and_is_exact_at_full_size(make_workflow):
    workflow = make_workflow(preset=None)
    workflow("results/claims/envelope.k_exponent.json", "results/claims/real.items.json")
    verdicts = {path.stem: json.loads(path.read_text())["verdict"] for path in workflow.results.glob("claims/*")}
    assert verdicts == {"envelope.k_exponent": "exact", "real.items": "needs-data"}
    assert [path.name for path in (workflow.results / "work").iterdir()] == ["envelope"]
    assert "There is no claim 'bite.slop'" in workflow("results/claims/bite.slop.json", check=False).stdout


def test_a_users_own_audit(make_workflow):
    """The table of bins is longer than a command's argument may be."""
    bins = 8000
    eta = [0.01 if index < bins / 2 else 0.9 for index in range(bins)]
    mine = {
        "family": "table",
        "p": [1 / bins] * bins,
        "q": [1 / bins] * bins,
        "eta": eta,
        "cells": [1] * bins,
        "bound": 1,
    }
    audit = {"worlds": ["mine"], "arms": ["oracle_a", "plug_in"], "beta": 0.4, "n": [10, 50_000], "m": [50_000]}
    workflow = make_workflow(
        {"worlds": {"mine": mine}, "audits": {"a": audit | {"replications": 50, "shards": {"pooled": 1}}}}
    )
    workflow("audits")
    assert list(pd.read_csv(workflow.results / "audits/a/grid.csv")["oracle_a_outputs"]) == [0, 50]
    assert list(pd.read_csv(workflow.results / "audits/a/audit.csv")["certifying_cells"]) == [1, 2]
    assert (workflow.results / "audits/a/audit_regions.png").read_bytes().startswith(b"\x89PNG")


def test_the_toy_arm_and_study_of_the_docs_run_under_both_samplers(make_copy, root):
    workflow = make_copy()
    page = (root / "docs" / "architecture.md").read_text(encoding="utf-8")
    files = re.findall(r"^```\w+ +(\S+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert len(files) == 4
    for name, text in files:
        assert not (workflow.root / name).exists()
        (workflow.root / name).parent.mkdir(exist_ok=True)
        (workflow.root / name).write_text(text, encoding="utf-8")
    with (workflow.root / "Snakefile").open("a") as snakefile:
        snakefile.write('\ninclude: "workflow/rules/toy.smk"\n')
    workflow("results/toy.csv", "results/seeds/3/toy.csv")
    for name in ("toy.csv", "seeds/3/toy.csv"):
        table = pd.read_csv(workflow.results / name)
        assert list(table["accept_all_violations"]) == [100, 100]
        assert list(table["oracle_a_outputs"]) == [0, 100]
