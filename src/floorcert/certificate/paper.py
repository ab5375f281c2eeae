"""The paper's B′ and its known-weights oracle on a user's rows, through the arms that the studies run."""

from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

import numpy as np

from floorcert._core.arrays import Bools, Floats
from floorcert._core.errors import InputError
from floorcert._core.streams import Stream
from floorcert.arms import bprime, oracle_a
from floorcert.arms._bounds import floor_bound
from floorcert.arms._nuisance import split_estimate
from floorcert.arms._selection import clears_floor
from floorcert.certificate import cells
from floorcert.certificate.evidence import AS_GIVEN, Evidence, Growth, rate
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows
from floorcert.counts import Labelled, Setting, Unlabelled

LATTICE_SIZE = 50
LEAST_ROWS = 20
# The paper fixes its lattice and cells in advance. Here a share of the source fixes them, and is then put aside.
PILOT_SHARE, PILOT_ROWS = 0.1, 5_000


@dataclass(frozen=True, eq=False)
class _Counts:
    """The named blocks of one replication, as an arm reads them."""

    blocks: dict[str, Any]

    def __getattr__(self, name: str) -> Any:
        return self.blocks[name]

    def grown(self, growth: Growth) -> "_Counts":
        def grow(name: str, block: Any) -> Labelled | Unlabelled:
            if name == "source_weight":
                return Growth(rows=growth.labels).of_rows(block)
            return growth.of_labels(block) if isinstance(block, Labelled) else growth.of_rows(block)

        return _Counts({name: grow(name, block) for name, block in self.blocks.items()})


class _Arm(Evidence):
    next_step = "The default method needs far fewer. "
    arm: ModuleType
    floor_block: str
    counts: _Counts
    setting: Setting

    def __init__(self, promise: Promise, source: Rows, target: Rows) -> None:
        if min(len(source), len(target)) < LEAST_ROWS:
            raise InputError(f"the paper's methods need at least {LEAST_ROWS} source rows and as many target rows")
        self.promise, self.labels, self.rows = promise, len(source), len(target)

    def _estimate(self, target: Rows, block: Labelled, weights: Floats) -> None:
        self.accepted = target.sorted.beyond(self.thresholds).rows
        self.risk = rate(*(self.setting.accepted(weights * values[0]) for values in (block.losses, block.counts)))

    def _safe(self, counts: _Counts, limit: float) -> Bools:
        return self.arm.excess_risk(counts, replace(self.setting, alpha=limit))[0] <= 0

    def safe(self) -> Bools:
        return self._safe(self.counts, self.limit)

    def certified(self, limit: float, growth: Growth = AS_GIVEN) -> Bools:
        counts = self.counts.grown(growth)
        floor = floor_bound(counts.blocks[self.floor_block], self.setting, self.arm.level(self.setting))[0]
        return self._safe(counts, limit) & clears_floor(floor, self.setting)


def _put_aside(source: Rows, rng: np.random.Generator) -> tuple[Floats, Rows]:
    """The pilot's rising scores, and the other rows in a random order."""
    order, size = rng.permutation(len(source)), min(int(PILOT_SHARE * len(source)), PILOT_ROWS)
    ordered = source.canonical()
    return np.sort(ordered.scores[order[:size]]), ordered.take(order[size:])


def _halves(rows: Rows) -> list[Rows]:
    return [rows.take(half) for half in np.split(np.arange(len(rows)), [len(rows) // 2])]


class BPrime(_Arm):
    arm, floor_block = bprime, "floor"

    def __init__(
        self, promise: Promise, source: Rows, target: Rows, given: Floats | None, bound: float, bands: int, seed: int
    ) -> None:
        super().__init__(promise, source, target)
        rng = Stream(seed)
        pilot, source = _put_aside(source, rng)
        self.thresholds = cells.offered(cells.order_statistics(pilot, LATTICE_SIZE)) if given is None else given
        borders = cells.order_statistics(pilot, bands)[1:-1]
        cuts, groups = cells.falling(self.thresholds, borders), source.group_count
        cells.check_size(cuts, groups)
        bins = np.arange((2 * len(cuts) + 1) * groups)
        cell = np.searchsorted(cells.last_bins(borders, cuts, groups), bins) * groups + bins % groups
        lattice = cells.last_bins(self.thresholds, cuts, groups)
        self.setting = Setting(promise.alpha, promise.beta, promise.delta, bound, cell, lattice)

        source_weight, risk = (cells.labelled(cells.binned(half, cuts)) for half in _halves(source))
        # Halving the counts of each bin at random is halving the rows at random.
        whole = cells.unlabelled(cells.binned(target, cuts).rows)
        first = rng.multivariate_hypergeometric(whole.counts[0].astype(np.int64), whole.size // 2)[None].astype(float)
        self.counts = _Counts(
            {
                "source_weight": Unlabelled(source_weight.size, self.setting.by_cell(source_weight.counts)),
                "risk": risk,
                "target_weight": Unlabelled(whole.size // 2, self.setting.by_cell(first)),
                "floor": Unlabelled(whole.size - whole.size // 2, whole.counts - first),
            }
        )
        self._estimate(target, risk, split_estimate(self.counts, self.setting).weights[0])


class Oracle(_Arm):
    arm, floor_block = oracle_a, "target"

    def __init__(
        self, promise: Promise, source: Rows, target: Rows, given: Floats | None, bound: float, seed: int
    ) -> None:
        super().__init__(promise, source, target)
        if given is None:
            pilot, source = _put_aside(source, Stream(seed))
            given = cells.offered(cells.order_statistics(pilot, LATTICE_SIZE))
        self.thresholds, source = given, source.canonical()
        assert source.losses is not None
        assert source.weights is not None
        if source.weights.max() > bound:
            raise InputError(f"the largest weight is {source.weights.max():g}, above the weight bound, {bound:g}")
        # Each source row is a bin. After those that a threshold accepts comes one for its target rows, which carries the bound.
        places = np.searchsorted(-source.scores, -given, "right")
        lattice = places + np.arange(len(given))
        weights = np.insert(source.weights, places, bound)
        self.setting = replace(cells.setting(promise, lattice, len(weights)), bound=bound, weights=weights)
        columns = np.ones(len(source)), source.losses, source.losses**2
        block = Labelled(len(source), *(np.insert(column, places, 0)[None] for column in columns))
        accepted = np.zeros_like(block.counts)
        accepted[0, lattice] = np.diff(target.sorted.beyond(given).rows, prepend=0)
        self.counts = _Counts({"source": block, "target": Unlabelled(len(target), accepted)})
        self._estimate(target, block, weights)
