from pathlib import Path

from floorcert.reproduction.claims import steps
from floorcert.reproduction.workflow import reference

MAP = """id,kind,location,description,printed,target,column,setting,needs
built,number,,,1,results/a.csv,x,,
left_over,number,,,1,results/b.csv,x,,data
seed,setting,,,1,,,seed,
"""


def test_a_job_judges_only_its_own_inputs_under_its_own_settings(plant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reference, "config", lambda: {"seed": 1})
    Path("paper.csv").write_text(MAP)
    for name in ("a", "b", "seeds/3/a"):
        plant(tmp_path, f"results/{name}.csv", "x\n1\n")
    files = [Path("paper.csv")], [Path("results/a.csv")]
    assert list(steps.table(*files, {})["verdict"]) == ["exact", "needs-data", "as-set"]
    assert steps.one(*files, {"seed": [1, 2]}, "seed")["why"] == "seed is 2, not 1"
    assert steps.seed_values(files[0], [Path("results/seeds/3/a.csv")], "3") == {"built": "1"}
