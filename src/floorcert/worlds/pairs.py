"""Random pairs of worlds that share q, η and the global ESS, and differ in the weights of the accepted half.

The constants define the paper's two families. A family draws what a pair shares, and returns a function from the ratio of
the accepted weights to the pair, or to None where no such pair exists.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from floorcert._core.arrays import Floats
from floorcert.worlds.world import World

BOUND = 5.0
Pair = tuple[World, World]
Family = Callable[[float], Pair | None]


def localized(world: World) -> float:
    """E_P[w²S] / E_P[wS]², with S the accepted half of the bins."""
    p, w = (values[: len(world.p) // 2] for values in (world.p, world.weights))
    return float((p * w**2).sum() / (p * w).sum() ** 2)


def global_ess(world: World) -> float:
    return float(1 / (world.p * world.weights**2).sum())


def _levels(mean_weight: float, ratio: float, clearance: float) -> tuple[float, float, float]:
    """The least feasible level with its clearance, the greatest feasible level, and the lower level of a centred pair."""
    root = math.sqrt(mean_weight**2 - mean_weight)
    least, most = mean_weight - root, mean_weight + root
    return clearance * least, most, max(clearance * least, math.sqrt(least * most / ratio))


def _pair(q: Floats, eta: Floats, weights: list[Floats | None], lightest: float) -> Pair | None:
    members = []
    for w in weights:
        if w is None or w.min() < lightest or w.max() > BOUND:
            return None
        p = q / w
        members.append(World(p / p.sum(), q, eta, np.arange(len(q)), BOUND))
    return members[0], members[1]


def four_bins(rng: Generator) -> Family:
    q = 0.25 + rng.uniform(-0.02, 0.02, 4)
    q[2:] = q[2:].mean()
    q /= q.sum()
    eta = np.repeat([rng.uniform(0.04, 0.08), rng.uniform(0.62, 0.78)], 2)
    mean_weight, accepted = rng.uniform(1.35, 1.65), q[0] + q[1]

    def weights(level: float) -> Floats | None:
        total, inverse_total = (mean_weight - accepted * level) / q[2], (1 - accepted / level) / q[2]
        if total <= 0 or inverse_total <= 0 or (discriminant := total**2 - 4 * total / inverse_total) < 0:
            return None
        root = math.sqrt(discriminant)
        return np.array([level, level, (total - root) / 2, (total + root) / 2])

    def at(ratio: float) -> Pair | None:
        least, most, low = _levels(mean_weight, ratio, 1.02)
        high = ratio * low
        if high > 0.98 * most:
            high = 0.98 * most
            low = high / ratio
        return _pair(q, eta, [weights(low), weights(high)], 0.18) if low >= least else None

    return at


def six_bins(rng: Generator) -> Family:
    q = np.concatenate([rng.dirichlet([30, 30, 30]) / 2 for _ in range(2)])
    eta = np.concatenate([rng.uniform(0.03, 0.10, 3), rng.uniform(0.55, 0.8, 3)])
    mean_weight, shape, first = rng.uniform(1.35, 1.65), np.array([0.9, 1.0, 1.1]), np.linspace(0.2, BOUND, 2000)

    def weights(level: float) -> Floats | None:
        accepted = shape * level / ((q[:3] * shape).sum() / q[:3].sum())
        second = (mean_weight - (q[:3] * accepted).sum() - (q[3] + q[4]) * first) / q[5]
        source_mass = (q[:3] / accepted).sum() + (q[3] + q[4]) / first + q[5] / second
        fits = np.flatnonzero((second > 0.18) & (second <= BOUND) & (np.abs(source_mass - 1) < 0.002))
        return np.array([*accepted, first[fits[0]], first[fits[0]], second[fits[0]]]) if len(fits) else None

    def at(ratio: float) -> Pair | None:
        _, most, low = _levels(mean_weight, ratio, 1.05)
        return _pair(q, eta, [weights(low), weights(ratio * low)], 0.15) if ratio * low <= 0.95 * most else None

    return at


FAMILIES = {1: four_bins, 2: six_bins}
