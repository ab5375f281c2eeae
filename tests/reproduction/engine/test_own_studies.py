"""Users' files as worlds and as studies."""

import json

import pytest

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.design import make_worlds, spawn_seeds
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.workflow.own import resolve


def planned(config, folder, probe):
    (path := folder / "mine.py").write_text(f"import numpy as np\ndef tasks(study):\n    yield study.tally({probe})")
    shared = {"design": {"design": str(path), "replications": 5}, "specs": {"kcell": config["worlds"]["kcell"]}}
    shared |= {"promise": config["promise"], "run": Run("pooled", 1)}
    return spawn_seeds(worlds=make_worlds(**shared), **shared)


def test_a_study_may_use_numpys_numbers(config, tmp_path):
    [task] = planned(
        config, tmp_path, "study.probe('kcell', 0.5, np.int64(9), 1e3, [1], value=np.int64(2)), n=np.int64(9)"
    )
    assert json.loads(json.dumps(task))["arguments"]["probe"].items() >= {"n": 9, "m": 1000, "value": 2}.items()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("'kcel', 0.5, 9, 9", "no world 'kcel'"), ("'kcell', 0.5, 9.5, 9", "n = 9.5"), ("'kcell', 60, 9, 9", "beta = 60")],
)
def test_a_mistake_in_a_study_names_its_line(config, tmp_path, arguments, words):
    with pytest.raises(InputError, match=f"(?s)mine.py, line 3: .*{words}"):
        planned(config, tmp_path, f"study.probe({arguments}, [1])")


@pytest.mark.parametrize(
    ("p", "words"), [([0.5, 0.6], "sums to 1.1"), ([1.5, -0.5], "negative"), ([0.9, 0.1], "above bound")]
)
def test_a_world_in_a_file_is_checked_like_any_other(tmp_path, p, words):
    (tmp_path / "two.py").write_text(
        "def world(p):\n    return dict(p=p, q=[0.5, 0.5], eta=[0, 1], cells=[0, 1], bound=2)"
    )
    with pytest.raises(InputError, match=f"(?s)two.py.*{words}"):
        resolve({"studies": {}, "worlds": {"two": {"family": "two.py", "p": p}}}, [tmp_path])
