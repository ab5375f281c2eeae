"""What a method makes of a user's rows. The tests themselves are those that the studies run."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.certificate.promise import Promise
from floorcert.counts import Labelled, Unlabelled, sequence

# The values of α that are tried when it is sought: about 1% apart, from the highest down.
ALPHAS = sorted({float(f"{alpha:.3g}") for alpha in np.geomspace(1e-7, 0.99, 1_600)}, reverse=True)


class Growth(NamedTuple):
    """Factors on the labels and on the target rows, to ask what more data with the same rates would show."""

    labels: float = 1.0
    rows: float = 1.0

    def of_labels(self, block: Labelled) -> Labelled:
        return Labelled(math.ceil(block.size * self.labels), *(values * self.labels for values in block[1:]))

    def of_rows(self, block: Unlabelled) -> Unlabelled:
        return Unlabelled(math.ceil(block.size * self.rows), block.counts * self.rows)


AS_GIVEN = Growth()


def rate(losses: Floats, rows: Floats) -> Floats:
    """The mean loss, which is NaN where there are no rows."""
    return np.divide(losses, rows, out=np.full_like(losses, np.nan), where=rows > 0)


class Evidence(ABC):
    """For each of the falling `thresholds`: the target rows `accepted`, and the estimated `risk`.

    They are a `lattice` if no other threshold is on offer, and otherwise stand for every score. The δ of the `promise` is
    what these tests may spend.
    """

    lattice = True
    unit_size = 1.0  # how many labels count as one
    next_step = ""
    promise: Promise
    thresholds: Floats
    accepted: Floats
    risk: Floats
    labels: int
    rows: int

    @property
    def coverage(self) -> Floats:
        return self.accepted / self.rows

    @property
    def limit(self) -> float:
        """The risk that the labels must rule out."""
        return self.promise.alpha - self.promise.drift

    def window(self, rows: int) -> sequence.Window:
        return sequence.independent(rows)

    def runs(self, labels: int, rows: int) -> list[sequence.Start]:
        promise = self.promise
        if promise.sought == "beta":
            floors = sequence.ladder(self.limit, promise.delta, labels / self.unit_size)
        elif promise.sought == "alpha":
            floors = {promise.beta: sequence.split(promise.delta, labels, rows)}
        else:
            policies = len(self.thresholds) if self.lattice else math.inf
            floors = sequence.floors(promise.beta, promise.delta, labels, rows, policies)
        return sequence.starts(floors, self.window(rows))

    @abstractmethod
    def safe(self) -> Bools:
        """The thresholds that would pass the risk test if a run reached them."""

    @abstractmethod
    def certified(self, limit: float, growth: Growth = AS_GIVEN) -> Bools:
        """The thresholds that are certified against a risk of `limit`."""

    def least_alpha(self, policy: int) -> float | None:
        """The least of ALPHAS at which a policy is certified, as it is at every higher one."""
        least, drift = None, self.promise.drift
        for alpha in ALPHAS:
            if alpha <= drift or not self.certified(alpha - drift)[policy]:
                break
            least = alpha
        return least

    def printed(self, policies: Ints) -> tuple[Floats, Floats, Floats]:
        """The thresholds to print for a stretch of certified policies, with their estimated coverage and risk."""
        return self.thresholds[policies], self.coverage[policies], self.risk[policies]

    def looks_random(self) -> bool:
        """Whether the target's labels can be taken for a random sample, if the method rests on that."""
        return True

    def contradicted(self, policies: Bools) -> bool:
        """Whether target labels and source labels disagree in the cells of these policies."""
        return False

    def unmatched(self, policy: int) -> float:
        """The share of a policy's target rows that lie in cells with no source label."""
        return 0.0
