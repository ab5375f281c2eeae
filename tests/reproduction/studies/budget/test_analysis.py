import pytest

from floorcert.reproduction.studies.budget.analysis import analyse

# Its frontier is at the second bin, whose loss rate is 0.1 above α.
SPEC = {
    "family": "table",
    "p": [0.4, 0.3, 0.3],
    "q": [0.4, 0.3, 0.3],
    "eta": [0, 0.3, 1],
    "cells": [0, 0, 0],
    "bound": 1,
}


def test_onsets_and_their_ratios_to_the_oracles(shards, figures):
    ladders = {"oracle_a": [1, 100, 100, 100], "bprime": [0, 30, 99, 100], "never": [0, 0, 0, 0]}
    rows = [
        ("onset", 4, n, arm, 100, own[rung]) for rung, n in enumerate([2, 6, 20, 90]) for arm, own in ladders.items()
    ]
    rows += [("k_price", 8, 1, arm, 100, 100) for arm in ladders]
    found = analyse(shards("part cells n arm replications outputs", *rows), {"slack": 0.12}, SPEC, {"alpha": 0.2})
    assert found["table"]["bprime_frequency"].tolist() == [0, 0.3, 0.99, 1, 1]
    assert figures(found["summary"].dropna()) == pytest.approx(
        {"oracle_a_first_n": 2, "oracle_a_full_n": 6, "oracle_a_first_frequency": 0.01, "kappa_s": 0.012}
        | {"bprime_first_n": 6, "bprime_full_n": 90, "bprime_first_frequency": 0.3, "first_ratio": 3, "full_ratio": 15}
    )
    assert found["summary"]["quantity"][0] == "oracle_a_first_n"
    assert "never_first_ratio" in figures(found["summary"])
    alone = analyse(shards("part cells n arm replications outputs", rows[1]), {"slack": 0.12}, SPEC, {"alpha": 0.2})
    assert "first_ratio" not in figures(alone["summary"])
