"""Random streams whose draws do not change with the version of NumPy.

NumPy may change any method of `Generator`, and version 2.5 changed `binomial` and `multinomial`. It has promised never to
change `RandomState` (NEP 19), which draws those two as `Generator` used to, except that it also spends a random number on
an outcome that is certain. So certain outcomes are left out of its calls.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.random import PCG64, Generator, RandomState
from numpy.random.bit_generator import ISeedSequence

from floorcert._core.arrays import Bools, Floats, Ints

# NumPy takes as long to check an array as to draw this many single numbers.
FEW_BINS = 10


def _by_row(values: np.ndarray, kept: Bools) -> Iterator[np.ndarray]:
    """The kept values of each row."""
    ends = np.cumsum(kept.sum(axis=1)).tolist()
    return map(np.broadcast_to(values, kept.shape)[kept].__getitem__, map(slice, [0, *ends], ends))


def _possible(mass: Floats) -> Bools:
    """The bins that a multinomial call is given. The last takes what is left over, with no draw, so it always stays."""
    possible = mass != 0
    possible[..., -1] = True
    return possible


def _spread(drawn: Ints, kept: Bools) -> Ints:
    if kept.all():
        return drawn
    counts = np.zeros((*drawn.shape[:-1], len(kept)), np.int64)
    counts[..., kept] = drawn
    return counts


def multinomials(states: Sequence[RandomState], total: int, mass: Floats) -> Ints:
    """A row for each of many streams: what `Stream.multinomial` would draw from it, for a positive `total`."""
    kept = _possible(mass)
    return _spread(np.array(list(map(RandomState.multinomial, states, repeat(total), repeat(mass[kept])))), kept)


def binomials(states: Sequence[RandomState], trials: Ints, rates: Floats) -> Ints:
    """A row for each of many streams: what `Stream.binomial` would draw from it for its row of `trials`."""
    hits, kept = np.zeros_like(trials), (trials != 0) & (rates != 0)
    if len(rates) > FEW_BINS and kept.all():
        return np.array(list(map(RandomState.binomial, states, trials, repeat(rates))))
    if len(rates) > FEW_BINS:
        hits[kept] = np.concatenate(
            list(map(RandomState.binomial, states, _by_row(trials, kept), _by_row(rates, kept)))
        )
    else:
        rows, columns = np.nonzero(kept)
        owners = map(states.__getitem__, rows.tolist())
        hits[kept] = list(map(RandomState.binomial, owners, trials[kept].tolist(), rates[columns].tolist()))
    return hits


class Stream(Generator):
    """A `Generator` that draws `binomial` and `multinomial` as NumPy 2.3 does, on every version.

    Its other methods are NumPy's own, and `floorcert.reproduction.engine.stream_check` notices if one of those changes.
    """

    def __init__(self, seed: int | Sequence[int] | ISeedSequence | None = None) -> None:
        super().__init__(PCG64(seed))  # type: ignore[arg-type]
        self._frozen = RandomState(self.bit_generator)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        if np.asarray(n).all() and np.asarray(p).all():
            return self._frozen.binomial(n, p, size)
        shape = np.broadcast(n, p).shape if size is None else size
        trials, rates = np.broadcast_to(n, shape), np.broadcast_to(p, shape)
        hits, kept = np.zeros(shape, np.int64), (trials != 0) & (rates != 0)
        hits[kept] = self._frozen.binomial(trials[kept], rates[kept])
        return hits[()]

    def multinomial(self, n: Any, pvals: Any, size: Any = None) -> Any:
        mass = np.asarray(pvals, float)
        if mass.ndim == 1 and isinstance(n, int | np.integer) and n:
            if mass.all():
                return self._frozen.multinomial(n, mass, size)
            kept = _possible(mass)
            return _spread(self._frozen.multinomial(n, mass[kept], size), kept)
        # RandomState takes one total and one row of masses at a time.
        shape = np.broadcast(n, mass[..., 0]).shape if size is None else size
        totals = np.broadcast_to(n, shape)
        counts = np.zeros((*totals.shape, mass.shape[-1]), np.int64)
        mass, drawn = np.broadcast_to(mass, counts.shape), totals != 0
        kept = _possible(mass) & drawn[..., None]
        if drawn.any():
            rows = map(self._frozen.multinomial, totals[drawn].tolist(), _by_row(mass[drawn], kept[drawn]))
            counts[kept] = np.concatenate(list(rows))
        return counts
