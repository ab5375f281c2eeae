"""Random streams: how a run's seed and a key name a NumPy generator."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.random import PCG64, RandomState, SeedSequence
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import DTypeLike, NDArray

from floorcert._core.streams import Stream

Key = Sequence[str | int | float]


def spawn_key(key: Key) -> list[int]:
    """The paper's encoding of a key. Types matter: 2 and 2.0 name different streams."""
    return [_word(part) % 2**31 for part in key]


def _word(part: str | int | float) -> int:
    if isinstance(part, int | np.integer):
        return int(part)
    return zlib.crc32(repr(str(part) if isinstance(part, str) else float(part)).encode())


@dataclass(frozen=True)
class Run:
    """One pass through the studies. `registered` marks the paper's own pass: the replay sampler on the paper's seed."""

    sampler: str
    seed: int
    registered: bool = False

    def stream(self, key: Key) -> Stream:
        return Stream(SeedSequence(self.seed, spawn_key=spawn_key(key)))

    def analysis_stream(self, registered_seed: int) -> Stream:
        """The stream of a split or bootstrap that the paper seeded by itself. In any other run it follows the run's seed."""
        return Stream(registered_seed) if self.registered else self.stream(("analysis", registered_seed))


class _Words(ISeedSequence):
    def __init__(self, words: NDArray[np.uint64]) -> None:
        self.words = words

    def generate_state(self, n_words: int, dtype: DTypeLike = np.uint32) -> Any:
        return self.words


@cache
def _hash_constants(first: int, factor: int, skip: int, count: int) -> NDArray[np.uint32]:
    return np.array([first * pow(factor, skip + i, 2**32) % 2**32 for i in range(count + 1)], dtype=np.uint32)


def _hash(values: NDArray[np.uint32], constants: NDArray[np.uint32]) -> NDArray[np.uint32]:
    mixed = (values ^ constants[:-1]) * constants[1:]
    return mixed ^ (mixed >> 16)


class Children:
    """The streams of `SeedSequence(seed, spawn_key=(*key, i))` for many i at once, for seeds below 2^128.

    NumPy hashes the whole key again for each i, which takes longer than a replication on a small world. Here NumPy hashes
    the shared prefix once, and the last round of its published algorithm (O'Neill's seed_seq_fe) runs over all i together.
    """

    _OUTPUT = _hash_constants(0x8B51F9DD, 0x58F38DED, 0, 8)

    def __init__(self, seed: int, key: Sequence[int]) -> None:
        self._pool = SeedSequence(seed, spawn_key=key).pool * np.uint32(0xCA01F9DD)
        self._constants = _hash_constants(0x43B0D7E5, 0x931E8875, 4 * (4 + len(key)), 4)

    def seeds(self, start: int, stop: int) -> Iterator[ISeedSequence]:
        indices = np.arange(start, stop, dtype=np.uint32)[:, None]
        pool = self._pool - np.uint32(0x4973F715) * _hash(indices, self._constants)
        pool ^= pool >> 16
        return map(_Words, _hash(np.concatenate([pool, pool], axis=1), self._OUTPUT).astype("<u4").view("<u8"))

    def states(self, start: int, stop: int) -> list[RandomState]:
        return list(map(RandomState, map(PCG64, self.seeds(start, stop))))  # type: ignore[arg-type]
