"""One point of a study."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Probe:
    """Replications `start`, `start` + 1, … of n source and m target draws from a named world, on the stream `key`.

    `value` is the probe's place along a search: a sample size or a slack. `alpha`, if given, replaces the promise's.
    """

    world: str
    beta: float
    n: int
    m: int
    key: list[int]
    replications: int
    lattice_size: int
    start: int = 0
    value: float = 0.0
    alpha: float | None = None

    def __str__(self) -> str:
        return f"in the world {self.world}, with n = {self.n:,} and m = {self.m:,}"
