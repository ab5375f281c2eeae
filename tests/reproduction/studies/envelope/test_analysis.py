import pytest

from floorcert.reproduction.studies.envelope.analysis import analyse

COLUMNS = "sweep value loose_bound arm onset"


def sweeps(arm, scale=1):
    """Over an oracle whose onset is 10K, the premium is 3K². The tight sweep is roughly linear."""
    rows = [("K", cells, 5 if cells == 2 else None, arm, 30 * scale * cells**3) for cells in (2, 4, 8)]
    rows += [("loose_B", bound, None, arm, 240 * scale) for bound in (10, 20)]
    rows += [("tight_B", bound, None, arm, onset) for bound, onset in ((1, 100), (2, 230), (4, 390), (8, None))]
    return rows + [("bite", slack, None, arm, round(scale / slack**2)) for slack in (0.1, 0.05, 0.01)]


ORACLE = [("K", cells, 5 if cells == 2 else None, "oracle_a", 10 * cells) for cells in (8, 4, 2)]


def test_the_premium_and_the_power_laws(shards):
    found = analyse(shards(COLUMNS, *ORACLE, *sweeps("bprime")))
    table, fits = found["table"], found["fits"].set_index("fit")
    assert table["sweep"].drop_duplicates().tolist() == ["K_bprime", "K_oracle_a", "loose_B", "tight_B", "bprime_bite"]
    assert table.iloc[[0, 6], :3].to_numpy().tolist() == [["K_bprime", "2", 240], ["loose_B", "5", 240]]
    assert "arm" not in {*table, *fits}
    assert table["premium"].dropna().tolist() == [12, 48, 192]
    assert fits["slope"].drop("tight_B").to_dict() == pytest.approx({"K_premium": 2, "loose_B": 0, "bprime_bite": -2})
    assert fits["spread"].tolist() == pytest.approx([16, 1, 3.9, 100])
    assert fits["contains_one"].tolist() == [False, False, True, False]


def test_other_lists_of_arms(shards):
    found = analyse(shards(COLUMNS, *ORACLE, *sweeps("bprime"), *sweeps("mine", 2)))
    assert found["table"].query("arm == 'mine'")["premium"].dropna().tolist() == [24, 96, 384]
    assert found["fits"].query("arm == 'mine'")["points"].tolist() == [3, 3, 3, 3]
    assert analyse(shards(COLUMNS, *sweeps("mine")))["fits"]["points"].tolist() == [0, 3, 3, 3]
    assert analyse(shards(COLUMNS, *ORACLE))["fits"]["points"].tolist() == [0, 0, 0, 0]


def test_an_interval_that_ends_at_one_contains_it(shards, monkeypatch):
    monkeypatch.setattr(
        "floorcert.reproduction.studies.envelope.analysis.log_log", lambda *_: {"slope_low": 1, "slope_high": 1}
    )
    assert analyse(shards(COLUMNS, *sweeps("mine")))["fits"]["contains_one"].all()
