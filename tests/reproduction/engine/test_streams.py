import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from floorcert.reproduction.engine.streams import Children, Run, spawn_key


def test_numpy_still_draws_the_papers_streams():
    rng = Run("replay", 20260611).stream((1, 2, 3))
    counts = rng.multinomial(100_000, [0.0001, 0.3, 0.6999])
    drawn = [*counts, *rng.binomial(counts, [0.1, 0.55, 0.05]), *rng.integers(0, 9, 3), *rng.permutation(5)]
    drawn += [rng.uniform(), round(rng.dirichlet([30, 30])[0], 12)]
    assert drawn == [8, 30203, 69789, 0, 16714, 3413, 6, 4, 8, 1, 2, 4, 0, 3, 0.13655651638576427, 0.526142408744], (
        f"NumPy {np.__version__} has changed its random streams, so the replay sampler cannot give the paper's digits. "
        "Install the version in requirements/run.txt."
    )


@given(st.integers(0, 2**64 - 1), st.lists(st.integers(0, 2**31 - 1), min_size=1, max_size=9), st.integers(0, 10**9))
def test_children_are_numpys_own_spawned_generators(seed, key, start):
    for index, ours in enumerate(Children(seed, key).generators(start, start + 3), start):
        theirs = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(*key, index)))
        assert ours.bit_generator.state == theirs.bit_generator.state


def test_a_key_depends_on_python_types_and_not_on_numpys():
    assert spawn_key([2]) != spawn_key([2.0])
    assert spawn_key([np.int64(2), np.float64(0.12), np.str_("B1")]) == spawn_key([2, 0.12, "B1"])


def test_only_the_papers_run_uses_its_analysis_seeds():
    def draw(*run):
        return Run(*run).analysis_stream(7).random()

    assert draw("replay", 1, True) == np.random.default_rng(7).random()
    assert len({draw("replay", 1, True), draw("pooled", 1), draw("pooled", 2)}) == 3
