import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from floorcert._core.errors import InputError
from floorcert.reproduction.studies.real import frontier
from floorcert.reproduction.studies.real.population import Population

# The authors' own code gives these: frontier, low and high, at α = 0.05, 0.10, 0.15 and 0.20 of leg 1, then of leg 2.
RELEASED = [
    [0.0340, 0.0015, 0.0452],
    [0.0503, 0.0349, 0.1301],
    [0.1595, 0.1145, 0.1962],
    [0.2595, 0.1855, 0.3535],
    [0.0195, 0.0000, 0.1317],
    [0.2092, 0.1601, 0.2814],
    [0.3689, 0.3095, 0.4258],
    [0.5249, 0.4636, 0.5970],
]
ITEMS = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 1), st.integers(1, 3)), min_size=1, max_size=12)


@given(st.lists(st.integers(0, 1), min_size=1, max_size=20), st.sampled_from([0.1, 0.25, 0.5]))
def test_the_frontier_is_the_longest_safe_prefix(losses, alpha):
    longest = max((k for k in range(1, len(losses) + 1) if np.mean(losses[:k]) <= alpha), default=0)
    assert frontier.frontier(np.array(losses), alpha) == longest / len(losses)


@given(ITEMS, st.lists(st.integers(-1, 6), max_size=4))
def test_outcomes_match_the_rows_that_a_threshold_accepts(items, thresholds):
    scores, losses, weights = np.array(items, dtype=float).T
    outcome = Population(scores, losses, weights).outcome(np.array(thresholds, dtype=float))
    for threshold, coverage, risk in zip(thresholds, *outcome, strict=True):
        kept = weights * (scores >= threshold)
        assert coverage == kept.sum() / weights.sum()
        assert risk == (kept @ losses) / max(kept.sum(), 1)


def test_arrays_that_are_not_the_published_ones_are_refused(tmp_path):
    np.savez(tmp_path / "arrays.npz", s=[1.0], L=[0])
    with pytest.raises(InputError, match="is not the published file"):
        frontier.read_frozen(tmp_path / "arrays.npz", "0" * 64)


def test_the_frozen_arrays_give_the_authors_numbers(root, outside_data):
    real = yaml.safe_load((root / "config" / "real.yaml").read_text())["real"]
    folders = [outside_data / leg["folder"] for leg in real["legs"].values()]
    arrays = [folder / "_eval_target_frozen.npz" for folder in folders]
    table = frontier.analyse(arrays, real["legs"], real["frontier"], real["promise"])["table"]
    assert table[["frontier", "low", "high"]].round(4).to_numpy().tolist() == RELEASED

    locked = frontier.locks(arrays, [folder / "locks.json" for folder in folders], real["legs"])["thresholds"].round(3)
    assert ("leg2", 0.614, 0.219) in set(locked[["leg", "coverage", "risk"]].itertuples(index=False))
