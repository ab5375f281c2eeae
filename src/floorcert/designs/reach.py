"""Probes that need no draws, because the chance of any output in all their replications is below 1e-9.

The argument is in docs/methods.md. It holds for the arms that need a negative mean of ŵ·S·(L − α) + ρ and B′'s floor test.
"""

import math

import numpy as np

from floorcert.arms.bprime import level
from floorcert.arrays import Floats
from floorcert.bounds import share_radius
from floorcert.counts import Setting
from floorcert.designs.study import Study
from floorcert.nuisance import cell_level, histogram_ratio
from floorcert.simulation.layout import layout
from floorcert.simulation.probe import Probe
from floorcert.simulation.samplers import FLOOR, RISK, SOURCE_WEIGHT, TARGET_WEIGHT, block_sizes
from floorcert.simulation.stopping import ERROR
from floorcert.worlds.world import World

COVERED_ARMS = {"bprime", "score"}


def _deviation(second_moment: Floats, reach: float, size: int, log_term: float) -> Floats:
    """Bernstein's inequality, for variables that exceed 0 by at most `reach` on the side in question."""
    return np.sqrt(2 * second_moment * log_term / size) + reach * log_term / (3 * size)


def _share_range(mass: Floats, size: int, log_term: float) -> Floats:
    """The lowest and highest plausible sample share, as two rows."""
    deviation = _deviation(np.maximum(mass * (1 - mass), 0), 1, size, log_term)
    return np.clip([mass - deviation, mass + deviation], 0, 1)


def _may_pass(world: World, setting: Setting, sizes: dict[int, int], log_term: float) -> bool:
    alpha, bound = setting.alpha, setting.bound
    p = _share_range(setting.by_cell(world.p), sizes[SOURCE_WEIGHT], log_term)
    q = _share_range(setting.by_cell(world.q), sizes[TARGET_WEIGHT], log_term)
    weights = histogram_ratio(p[::-1], q, bound)
    p_band = share_radius(p, sizes[SOURCE_WEIGHT], cell_level(setting)).min(axis=0)
    q_band = share_radius(q, sizes[TARGET_WEIGHT], cell_level(setting)).min(axis=0)
    least_radius = setting.met(np.minimum(bound * (p[0] + p_band), q_band + weights[0] * p_band))

    in_cell = setting.cells == np.arange(p.shape[1])[:, None]
    excess = setting.accepted(in_cell * world.p * (world.eta - alpha))
    squares = world.p * (world.eta * (1 - alpha) ** 2 + (1 - world.eta) * alpha**2)
    second_moment = setting.accepted(weights[1, setting.cells] ** 2 * squares)
    least_mean = (weights[..., None] * excess).min(axis=0).sum(axis=0)
    least_mean -= _deviation(second_moment, alpha * bound, sizes[RISK], log_term)

    share = _share_range(setting.accepted(world.q), sizes[FLOOR], log_term)[1]
    highest_floor = share - share_radius(share, sizes[FLOOR], level(setting))
    return bool(np.any((least_mean + least_radius < 0) & (highest_floor >= setting.beta)))


def within_reach(study: Study, probe: Probe) -> bool:
    """False only if shortcuts are on and the study's arms are all but certain to refuse in every replication."""
    if not study.shortcuts or not COVERED_ARMS.issuperset(study["arms"]):
        return True
    bins, promise = layout(study.worlds[probe.world], probe.lattice_size), study.promise
    setting = bins.setting(promise["alpha"], probe.beta, promise["delta"])
    events = 4 * len(setting.first_bins) + 2 * len(setting.lattice)
    return _may_pass(bins.merged, setting, block_sizes(probe), math.log(events * probe.replications / ERROR))
