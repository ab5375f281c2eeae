from floorcert.reproduction.studies.replicate import analysis as replication


def test_replication_gives_ranges_and_shares(root):
    slopes, separates = ["-1.9", "-2.1", "-2.0021"], ["True", "False", "True"]
    seeds = [
        {"bite.slope": s, "finding.additive_separates": t, "grid.cells": "7"}
        for s, t in zip(slopes, separates, strict=True)
    ]
    seeds[0]["finding.breakage_onset"] = "censored"
    found = replication.analyse([root / "resources" / "claims" / "paper.csv"], seeds)
    table = found["table"].set_index("id")
    assert list(table.loc["bite.slope", ["median", "low", "high", "within", "agreeing"]]) == [
        -2.0021,
        -2.1,
        -1.9,
        True,
        1,
    ]
    assert not table.loc["grid.cells", "within"]
    assert list(found["findings"]["share"]) == [2 / 3, 0]
