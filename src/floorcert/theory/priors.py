"""Theorem 6: two priors over worlds whose weights oscillate faster than any sample can see, and its Lemma 2."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import binom

from floorcert._core.arrays import Floats
from floorcert.theory.blocks import blocks, cut
from floorcert.theory.le_cam import Pair
from floorcert.worlds.world import World

ALPHA = BETA = GAMMA = 1 / 2
SAFE, BAND = 1 / 4, 5 / 16
# The lattice of sixteenths holds the theorem's two thresholds, 9/16 and 3/4.
LATTICE_SIZE = 15


def oscillating(amplitude: float, signs: ArrayLike) -> Pair:
    """The worlds of π⁻ and π⁺ that share the loss signs Z, one for each pair of cells in the band. `amplitude` is b."""
    loss_signs = np.outer(np.asarray(signs), [1, -1]).ravel()
    widths = [SAFE, *np.full(len(loss_signs), BAND / len(loss_signs)), 1 - SAFE - BAND]
    eta = ALPHA + amplitude * np.array([-GAMMA / 4, *loss_signs, 1])
    tilt, sixteenths = GAMMA * np.pad(loss_signs, 1), np.arange(1, LATTICE_SIZE + 1) / (LATTICE_SIZE + 1)
    return Pair(*(cut(blocks(widths, eta, weights), sixteenths) for weights in (1 - tilt, 1 + tilt)))


def coarsened(world: World) -> World:
    """The same truth with the band declared as one cell, on which the weights average 1."""
    return replace(world, cells=np.digitize(world.cells, [1, world.cell_count - 1]))


def bit_counts(draws: int, mean: float) -> Floats:
    """The law of the number of +1s among independent ±1 bits of this mean."""
    ones = np.arange(draws + 1)
    return binom(draws, ones) * ((1 + mean) / 2) ** ones * ((1 - mean) / 2) ** (draws - ones)


def pair_chi_square(source_rows: int, target_rows: int, theta: float, gamma: float) -> float:
    """Lemma 2's χ²(P₊ ‖ P₋), by enumerating the two sufficient counts."""
    plus, minus = (
        np.mean(
            [np.outer(bit_counts(source_rows, theta * z), bit_counts(target_rows, sigma * gamma * z)) for z in (1, -1)],
            0,
        )
        for sigma in (1, -1)
    )
    return float(((plus - minus) ** 2 / minus).sum())
