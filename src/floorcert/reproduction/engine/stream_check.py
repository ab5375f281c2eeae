"""The check, at the start of a run, that this NumPy and this Python draw the random numbers behind our results.

Each way of drawing that the studies use is tried on a fixed seed, and the checksum of its draws is compared with that of
NumPy 2.3 on Python 3.11. A study that draws in a new way adds a line here.
"""

import platform
import random
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert._core.streams import Stream, binomials, multinomials
from floorcert.reproduction.engine.streams import Children, Run

_MASS, _RATES = np.array([0.3, 0, 1e-4, 0.6999, 0]), np.array([0.3, 0.5, 0, 0.9, 1])
_TOTALS = [0, 7, 1000, 10**12]


def _replications(rng: Stream) -> Any:
    states = Children(12, [1, 2]).states(0, 64)
    return binomials(states, multinomials(states, 3000, _MASS), _RATES)


def _python(rng: Stream) -> Any:
    generator = random.Random(12)
    return [(generator.random(), generator.choice(range(5)), generator.randrange(3)) for _ in range(32)]


DRAWS: dict[str, tuple[Callable[[Stream], Any], int]] = {
    "keys": (lambda rng: Run("replay", 12).stream(("text", 0.12, 7)).random(4), 0x8DD6035A),
    "replications": (_replications, 0x9579EF23),
    "binomial": (lambda rng: [*rng.binomial(1000, 0.3, 2000), *rng.binomial(np.c_[_TOTALS], _RATES).flat], 0xBD05C4C6),
    "multinomial": (lambda rng: [*rng.multinomial(3000, _MASS, 1000), *rng.multinomial(_TOTALS, _MASS)], 0xBB9E437D),
    "random": (lambda rng: rng.random(64), 0xA89A941A),
    "uniform": (lambda rng: rng.uniform(-1, 3, 64), 0xE8086C43),
    "integers": (lambda rng: [*rng.integers(9, size=64), *rng.integers(2**63, size=4) % 1000], 0xB808BD62),
    "permutation": (lambda rng: rng.permutation(640), 0x2148859D),
    "choice": (
        lambda rng: [rng.choice(9, 64), rng.choice(5, 64, p=_MASS), rng.choice(99, 64, replace=False)],
        0xC9A6B708,
    ),
    "dirichlet": (lambda rng: rng.dirichlet([0.7, 1, 30], 500), 0x40CD21EE),
    "standard_normal": (lambda rng: rng.standard_normal(2000), 0xA8D1CE65),
    "Python's random": (_python, 0xF91A9DD4),
}


def checksum(draw: Callable[[Stream], Any]) -> int:
    """Real numbers are rounded, as their last bits follow the machine's `exp` and `log`."""
    return zlib.crc32(np.asarray(draw(Stream(12)), float).round(6).astype("<f8").tobytes())


def check_streams() -> None:
    """Raise an InputError if any way of drawing has changed."""
    if changed := [name for name, (draw, expected) in DRAWS.items() if checksum(draw) != expected]:
        raise InputError(
            f"NumPy {np.__version__} on Python {platform.python_version()} draws other random numbers than those behind "
            f"the published results ({', '.join(changed)}), so a run would give other digits. "
            "Install a NumPy from 2.3 to 2.6, on a Python from 3.11 to 3.15."
        )
