"""Probes that need no draws, because it is proved that an arm almost never outputs there.

The argument, which holds for oracle-A and for the arms that estimate weights on half of each sample, is in
docs/methods.md. Arrays here have an axis for probes, since a search asks about a whole ladder of sizes at once.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Bools, Floats
from floorcert.arms._bounds import share_radius
from floorcert.arms._nuisance import cell_level, histogram_ratio, weight_error
from floorcert.counts import Setting
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.samplers import (
    FLOOR,
    RISK,
    SOURCE,
    SOURCE_WEIGHT,
    TARGET,
    TARGET_WEIGHT,
    block_sizes,
)
from floorcert.reproduction.engine.trial import Lab
from floorcert.worlds.world import World


class Tests(NamedTuple):
    """An arm's tests run at the level δ/(`shares`·|Λ|). Its risk test is Lemma 4's unless it `bets`."""

    shares: int
    has_floor: bool
    bets: bool = False
    splits: bool = True

    def level(self, setting: Setting) -> float:
        return setting.delta / (self.shares * len(setting.lattice))

    def margin(self, setting: Setting) -> float:
        """The c of the argument: the risk test passes only if N(Z̄ + ρ) ≤ −c."""
        if self.bets:
            return -2 * (1 - setting.alpha) * setting.bound * math.log(self.level(setting))
        width = setting.bound if setting.weights is None else setting.weights.max()
        return 7 / 3 * width * math.log(2 / self.level(setting))


COVERED = {
    "oracle_a": Tests(2, has_floor=True, splits=False),
    "bprime": Tests(4, has_floor=True),
    "score": Tests(4, has_floor=True, bets=True),
    "floor_free": Tests(2, has_floor=False),
    "weighted_conformal": Tests(2, has_floor=False),
}
# Any values of these are valid. More pieces or tilts skip more probes, and take longer.
TILTS = np.array([2, 6, 16])
# Past this many numbers in one array, the argument would cost more than the draws.
MOST_WORK = 1_000_000


def _share_range(mass: Floats, size: Floats, log_term: float) -> tuple[Floats, Floats]:
    """The lowest and highest plausible sample share by Bernstein's inequality."""
    deviation = np.sqrt(2 * np.maximum(mass * (1 - mass), 0) * log_term / size) + log_term / (3 * size)
    return np.maximum(mass - deviation, 0), np.minimum(mass + deviation, 1)


def _pieces(mass: Floats, setting: Setting, size: Floats, log_term: float, pieces: int) -> tuple[Floats, ...]:
    """Each cell's plausible shares in pieces: their lower and upper ends, the least band on each, and its rarity.

    The chance that all cells fall in given pieces is at most exp(−the sum of their rarities).
    """
    mass = setting.by_cell(mass)
    low, high = _share_range(mass, size, log_term)
    ends = np.minimum(low + np.arange(pieces + 1)[:, None, None] / pieces * (high - low), 1)
    bands = share_radius(ends, size, cell_level(setting))
    nearest = np.clip(mass, ends[:-1], ends[1:])
    ratio = np.divide(nearest, mass, out=np.ones_like(nearest), where=(mass > 0) & (nearest > 0))
    return ends[:-1], ends[1:], np.minimum(bands[:-1], bands[1:]), size * (nearest * np.log(ratio) - nearest + mass)


