import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import PCG64, RandomState

from floorcert._core.streams import Stream, binomials, multinomials

totals = st.sampled_from([0, 1, 5, 100, 10**4, 10**12])
masses = st.lists(st.sampled_from([0, 0, 1e-9, 0.3, 1, 2]), min_size=1, max_size=14).filter(any)


def drawn(rng, total, mass):
    counts = rng.multinomial(total, mass, 3)
    calls = [counts, rng.binomial(counts, mass[::-1]), rng.multinomial(total, mass), rng.binomial(total, mass[0])]
    calls += [rng.multinomial([total, 0, 7], mass), rng.multinomial(total, [mass, mass[::-1]], (3, 2))]
    return [np.asarray(call).tolist() for call in [*calls, rng.binomial(total, mass[0], 4), rng.random()]]


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) >= "2.5.0", reason="NumPy 2.5 changed its own draws")
@given(totals, masses)
def test_a_stream_draws_as_the_generator_of_numpy_2_3(total, mass):
    mass = np.divide(mass, sum(mass))
    assert drawn(Stream(5), total, mass) == drawn(np.random.default_rng(5), total, mass)


def test_the_draw_that_numpy_2_5_changed():
    assert Stream(12).binomial(1000, 0.3, size=64).sum() == 18842


def test_a_certain_outcome_spends_no_random_number():
    rng = Stream(5)
    assert rng.multinomial(0, [0.5, 0.5]).tolist() == [0, 0]
    assert rng.multinomial(9, [0, 0, 1]).tolist() == [0, 0, 9]
    assert rng.binomial([0, 9], [0.5, 0]).tolist() == [0, 0]
    assert rng.random() == Stream(5).random()


@given(totals.filter(bool), masses)
def test_many_streams_draw_as_each_would_alone(total, mass):
    mass, states = np.divide(mass, sum(mass)), [RandomState(PCG64(seed)) for seed in range(4)]
    counts = multinomials(states, total, mass)
    hits = binomials(states, counts, mass[::-1])
    for seed, state in enumerate(states):
        rng = Stream(seed)
        assert rng.multinomial(total, mass).tolist() == counts[seed].tolist()
        assert rng.binomial(counts[seed], mass[::-1]).tolist() == hits[seed].tolist()
        assert rng.random() == state.random_sample()
