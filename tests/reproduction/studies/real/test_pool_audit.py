import re

import numpy as np
import pandas as pd
import pytest
import yaml

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.real import decisions, judging
from floorcert.reproduction.studies.real.blocks import Blocks, Lock
from floorcert.reproduction.studies.real.pools import read_pool, source_blocks
from floorcert.reproduction.studies.real.population import Population

RUN = Run("replay", 1)
PROMISE = {"alpha": 0.3, "beta": 0.4, "delta": 0.05}
LOCKING = {"share": 0.2, "thresholds": 9, "cells": 2}


def write(path, size, wrong_below=0.2, top=1.0):
    """Evenly spread scores up to `top`, with a loss where the score is below `wrong_below`."""
    scores = np.linspace(0, top, size)
    pd.DataFrame({"score": scores, "loss": (scores < wrong_below).astype(int)}).to_csv(path, index=False)
    return path


def audit(source, target, evaluation, promise=PROMISE):
    lock = decisions.make_lock(source, LOCKING, RUN)
    decided = decisions.decide(source, target, lock, LOCKING, {"bound": 2, "resamples": 50}, promise, RUN)
    return judging.judge(decided, evaluation, promise).set_index("arm")


@pytest.fixture(scope="module")
def easy(tmp_path_factory):
    return write(tmp_path_factory.mktemp("pools") / "easy.csv", 60_000)


def test_every_arm_certifies_an_easy_promise_and_the_evaluation_pool_judges_it(easy, tmp_path):
    kept = audit(easy, easy, easy)
    assert kept["certify_rate"].tolist() == [1] * 5
    assert kept["violations"].tolist() == [0] * 5
    assert kept["coverage"]["stratified"] < 0.6 < kept["coverage"]["bprime"]

    broken = audit(easy, easy, write(tmp_path / "hard.csv", 1000, wrong_below=0.9))
    assert broken["violations"].tolist() == [50] * 5
    assert broken["frontier"].tolist() == [0.142] * 5


def test_a_refusal_names_the_side_that_failed(easy, tmp_path):
    risky = audit(write(tmp_path / "risky.csv", 5000, wrong_below=0.9), easy, easy)
    assert risky["risk_starved"].tolist() == [50] * 5
    low = audit(easy, write(tmp_path / "low.csv", 5000, top=0.12), easy)
    assert low["floor_starved"][["bprime", "plug_in", "stratified"]].tolist() == [50] * 3


def test_table_a1_counts_the_thresholds_that_pass_each_test(easy):
    variants = {"quantiles": [0.1, 0.9], "cells": [2, 500], "bounds": [2], "jitter": [0.5]}
    result = decisions.table_a1(easy, easy, LOCKING, 2, variants, PROMISE | {"beta": 0.45}, RUN)
    table = result["table"].set_index("variant")
    assert table["status"].to_dict() == {"k2_b2": "cert", "k500_b2": "no-cert", "k2_b2_up": "cert"}
    assert table["floor_passes"].tolist() == [5, 5, 5]
    assert table["risk_passes"]["k500_b2"] == 0
    assert result["totals"]["value"].tolist()[:4] == [3, 2, 1, 1]


def test_counts_put_a_score_on_a_threshold_or_an_edge_above_it():
    lock = Lock(np.array([3.0, 1.0]), np.array([2.0, 1.0]))
    setting = lock.setting(lock.levels, PROMISE, 2)
    block = Population(np.array([0.5, 1, 1.5, 2, 3, 3]), np.array([1.0, 1, 0, 0, 1, 0])).bins(lock.levels).whole()
    counts = Blocks.of(setting, [block] * 4)
    assert counts.source_weight.counts.tolist() == [[3, 2, 1]]
    assert setting.accepted(counts.risk.counts).tolist() == [[2, 5]]
    assert setting.accepted(counts.source.losses).tolist() == [[2, 4]]
    assert counts.target.size == 12


def test_blocks_have_the_papers_shares_and_ignore_row_order(tmp_path):
    path = write(tmp_path / "sorted.csv", 400)
    pd.read_csv(path, dtype=str).sample(frac=1, random_state=0).to_csv(tmp_path / "mixed.csv", index=False)
    first, second = (source_blocks(tmp_path / name, 0.2, RUN) for name in ("sorted.csv", "mixed.csv"))
    assert [len(block.scores) for block in first] == [80, 160, 160]
    assert len(set(np.hstack([block.scores for block in first]))) == 400
    assert [block.scores.tolist() for block in first] == [block.scores.tolist() for block in second]