def _log_chance_safe(
    world: World,
    setting: Setting,
    sizes: dict[int, Floats],
    log_term: float,
    margin: float,
    policies: Bools,
    pieces: int,
) -> Floats:
    """A Chernoff bound on the chance that each policy passes the risk test, while the weight blocks are plausible."""
    alpha, bound, size = setting.alpha, setting.bound, sizes[RISK]
    source = _pieces(world.p, setting, sizes[SOURCE_WEIGHT], log_term, pieces)
    p_low, p_high, p_band, p_rarity = (ends[:, None] for ends in source)
    q_low, q_high, q_band, q_rarity = _pieces(world.q, setting, sizes[TARGET_WEIGHT], log_term, pieces)
    weights = np.array([histogram_ratio(p_high, q_low, bound), histogram_ratio(p_low, q_high, bound)])
    least_radius = (p_low + p_band) * weight_error(p_high, p_band, q_band, weights[0], bound)

    in_cell = setting.cells == np.arange(len(setting.first_bins))[:, None]
    lossy, lossless = (setting.accepted(in_cell * world.p * rate)[:, policies] for rate in (world.eta, 1 - world.eta))
    met = setting.first_bins[:, None] <= setting.lattice[policies]
    tilts = np.minimum(TILTS[:, None, None] * np.sqrt(log_term / size), 100 / bound)
    # The axes are the end of the weight's range, the source's piece, the target's piece, the tilt, probe, cell and policy.
    steps = (weights[:, :, :, None] * tilts)[..., None]
    growth = (lossy * np.expm1(steps * (alpha - 1)) + lossless * np.expm1(steps * alpha)).max(axis=0)
    growth -= (least_radius[:, :, None] * tilts)[..., None] * met
    growth *= size[..., None]
    worst = growth.max(axis=(0, 1)).sum(axis=2)
    growth -= (p_rarity + q_rarity)[:, :, None, :, :, None]
    most = growth.max(axis=(0, 1))
    averaged = (most + np.log(np.exp(np.maximum(growth - most, -50)).sum(axis=(0, 1)))).sum(axis=2)
    return (np.minimum(worst, averaged) - tilts * margin).min(axis=0)


def _log_chance_safe_by_true_weights(
    world: World, setting: Setting, size: Floats, log_term: float, margin: float
) -> Floats:
    """The same bound for an oracle, which has no weight blocks and no ρ."""
    tilts = np.minimum(TILTS[:, None, None] * np.sqrt(log_term / size), 100 / world.bound)
    steps, alpha = tilts * setting.weights, setting.alpha
    growth = world.p * (world.eta * np.expm1(steps * (alpha - 1)) + (1 - world.eta) * np.expm1(steps * alpha))
    return (size * setting.accepted(growth) - tilts * margin).min(axis=0)


def _unlikely(lab: Lab, probes: list[Probe], tests: list[Tests], chance: float, pieces: int, violations: bool) -> Bools:
    """As `unlikely`, for probes that differ only in their sizes."""
    [splits], bins, told = {test.splits for test in tests}, lab.layout(probes[0]), lab.settings(probes[0])
    world, setting = bins.merged, told.blind if splits else told.informed
    cells, policies = len(setting.first_bins), len(setting.lattice)
    if cells * max(len(world.p), 2 * pieces**2 * len(TILTS) * len(probes) * policies) > MOST_WORK:
        return np.zeros(len(probes), bool)
    blocks = [block_sizes(probe) for probe in probes]
    sizes = {call: np.array([[float(block[call])] for block in blocks]) for call in blocks[0]}
    log_term = math.log((4 * cells + policies) / chance)
    wide = np.tile(told.violating[bins.policies] | (not violations), (len(probes), 1))
    if all(test.has_floor for test in tests):
        size, level = sizes[FLOOR if splits else TARGET], max(test.level(setting) for test in tests)
        share = _share_range(setting.accepted(world.q), size, log_term)[1]
        wide &= share - share_radius(share, size, level) >= setting.beta
    margin, asked = min(test.margin(setting) for test in tests), wide.sum(axis=0) > 0
    if not splits:
        wide &= _log_chance_safe_by_true_weights(world, setting, sizes[SOURCE], log_term, margin) > -log_term
    elif asked.any():
        wide[:, asked] &= _log_chance_safe(world, setting, sizes, log_term, margin, asked, pieces) > -log_term
    return wide.sum(axis=1) == 0


def unlikely(
    lab: Lab, probes: Iterable[Probe], arms: Sequence[str], chance: float, pieces: int, violations: bool = False
) -> Iterator[bool]:
    """For each probe, True only if a replication has an output of any of some covered arms with at most this `chance`.

    The arms all split their samples, or none does. With `violations`, only outputs that break the promise count.
    """
    tests = [COVERED[arm] for arm in arms]
    for _, alike in groupby(probes, lambda probe: (probe.world, probe.alpha, probe.beta, probe.lattice_size)):
        yield from _unlikely(lab, list(alike), tests, chance, pieces, violations).tolist()
