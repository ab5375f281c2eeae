"""Users' files as arms: what they are given, how they are judged, and what a mistake in one is told."""

import re

import numpy as np
import pytest

from floorcert._core.errors import InputError
from floorcert.arms import display_names
from floorcert.reproduction.engine.arm import load
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.quick_trial import try_arm
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.trial import Lab, Trial
from floorcert.worlds.families import table

# The scores are 0.875, 0.625, 0.375 and 0.125. Only the second and third policies keep the promise.
WORLD = table(p=[0.4, 0.3, 0.2, 0.1], q=[0.2, 0.3, 0.3, 0.2], eta=[0, 0.1, 0.3, 0.9], cells=[0, 0, 1, 1], bound=2)
ON_COUNTS = "import numpy as np\ndef decide(counts, setting):\n    rows = len(counts.source.counts)\n    "
ON_ROWS = "import numpy as np\ndef choose_threshold(scores, losses, target, setting):\n    seen = None\n    "


@pytest.fixture
def arm(tmp_path):
    def write(text, name="mine"):
        (path := tmp_path / f"{name}.py").write_text(text)
        return str(path)

    return write


def trial(arms, sampler="pooled", n=3000, replications=20):
    lab = Lab(Run(sampler, 1), {"world": WORLD}, 0.2, 0.05)
    return Trial(lab, Probe("world", 0.45, n, 2000, [7], replications, 20), arms)


@pytest.mark.parametrize("sampler", ["replay", "pooled"])
def test_a_file_sees_the_draws_of_the_built_in_arms(arm, sampler):
    copy = arm("from floorcert.arms.plug_in import decide")
    mine, theirs = (trial([entry], sampler, n=20, replications=200).run().tally(entry) for entry in (copy, "plug_in"))
    assert mine == theirs
    assert 0 < mine["violations"] < mine["outputs"]


@pytest.mark.parametrize(
    ("threshold", "outputs", "violations", "coverage"),
    [
        ("None", 0, 0, None),
        (0.9, 20, 20, 0),
        (0.875, 20, 20, 0.2),
        (0.626, 20, 20, 0.2),
        (0.625, 20, 0, 0.5),
        ("np.float32(0.375)", 20, 0, 0.8),
        ("np.array(0.126)", 20, 0, 0.8),
        (0.125, 20, 20, 1),
        ("-np.inf", 20, 20, 1),
    ],
)
def test_a_threshold_accepts_the_scores_at_or_above_it(arm, threshold, outputs, violations, coverage):
    entry = arm(f"{ON_ROWS}return {threshold}")
    found = trial([entry]).run().tally(entry)
    assert (found["outputs"], found["violations"], found["min_coverage"]) == (
        outputs,
        violations,
        pytest.approx(coverage),
    )


def test_rows_have_the_worlds_law_and_no_order(arm):
    entry = arm(f"SEEN = []\nKNOWS_WEIGHTS = True\n{ON_ROWS}SEEN.append((scores, losses, target, setting))")
    trial([entry], replications=10).run(3).run()
    seen = load(entry).function.__globals__["SEEN"]
    setting, levels = seen[0][3], np.array([0.875, 0.625, 0.375, 0.125])
    assert [len(part) for part in seen[0][:3]] == [3000, 3000, 2000]
    # The first third of each sample is a fair sample too.
    scores, losses, target = (np.concatenate([rows[part][:1000] for rows in seen]) for part in range(3))
    assert (scores[:, None] == levels).mean(axis=0) == pytest.approx(WORLD.p, abs=0.02)
    assert (target[:, None] == levels).mean(axis=0) == pytest.approx(WORLD.q, abs=0.02)
    assert [losses[scores == level].mean() for level in levels] == pytest.approx(WORLD.eta, abs=0.04)
    assert len({rows[0].tobytes() for rows in seen}) == 10
    assert (setting.alpha, setting.beta, setting.delta, setting.bound) == (0.2, 0.45, 0.05, 2)
    assert setting.thresholds.tolist() == levels.tolist()
    assert setting.cells(levels).tolist() == [0, 0, 1, 1]
    assert setting.weights(levels) == pytest.approx([0.5, 1, 1.5, 2])


