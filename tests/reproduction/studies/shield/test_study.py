import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import yaml

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.shield import attribution, extensions, sweep, tables
from floorcert.reproduction.studies.shield import figure as figures
from floorcert.reproduction.studies.shield.games import GAMES
from floorcert.reproduction.studies.shield.games.pursuit import pursuit
from floorcert.shield.bracket import certify
from floorcert.shield.critical import advise
from floorcert.shield.sets import Method, Observations

LIMIT, RUN = Fraction(3, 20), Run("replay", 1)
LEVELS = {"p_total": 0.2, "max_sweeps": 20_000}

# From an independent prototype, on seed 0: the game's size; rows seen and at radius 1; the structural and estimated
# demands; and the certified demand in the two modes. Pairs are for budgets of 10,000 and 250,000.
EXPECTED = {
    "bertrand": ([5, 20, 0, 20, 4], [16, 16], [0, 0], 0, 0, [0, 0], [0, 0]),
    "gathering": ([1153, 41508, 7394, 73522, 1080], [6573, 24346], [7394, 6279], 0, 0, [0, 0], [1, 1]),
    "markov_stag_hunt": (
        [2018, 50450, 23384, 126070, 2017],
        [8780, 49348],
        [23384, 22070],
        0,
        0,
        [0, 0],
        [1, 0.000744],
    ),
    "pursuit": ([1936, 48400, 38764, 122064, 86], [7695, 34742], [38763, 29963], 0.4882696, 0.1317298, [1, 1], [1, 1]),
    "pursuit_easy": (
        [1936, 48400, 38764, 122064, 86],
        [7128, 37911],
        [38749, 34712],
        0.0259758,
        0.0186855,
        [1, 1],
        [1, 1],
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_sweep_gives_the_expected_values(name):
    size, seen, wide, structural, estimated, support, sink = EXPECTED[name]
    design = {"sets": "weissman", "seeds": [0], "budgets": [10_000, 250_000], "delta_cov": [0.05]}
    found = tables.gather([sweep.sweep(name, design, **LEVELS)])
    summary = found["summary"].set_index(["reference", "mode"]).sort_index()
    assert found["games"].iloc[0].tolist() == [name, *size]
    for mode, demands in (("support", support), ("sink", sink)):
        certified = summary.loc["certified", mode]
        assert certified["rows_seen"].tolist() == seen
        assert certified["rows_at_radius_one"].tolist() == wide
        assert certified["coverage"].tolist() == [1, 1]
        assert certified["reset_demand"].tolist() == pytest.approx(demands, abs=1e-6)
        assert certified["feasible"].tolist() == [demand <= 0.15 for demand in demands]
        assert summary.loc["structural", mode]["reset_demand"].tolist() == pytest.approx([structural] * 2, abs=1e-6)
        assert summary.loc["estimated", mode]["reset_demand"].iloc[1] == pytest.approx(estimated, abs=1e-6)
    assert summary["gap"].max() < 1e-7


def test_budgets_are_prefixes_of_one_stream(game):
    played = game("pursuit")
    assert np.array_equal(played.stream(3, 2000)[:777], played.stream(3, 777))
    assert not np.array_equal(played.stream(4, 777), played.stream(3, 777))


def test_samples_in_steps_follow_the_true_probabilities(game):
    played = game("pursuit")
    few, many = played.sample_in_steps(np.array([3, 9_997]), np.random.default_rng(0))
    uncertain = played.system.sizes > 1
    assert (few <= many).all()
    assert (played.system.per_row(many) == 10_000 * uncertain).all()
    assert np.abs(many / 10_000 - played.probabilities)[uncertain[played.system.entry_row]].max() < 0.03


def test_the_certifier_cannot_reach_the_truth():
    code = "import sys, floorcert.cli.shield; print(*(name for name in sys.modules if name.startswith('floorcert')))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "floorcert.shield.exact" in loaded
    assert not [name for name in loaded if name.startswith("floorcert.reproduction")]


def test_the_extensions_pass_the_exact_check():
    design = {"game": "pursuit_easy", "seed": 0, "delta_cov": 0.05, "budgets": [10_000, 250_000], "per_row": [1000]}
    design |= {"budget_sets": ["pooled"], "per_row_sets": ["weissman", "binomial"]}
    table = extensions.demands(RUN, design, **LEVELS)
    assert table["status"].tolist() == ["feasible", "feasible", "infeasible", "feasible"]
    assert table["reset_demand"][:2].tolist() == pytest.approx([0.0799225, 0.0355161], abs=1e-6)
    assert table["reset_demand"][2:].tolist() == pytest.approx([0.24, 0.13], abs=0.01)


@pytest.mark.parametrize(
    ("unsafe", "visits", "cause"),
    [
        (30, 5000, "structural floor"),
        (10, 2, "scarce visits"),
        (10, 200, "statistical uncertainty"),
        (10, 50_000, "feasible"),
    ],
)
def test_attribution_tells_the_causes_apart(build, unsafe, visits, cause):
    """Only state 1 can lead to harm. Nothing leads to state 4."""
    listed = [
        (0, 0, 0, 1, 9),
        (0, 0, 0, 3, 1),
        (1, 0, 0, 2, unsafe),
        (1, 0, 0, 3, 100 - unsafe),
        (4, 0, 0, 2, 1),
        (4, 0, 0, 3, 1),
    ]
    game = build(listed, unsafe=[2])
    counts = game.sample(np.array([50_000, visits, 0, 0, 0]), np.random.default_rng(0))
    summary, rows = attribution.explain(game, counts, Method("weissman", union="all"), LIMIT, 1, 1000)
    assert summary["cause"] == cause
    assert summary["structural"] <= summary["scarce_rows_only"] <= summary["certified"]
    assert (summary["union_all_rows"], summary["union_reachable_rows"]) == (3, 2)
    assert summary["union_reachable"] < summary["union_safe"] == summary["certified"]
    assert [(row["state"], row["visits"]) for row in rows] == [("1", visits), ("0", 50_000)]
    assert rows[0]["without_radius"] < summary["certified"]
    terms = sum(rows[0][f"{name}_term"] for name in ("support", "anytime", "union"))
    assert rows[0]["radius"] == pytest.approx(min(1, np.sqrt(2 * terms / visits) / 2), abs=1e-8)


def test_aimed_samples_certify_long_before_uniform_ones():
    game, method = pursuit((3, 3), (0, 0), side=5), Method(union="all")
    counts, *_ = extensions.aim(game, np.random.default_rng(0), method, LIMIT, 20_000)
    assert certify(Observations(game.system, counts, method).sets(), LIMIT).feasible
    uniform = game.sample_all(5 * int(counts.sum()) // int((game.system.sizes > 1).sum()), RUN, 0)
    assert not certify(Observations(game.system, uniform, method).sets(), LIMIT, quick=True).feasible


def test_a_plan_skips_rows_that_safe_play_avoids(build):
    game = build([(0, 0, 0, 1, 1), (0, 0, 0, 2, 1), (0, 1, 0, 1, 1), (0, 1, 0, 2, 19)], unsafe=[1])
    counts = np.array([20, 20, 2, 38, 0, 0, 0, 0])
    advice = advise(Observations(game.system, counts, Method()), LIMIT)
    assert (advice.rows.tolist(), advice.enough) == ([1], True)
    for share, feasible in ((1, True), (0.5, False)):
        scaled = counts * np.repeat([1, int(np.ceil(1 + share * advice.more[0] / 40)), 0, 0], 2)
        assert certify(Observations(game.system, scaled, Method()).sets(), LIMIT).feasible == feasible


def test_searches_and_rollouts_are_tabulated_and_drawn(monkeypatch):
    from floorcert.reproduction.studies.shield.rollouts import rollouts

    monkeypatch.setitem(GAMES, "small", lambda: pursuit((1, 4), (4, 0), side=5))
    design = {"game": "small", "delta_cov": 0.05, "longest_stream": 5000, "most_per_row": 1000}
    parts = [extensions.samples_needed(RUN, "0", ["weissman", "pooled"], design, **LEVELS)]
    samples = tables.samples(parts)["samples"]
    assert samples["certified"].tolist() == [0, 1, 1, 1]
    assert samples["times_fewer"][1] == 1 < samples["times_fewer"][2]
    cases = [{"game": "small", "sets": sets, "mode": "support", "budget": 5000} for sets in ("pooled", "weissman")]
    played = rollouts(RUN, {"seed": 0, "delta_cov": 0.05, "episodes": 20, "cases": cases}, **LEVELS)
    assert played["status"].tolist() == ["feasible"] * 6 + ["infeasible"]
    assert len(figures.remedies(samples, played).axes[1].containers) == 3


def test_the_schema_lists_the_games(root):
    schema = yaml.safe_load((root / "workflow/schemas/shield.yaml").read_text())
    assert schema["$defs"]["shield_game"]["enum"] == list(GAMES)


def test_the_workflow_sweeps_and_attributes(make_workflow):
    changes = {
        "p_total": 0.2,
        "games": ["bertrand", "gathering"],
        "sweep": {"seeds": [0, 1], "budgets": [500], "delta_cov": [0.05, 0.1]},
    }
    changes["attribution"] = {"leading_rows": 1, "cases": [{"game": "gathering", "mode": "sink", "budget": 500}]}
    workflow = make_workflow({"shield": changes})
    workflow("results/shield/summary.csv", "results/shield/shield_causes.png", "--cores", "1")
    summary = pd.read_csv(workflow.results / "shield/summary.csv")
    assert len(summary.groupby(["game", "seed", "budget", "delta_cov", "reference", "mode"])) == len(summary) == 48
    assert summary.groupby("delta_cov")["p_shield"].first().tolist() == [0.15, 0.1]
    assert summary.query("not feasible").groupby(["game", "reference", "mode"]).size().to_dict() == {
        ("gathering", "certified", "sink"): 4
    }
    assert pd.read_csv(workflow.results / "shield/attribution.csv")["cause"].tolist() == ["scarce visits"]
    assert len(figures.sweep(summary).axes) == 4


def test_a_slow_leak_is_not_mistaken_for_a_floor(build):
    """Each step ends safely with chance 1/100,000 and was never seen to be unsafe, so the risk builds up very slowly."""
    game = build([(0, 0, 0, 0, 99_999), (0, 0, 0, 1, 1), (0, 0, 0, 2, 1)], unsafe=[1])
    advice = advise(Observations(game.system, np.array([999_990, 0, 10, 0, 0]), Method()), LIMIT)
    assert (advice.rows.tolist(), advice.enough) == ([0], True)