def test_blocks_are_not_fixed_order_statistics(tmp_path):
    locks = [source_blocks(write(tmp_path / "pool.csv", 400, top=top), 0.2, RUN)[0].scores / top for top in (1, 2)]
    assert set(locks[0]) != set(locks[1])


def test_constant_scores_are_audited(tmp_path):
    (path := tmp_path / "flat.csv").write_text("score,loss\n" + "1,0\n" * 200)
    assert audit(path, path, path)["coverage"]["stratified"] == 1


@pytest.mark.parametrize("line", ["high,0", "0.3,2", "0.3,0.5", "0.3,", "nan,1", "0.3,0,extra"])
def test_a_malformed_line_names_the_file_and_the_line(tmp_path, line):
    (tmp_path / "pool.csv").write_text(f"score,loss\n0.1,1\n{line}\n0.2,0\n")
    with pytest.raises(InputError, match=r"pool\.csv, line 3"):
        read_pool(tmp_path / "pool.csv")


def test_a_tiny_pool_is_refused(tmp_path):
    with pytest.raises(InputError, match="has 4 rows, too few"):
        source_blocks(write(tmp_path / "pool.csv", 4), 0.2, RUN)


def jobs(workflow, *targets):
    """The named inputs of each job that a dry run plans, by its rule and first output."""
    printed = workflow(*targets, "--dry-run", "--quiet", "host").stdout
    found = re.findall(r"rule (\w+):\n\s+input: (.*)\n\s+output: ([^,\n]*)", printed)
    return {(rule, output): inputs.split(", ") for rule, inputs, output in found}


def test_evaluation_labels_reach_the_judging_rule_alone(make_workflow):
    planned = jobs(make_workflow(), "scoring")
    readers = [rule for (rule, _), inputs in planned.items() if "results/scoring/leg1/evaluation.csv" in inputs]
    assert readers == ["pool_audit"]

    tainted = {"results/scoring/receipts/dev/NewsQA.jsonl.gz.receipt.json"}
    for _ in planned:
        tainted |= {output for (_, output), inputs in planned.items() if tainted.intersection(inputs)}
    downstream = {rule for rule, output in planned if output in tainted and "evaluation" not in output}
    assert downstream == {"pool_audit", "verdict"}
    assert {"pool_lock", "pool_decisions", "table_a1"} <= {rule for rule, _ in planned}


def test_pools_on_disk_are_audited_and_never_scored_again(make_workflow):
    workflow = make_workflow(
        {"real": {"pools": {"leg2": dict.fromkeys(["source", "target", "evaluation"], "my pool.csv")}}}
    )
    write(workflow.folder / "my pool.csv", 100)
    (scored := workflow.results / "scoring" / "leg1").mkdir(parents=True)
    for pool in ("source", "target", "evaluation"):
        write(scored / f"{pool}.csv", 100)
    planned = jobs(workflow, "real", "--forceall")
    audit_rules = {"pool_lock", "pool_decisions", "table_a1", "pool_audit", "refusals", "figure6b"}
    assert {rule for rule, _ in planned} == audit_rules


def test_every_claim_about_pools_names_a_cell_of_their_results(root, easy):
    real = yaml.safe_load((root / "config" / "real.yaml").read_text())["real"]
    variants = decisions.table_a1(easy, easy, real["lock"], 10, real["variants"], real["promise"], RUN)
    audited = audit(easy, easy, easy).reset_index()
    tables = {"pool_audit": audited, "refusals": judging.refusals([audited] * 2)}
    tables |= {"table_a1": variants["table"], "variant_totals": variants["totals"]}
    claims = pd.concat(pd.read_csv(path) for path in (root / "resources" / "claims").glob("*.csv"))
    claims = claims[claims["needs"].fillna("").str.contains("pools")]
    assert len(claims) > 50
    for claim in claims.itertuples():
        table, (key, value) = tables[claim.target.split("/")[-1].removesuffix(".csv")], claim.row.split("=")
        assert len(table.loc[table[key] == value, claim.column]) == 1, claim.id
