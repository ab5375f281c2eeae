import pytest
from scipy.stats import beta

from floorcert.reproduction.studies.deep.analysis import analyse


def test_each_arm_and_the_two_formal_ones_together(shards):
    rows = [(1, 9, 9, "oracle_a", 100, 80, 1), (1, 9, 9, "bprime", 100, 10, 2), (1, 9, 9, "score", 100, 20, 5)]
    found = analyse(shards("level n m arm replications outputs violations", *rows, (2, 9, 9, "bprime", 100, 30, 0)))
    assert len(found["table"]) == 4
    assert found["summary"]["arm"].tolist() == ["oracle_a", "bprime", "score", "formal"]
    assert found["summary"].iloc[-1].to_dict() == pytest.approx(
        {"arm": "formal", "replications": 300, "outputs": 120, "violations": 3, "cells": 3}
        | {"cp_ucb_per_output": beta.ppf(0.95, 4, 117), "cp_ucb_per_replication": beta.ppf(0.95, 4, 297)}
    )


def test_a_grid_on_which_no_cell_fires():
    assert analyse([[]])["summary"].empty
