from floorcert.reproduction.studies.replicate.analysis import analyse

MAP = """id,kind,location,description,printed
finding.x,finding,,,true
finding.never,finding,,,true
inside,number,,,0.5
touching,number,,,0.5
from_below,number,,,0.5
around,number,,,0.5
above,number,,,0.5
below,number,,,0.5
absent,number,,,1
"""
SEEDS = {
    "finding.x": ["True", "False", "False", "False"],
    "finding.never": ["False"] * 4,
    "inside": ["0.1", "0.52", "censored", "0.9"],
    "touching": ["0.55", "0.6", "0.7", "0.8"],
    "from_below": ["0.1", "0.2", "0.3", "0.45"],
    "around": ["0.1", "0.2", "0.8", "0.9"],
    "above": ["0.56", "0.6", "0.7", "0.8"],
    "below": ["0.1", "0.2", "0.3", "0.44"],
}


def test_each_claim_across_seeds(tmp_path):
    (tmp_path / "paper.csv").write_text(MAP)
    found = analyse(
        [tmp_path / "paper.csv"], [dict(zip(SEEDS, own, strict=True)) for own in zip(*SEEDS.values(), strict=True)]
    )
    table = found["table"].set_index("id")
    assert table["within"].to_dict() == dict(
        zip(SEEDS, [True, False, True, True, True, True, False, False], strict=True)
    )
    assert list(table.loc["inside", ["seeds", "censored", "low", "median", "high", "agreeing"]]) == [
        4,
        1,
        0.1,
        0.52,
        0.9,
        1,
    ]
    assert found["findings"][["id", "share"]].to_numpy().tolist() == [["finding.x", 0.25], ["finding.never", 0]]
