import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from floorcert._core.errors import InputError
from floorcert._core.streams import Stream
from floorcert.reproduction.engine.stream_check import DRAWS, check_streams
from floorcert.reproduction.engine.streams import Children, Run, spawn_key


def test_this_numpy_draws_the_published_streams():
    check_streams()


@pytest.mark.parametrize("method", ["binomial", "multinomial", "integers", "permutation", "dirichlet"])
def test_a_changed_way_of_drawing_stops_the_run_and_is_named(method, monkeypatch):
    usual = getattr(Stream, method)

    def changed(rng, *arguments, **options):
        rng.bit_generator.advance(1)
        return usual(rng, *arguments, **options)

    monkeypatch.setattr(Stream, method, changed)
    with pytest.raises(InputError, match=rf"NumPy {np.__version__} .*\({method}\b"):
        check_streams()


def test_the_studies_draw_only_in_ways_that_are_checked(root):
    package = root / "src" / "floorcert"
    code = "".join(path.read_text() for part in ("reproduction", "worlds") for path in (package / part).rglob("*.py"))
    methods = {name for name in dir(np.random.Generator) if not name.startswith("_")}
    used = set(re.findall(r"(?:rng|generator|stream\(.*?\))\.(\w+)\(", code)) & methods
    assert {"binomial", "dirichlet"} <= used <= DRAWS.keys()


@given(st.integers(0, 2**64 - 1), st.lists(st.integers(0, 2**31 - 1), min_size=1, max_size=9), st.integers(0, 10**9))
def test_children_are_numpys_own_spawned_generators(seed, key, start):
    for index, ours in enumerate(Children(seed, key).seeds(start, start + 3), start):
        theirs = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(*key, index)))
        assert Stream(ours).bit_generator.state == theirs.bit_generator.state


def test_a_key_depends_on_python_types_and_not_on_numpys():
    assert spawn_key([2]) != spawn_key([2.0])
    assert spawn_key([np.int64(2), np.float64(0.12), np.str_("B1")]) == spawn_key([2, 0.12, "B1"])


def test_only_the_papers_run_uses_its_analysis_seeds():
    def draw(*run):
        return Run(*run).analysis_stream(7).random()

    assert draw("replay", 1, True) == np.random.default_rng(7).random()
    assert len({draw("replay", 1, True), draw("pooled", 1), draw("pooled", 2)}) == 3
