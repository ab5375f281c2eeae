"""Probes that need no draws, because the chance of any output in all their replications is below 1e-9.

The argument, which holds for B′ and the SCoRE-inspired arm, is in docs/methods.md.
"""

import math

import numpy as np

from floorcert._core.arrays import Bools, Floats
from floorcert.arms._bounds import share_radius
from floorcert.arms._nuisance import cell_level, histogram_ratio, weight_error
from floorcert.arms.bprime import level
from floorcert.counts import Setting
from floorcert.reproduction.engine.layout import layout
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.samplers import FLOOR, RISK, SOURCE_WEIGHT, TARGET_WEIGHT, block_sizes
from floorcert.reproduction.engine.stopping import ERROR
from floorcert.reproduction.engine.study import Study
from floorcert.worlds.world import World

COVERED_ARMS = {"bprime", "score"}
# Any values of these two are valid. More of either skips more probes, and takes longer, so few pieces are tried first.
PIECES = (2, 12)
TILTS = np.array([3, 7, 16])


def _share_range(mass: Floats, size: int, log_term: float) -> Floats:
    """The lowest and highest plausible sample share by Bernstein's inequality, as two rows."""
    deviation = np.sqrt(2 * np.maximum(mass * (1 - mass), 0) * log_term / size) + log_term / (3 * size)
    return np.clip([mass - deviation, mass + deviation], 0, 1)


def _pieces(mass: Floats, setting: Setting, size: int, log_term: float, pieces: int) -> tuple[Floats, Floats, Floats]:
    """Each cell's plausible shares in pieces: their lower and upper ends, and the least band on each."""
    low, high = _share_range(setting.by_cell(mass), size, log_term)
    ends = np.minimum(low + np.arange(pieces + 1)[:, None] / pieces * (high - low), 1)
    bands = share_radius(ends, size, cell_level(setting))
    return ends[:-1], ends[1:], np.minimum(bands[:-1], bands[1:])


def _may_clear_floor(world: World, setting: Setting, size: int, log_term: float) -> Bools:
    share = _share_range(setting.accepted(world.q), size, log_term)[1]
    return share - share_radius(share, size, level(setting)) >= setting.beta


def _log_chance_safe(
    world: World, setting: Setting, sizes: dict[int, int], log_term: float, policies: Bools, pieces: int
) -> Floats:
    """A Chernoff bound on the chance that each policy passes the risk test, at the kindest plausible weight blocks."""
    alpha, bound, size = setting.alpha, setting.bound, sizes[RISK]
    p_low, p_high, p_band = (
        ends[:, None] for ends in _pieces(world.p, setting, sizes[SOURCE_WEIGHT], log_term, pieces)
    )
    q_low, q_high, q_band = _pieces(world.q, setting, sizes[TARGET_WEIGHT], log_term, pieces)
    weights = np.array([histogram_ratio(p_high, q_low, bound), histogram_ratio(p_low, q_high, bound)])
    least_radius = (p_low + p_band) * weight_error(p_high, p_band, q_band, weights[0], bound)

    in_cell = setting.cells == np.arange(len(setting.first_bins))[:, None]
    lossy, lossless = (setting.accepted(in_cell * world.p * rate)[:, policies] for rate in (world.eta, 1 - world.eta))
    met = setting.first_bins[:, None] <= setting.lattice[policies]
    tilts = np.minimum(TILTS * math.sqrt(log_term / size), 100 / bound)
    # The axes are the tilt, the end of the weight's range, the source's piece, the target's piece, the cell, the policy.
    steps = np.multiply.outer(tilts, weights)[..., None]
    growth = (lossy * np.expm1(steps * (alpha - 1)) + lossless * np.expm1(steps * alpha)).max(axis=1)
    growth -= np.multiply.outer(tilts, least_radius[..., None] * met)
    margin = -2 * (1 - alpha) * bound * math.log(level(setting))
    return (size * growth.max(axis=(1, 2)).sum(axis=1) - tilts[:, None] * margin).min(axis=0)


def within_reach(study: Study, probe: Probe) -> bool:
    """False only if shortcuts are on and the study's arms are all but certain to refuse in every replication."""
    if not study.shortcuts or not COVERED_ARMS.issuperset(study["arms"]):
        return True
    bins, promise, sizes = layout(study.worlds[probe.world], probe.lattice_size), study.promise, block_sizes(probe)
    setting = bins.setting(promise["alpha"], probe.beta, promise["delta"])
    events = 4 * len(setting.first_bins) + len(setting.lattice)
    log_term = math.log(events * probe.replications / ERROR)
    wide = _may_clear_floor(bins.merged, setting, sizes[FLOOR], log_term)
    chances = (_log_chance_safe(bins.merged, setting, sizes, log_term, wide, pieces) for pieces in PIECES)
    return bool(wide.any()) and all(chance.max() > -log_term for chance in chances)