def test_too_many_rows_are_refused_before_any_is_drawn(arm):
    with pytest.raises(InputError, match="at most 20,000,000"):
        trial([arm(f"{ON_ROWS}return None")], n=10**12)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f"{ON_COUNTS}return 3", 2, "returned 3; it must return one whole number for each of the 3 replications"),
        (f"{ON_COUNTS}pass", 2, "returned None"),
        (f"{ON_COUNTS}return np.zeros((rows, 1), int)", 2, "shape (3, 1)"),
        (f"{ON_COUNTS}return np.zeros(3, int)", 2, "each of the 1 replications"),
        (f"{ON_COUNTS}return np.zeros(rows)", 2, "type float64"),
        (f"{ON_COUNTS}return np.zeros(rows, bool)", 2, "type bool"),
        (f"{ON_COUNTS}return [None] * rows", 2, "type object"),
        (f"{ON_COUNTS}return [[0], *[0] * (rows - 1)]", 2, "type object"),
        (f"{ON_COUNTS}return np.full(rows, len(setting.lattice))", 2, "index 50, which is off the lattice"),
        (f"{ON_COUNTS}return np.full(rows, -2)", 2, "index -2"),
        (f"{ON_COUNTS}return np.full(rows, 0 if counts.source.size < 1e6 else 99)", 2, "n = 4,000,000"),
        (f"{ON_COUNTS}return np.ones(rows, int)", 2, "of one score"),
        (f"{ON_COUNTS}return setting.accepted(np.ones(1))", 4, "IndexError"),
        (f"{ON_COUNTS}setting.lattice[0] = 0", 4, "read-only"),
        (f"{ON_COUNTS}exit()", 4, "SystemExit"),
        (f"{ON_COUNTS}return (", 4, "SyntaxError"),
        (f"{ON_ROWS}return np.nan", 2, "returned nan"),
        (f"{ON_ROWS}return True", 2, "returned True"),
        (f"{ON_ROWS}return scores[:2]", 2, "shape (2,)"),
        (f"{ON_ROWS}return setting.weights(scores)[0]", 4, "KNOWS_WEIGHTS"),
        ("\nimport not_installed", 2, "ModuleNotFoundError"),
        ("\ndef decide(counts):\n    pass", 2, "it is called as decide(counts, setting)"),
    ],
)
def test_the_quick_trial_names_the_line_of_a_mistake(arm, text, line, words):
    entry = arm(text)
    with pytest.raises(InputError, match=rf"(?s)^{re.escape(entry)}, line {line}: .*{re.escape(words)}"):
        try_arm(entry)


@pytest.mark.parametrize("text", ["def decides(counts, setting): ...", f"{ON_COUNTS}pass\n{ON_ROWS}pass"])
def test_an_arm_has_exactly_one_function(arm, text):
    with pytest.raises(InputError, match=r"mine.py: an arm defines exactly one of decide\(.*\) and choose_threshold"):
        try_arm(arm(text))


def test_a_mistake_in_a_module_beside_the_arm_is_traced_there(arm):
    helper = arm("def margin():\n    return 1 / 0", "beside_the_arm")
    with pytest.raises(InputError, match=rf"(?s)mine.py, line 5: .*{re.escape(helper)}, line 2: return 1 / 0"):
        try_arm(arm(f"from beside_the_arm import margin\n{ON_COUNTS}return margin()"))


def test_a_file_may_be_named_like_the_library_that_it_wraps(arm):
    entry = arm(f"from colorsys import hls_to_rgb\n{ON_COUNTS}return [-1] * rows", "colorsys")
    assert try_arm(entry) == {"arm": "colorsys", "reads": "counts", "knows_weights": False}


def test_names_are_read_without_running_the_file(arm):
    entries = ["bprime", arm("NAME: str = 'Mine'\nraise SystemExit"), arm("", "plain")]
    assert display_names(entries) == {"bprime": "B′", "mine": "Mine", "plain": "plain"}
