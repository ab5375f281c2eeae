"""A world, with its policies, frontier and lattices."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class World:
    """Source mass `p`, target mass `q`, loss rate `eta` and a cell for each bin, in score order. Policy j accepts bins 0..j.

    `bound` is the declared bound B on the weights. Some of the paper's worlds sit on float ties, so every quantity here is
    a plain running sum and must not be simplified or rounded. A real shift may have a `target_eta` that is not the source's.
    """

    p: Floats
    q: Floats
    eta: Floats
    cells: Ints
    bound: float
    target_eta: Floats | None = None

    @property
    def cell_count(self) -> int:
        return int(self.cells.max()) + 1

    @cached_property
    def weights(self) -> Floats:
        return np.divide(self.q, self.p, out=np.zeros_like(self.q), where=self.p > 0)

    @cached_property
    def coverage(self) -> Floats:
        return np.cumsum(self.q)

    @cached_property
    def risk(self) -> Floats:
        """The target's loss rate among accepted bins; infinite for a policy that accepts no target mass."""
        losses = np.cumsum(self.q * (self.eta if self.target_eta is None else self.target_eta))
        return np.divide(losses, self.coverage, out=np.full_like(losses, np.inf), where=self.coverage > 0)

    def frontier(self, alpha: float) -> float:
        """β*: the largest coverage of any policy with risk at most alpha."""
        return float(self.coverage[self.risk <= alpha].max(initial=0.0))

    def first_covering(self, beta: float) -> int:
        """The narrowest policy with coverage at least beta."""
        return int(np.searchsorted(self.coverage, beta))

    def margin(self, alpha: float) -> float:
        """κ: the excess of the loss rate over alpha at the frontier."""
        return float(self.eta[self.first_covering(self.frontier(alpha))] - alpha)

    def violates(self, alpha: float, beta: float) -> Bools:
        return (self.risk > alpha) | (self.coverage < beta)

    def lattice(self, size: int) -> Ints:
        """The policies at `size` evenly spaced quantiles of the source, without duplicates."""
        policies = np.searchsorted(np.cumsum(self.p), np.arange(1, size + 1) / (size + 1))
        return np.unique(np.minimum(policies, len(self.p) - 1))

    def to_dict(self) -> dict[str, Any]:
        return {field.name: np.asarray(getattr(self, field.name)).tolist() for field in fields(self)}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        p, q, eta = (np.array(stored[name], dtype=float) for name in ("p", "q", "eta"))
        target_eta = np.array(stored["target_eta"], dtype=float) if stored["target_eta"] else None
        return cls(p, q, eta, np.array(stored["cells"], dtype=np.int64), float(stored["bound"]), target_eta)
