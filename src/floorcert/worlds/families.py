"""The paper's deterministic families of worlds. Their parameters come from the `worlds` block of the config."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert.worlds.world import World


def midpoints(bins: int) -> Floats:
    return (np.arange(bins) + 0.5) / bins


def equal_cells(bins: int, count: int) -> Ints:
    if count > bins:
        raise InputError(f"{count} cells do not fit in {bins} bins")
    return np.arange(bins) * count // bins


def with_cells(world: World, count: int) -> World:
    """The same truth under another declared partition."""
    return replace(world, cells=equal_cells(len(world.p), count))


def projected(eta: Floats, raw_weights: Floats, cells: int, bound: float) -> World:
    """A uniform target, and the source that makes the weights the cell means of `raw_weights`, up to normalisation."""
    q, cell = np.full(len(eta), 1 / len(eta)), equal_cells(len(eta), cells)
    means = np.array([(q[cell == k] * raw_weights[cell == k]).sum() / q[cell == k].sum() for k in range(cells)])
    p = q / means[cell]
    return World(p / p.sum(), q, eta, cell, float(bound))


def _tilted(eta: Floats, tilt: float, cells: int, bound: float) -> World:
    return projected(eta, np.clip(np.exp(tilt * (midpoints(len(eta)) - 0.5)), 1 / bound, bound), cells, bound)


def continuum(*, bins: int, cells: int, step: float, safe: float, unsafe: float, tilt: float, bound: float) -> World:
    """The loss rate jumps from `safe` to `unsafe` at `step`, so the frontier has a regular margin."""
    return _tilted(np.where(midpoints(bins) < step, safe, unsafe), tilt, cells, bound)


def irregular(*, bins: int, cells: int, tilt: float, bound: float) -> World:
    """The paper's "non-theorem" family: past a flat stretch, the loss rate is a square root plus a staircase."""
    u = np.maximum(midpoints(bins) / 0.45 - 1, 0)
    return _tilted(np.clip(0.06 + 0.45 * np.sqrt(u) + 0.04 * np.floor(5 * u**1.5), 0.02, 0.9), tilt, cells, bound)


def kcell(*, bins: int, base: float, curve: float, weights: Sequence[float], bound: float) -> World:
    """A quadratic loss rate, with one raw weight for each cell."""
    raw = np.array(weights)[equal_cells(bins, len(weights))]
    return projected(base + curve * midpoints(bins) ** 2, raw, len(weights), bound)


def breakage(*, bins: int, base: float, curve: float, weights: Sequence[float], bound: float, strength: float) -> World:
    """Inside the first half of the cells the target leans toward lossy bins, at unchanged cell totals."""
    world = kcell(bins=bins, base=base, curve=curve, weights=weights, bound=bound)
    q = world.q.copy()
    for k in range(len(weights) // 2):
        inside = world.cells == k
        eta = world.eta[inside]
        leaning = q[inside] * np.exp(strength * (eta - eta.mean()) / (eta.std() + 1e-12))
        q[inside] = leaning * q[inside].sum() / leaning.sum()
    return replace(world, q=q)


def table(*, p: Sequence[float], q: Sequence[float], eta: Sequence[float], cells: Sequence[int], bound: float) -> World:
    """A world given bin by bin, from the most confident score to the least."""
    if len({len(p), len(q), len(eta), len(cells)}) > 1:
        raise InputError(
            f"p, q, eta and cells have {len(p)}, {len(q)}, {len(eta)} and {len(cells)} bins, and must agree"
        )
    for name, masses in (("p", p), ("q", q)):
        if not all(mass >= 0 for mass in masses):
            raise InputError(f"{name} has a mass that is negative or not a number")
        if abs(math.fsum(masses) - 1) > 1e-6:
            raise InputError(f"{name} sums to {math.fsum(masses):.7g}, and masses must sum to 1")
    source, target = (np.array(masses) / math.fsum(masses) for masses in (p, q))
    return World(source, target, np.array(eta, dtype=float), np.unique(cells, return_inverse=True)[1], float(bound))


FAMILIES: dict[str, Callable[..., World]] = {f.__name__: f for f in (continuum, irregular, kcell, breakage, table)}


def build(spec: dict[str, Any], **changes: Any) -> World:
    """The world that a config entry describes: its `family`, and that family's parameters."""
    parameters = spec | changes
    return FAMILIES[parameters.pop("family")](**parameters)


def check(spec: dict[str, Any]) -> None:
    """Raise an InputError unless a config entry describes a world whose weights keep to its bound."""
    given, wanted = spec.keys() - {"family"}, inspect.signature(FAMILIES[spec["family"]]).parameters.keys()
    if given != wanted:
        faults = [f"{key} is missing" for key in wanted if key not in given]
        faults += [f"{key} = {spec[key]!r} does not belong" for key in sorted(given - wanted)]
        raise InputError(f"family {spec['family']!r} takes {', '.join(wanted)}: {', '.join(faults)}")
    if isinstance(spec.get("cells"), list) != (spec["family"] == "table"):
        raise InputError(f"cells = {spec['cells']!r}: a table lists each bin's cell, and other families take a count")
    world = build(spec)
    if not (world.eta.min() >= 0 and world.eta.max() <= 1):
        raise InputError(f"its loss rates run from {world.eta.min():.4g} to {world.eta.max():.4g}, outside [0, 1]")
    if (heavy := np.flatnonzero(~(world.q <= world.bound * world.p * (1 + 1e-9)))).size:
        p, q = world.p[heavy[0]], world.q[heavy[0]]
        weight = f"{q / p:.4g}" if p else "infinite"
        raise InputError(f"the weight q/p of bin {heavy[0] + 1} is {weight}, above bound = {world.bound:g}")


def aimed(spec: dict[str, Any], frontier: float, alpha: float) -> World:
    """The continuum world whose step is moved until its frontier just reaches `frontier`. Small frontiers get finer bins."""
    bins = max(spec["bins"], 4 * math.ceil(40 / frontier / 4)) if frontier < 0.12 else spec["bins"]
    guess = min(max(frontier / (1 + (alpha - spec["safe"]) / (spec["unsafe"] - alpha)), 2 / bins), 0.95)
    low, high = max(guess / 2, 1 / bins), min(2 * guess, 0.97)
    for _ in range(24):
        middle = (low + high) / 2
        if build(spec, bins=bins, step=middle).frontier(alpha) < frontier:
            low = middle
        else:
            high = middle
    return build(spec, bins=bins, step=high)
