import copy

import pytest
import yaml
from snakemake.utils import update_config

from floorcert._core.errors import InputError
from floorcert.reproduction.workflow.config import check

TABLE = {"family": "table", "p": [0.5, 0.5], "q": [0.2, 0.8], "eta": [0, 0.5], "cells": [1, 2], "bound": 2}
AUDIT = {"worlds": ["kcell"], "arms": ["bprime"], "n": [100], "m": [100], "replications": 10}


@pytest.fixture(scope="module")
def shipped(root):
    return {
        key: value for path in root.glob("config/*.yaml") for key, value in yaml.safe_load(path.read_bytes()).items()
    }


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"master_sed": 3}, "master_sed = 3: unknown key; did you mean 'master_seed'"),
        ({"grid": {"replicatons": 5}}, "grid.replicatons = 5: unknown key"),
        ({"promise": {"alpha": 1.5}}, "promise.alpha = 1.5"),
        ({"promise": {"alpha": float("nan")}}, "promise.alpha = nan"),
        ({"grid": {"replications": 0}}, "grid.replications = 0"),
        ({"grid": {"replications": 10**7}}, "grid.replications = 10000000.*maximum"),
        ({"grid": {"arms": ["bprim"]}}, "grid.arms has 'bprim'.*did you mean 'bprime'"),
        ({"bite": {"worlds": ["nowhere"]}}, "bite.worlds has 'nowhere'"),
        ({"worlds": {"mine": TABLE | {"p": [0.5, 0.4]}}}, "worlds.mine: p sums to 0.9"),
        (
            {"worlds": {"mine": TABLE | {"bound": 1.5}}},
            "worlds.mine: the weight q/p of bin 2 is 1.6, above bound = 1.5",
        ),
        ({"worlds": {"mine": TABLE | {"p": [1, 0]}}}, "bin 2 is infinite"),
        ({"worlds": {"mine": TABLE | {"eta": [0, 0, 0]}}}, "must agree"),
        ({"worlds": {"mine": {"family": "kcell", "bins": 8}}}, "base is missing"),
        ({"worlds": {"=cmd()": TABLE}}, "does not match"),
        ({"audits": {"mine": AUDIT}}, "audits.mine: give exactly one of 'slack' and 'beta'"),
    ],
)
def test_a_fault_is_named_with_its_value(shipped, root, changes, message):
    config = copy.deepcopy(shipped)
    update_config(config, changes)
    with pytest.raises(InputError, match=message):
        check(config, root / "workflow")


def test_a_bad_config_stops_before_any_job(make_workflow):
    workflow = make_workflow({"promise": {"alpha": 10}})
    done = workflow("results/table4.csv", check=False)
    assert done.returncode != 0
    assert "promise.alpha = 10" in done.stdout
    assert "Traceback" not in done.stdout
    assert not workflow.results.exists()
