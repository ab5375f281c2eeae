"""The stratified certificate: source labels stand in for target rows of the same cell, and no weight is estimated."""

import math
from dataclasses import replace

import numpy as np

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.counts import Labelled, Setting, Unlabelled, sequence

# Each bet as a multiple of the one that suits an unshifted target, with its weight in the mixture.
MIXTURE = {1.0: 0.75, 0.5: 0.22, 0.25: 0.03}
# The most of the wealth that one loss may take: of a target row, and of a source row that stands for several.
TARGET_STAKE, SOURCE_STAKE = 0.65, 0.9
# The share of the loss's variance that the bets expect between cells, where no number of labels can reduce it.
BETWEEN_CELLS = 0.15


def _bands(setting: Setting) -> Ints:
    """The first policy that accepts each bin."""
    return np.searchsorted(setting.lattice, np.arange(len(setting.cells)))


def refined(setting: Setting) -> Setting:
    """The setting with each cell split at every threshold, so that each policy accepts whole cells."""
    band = _bands(setting)
    return replace(setting, cells=np.unique(band * len(band) + setting.cells, return_inverse=True)[1])


def bets(alpha: float, beta: float, level: float, n: int, m: int) -> list[float]:
    """They depend on constants and sample sizes alone. One that read the target's counts would void the proof."""
    spread = max(m / n, BETWEEN_CELLS + (1 - BETWEEN_CELLS) * m / n)
    best = math.sqrt(2 * math.log(1 / level) / (alpha * (1 - alpha) * beta * m * spread))
    *large, least = MIXTURE
    # Under a very low floor, the least bet suits a policy that accepts every row.
    return [min(best * multiple, TARGET_STAKE / (1 - alpha)) for multiple in (*large, min(least, math.sqrt(beta)))]


def _scarce(lost: Floats, won: Floats, draws: Floats, rows: Floats, alpha: float, bet: float) -> Floats:
    """A cell's log factor when it has no more labels than target rows. Rows that no label covers count as losses."""
    stake = bet * (1 - alpha)
    ratio = np.minimum(rows / np.maximum(draws, 1), SOURCE_STAKE / stake)
    uncovered = (rows - ratio * draws) * math.log1p(-stake)
    return uncovered + lost * np.log1p(-ratio * stake) + won * np.log1p(ratio * (bet * alpha))


def _plentiful(lost: Floats, won: Floats, draws: Floats, rows: Floats, alpha: float, bet: float) -> Floats:
    """A cell's log factor when it has more labels than target rows.

    Each label stands for a `part` of a target row. The parts add up to the rows, lean toward the labels that pay, and are
    charged their divergence from the even share.
    """
    on_loss, on_win = math.log1p(-bet * (1 - alpha)), math.log1p(bet * alpha)
    share, mean = rows / draws, (lost * on_loss + won * on_win) / draws
    damping = min(1, 0.9 / (on_win - on_loss))
    total = np.zeros_like(share)
    for count, payoff in ((lost, on_loss), (won, on_win), (draws - lost - won, 0.0)):
        if count.any():
            lean = damping * (payoff - mean)
            up, down = (1 - share) * lean, -share * lean
            part = share * (1 + up)
            total += count * (part * (payoff - np.log1p(up)) - (1 - part) * np.log1p(down))
    return total


def log_e_value(source: Labelled, target: Unlabelled, setting: Setting, alpha: float, stakes: list[float]) -> Floats:
    """log e(b) for each bet in `stakes`, replication and policy, against the claim that the risk is at least `alpha`."""
    # With the bins in order of their cells, each bin stands for its cell accepted as far as that bin.
    order = np.argsort(setting.cells, kind="stable")
    cells = setting.cells[order]
    first = np.searchsorted(cells, cells)
    later = np.flatnonzero(first < np.arange(len(cells)))

    def so_far(values: Floats) -> Floats:
        ordered = values[:, order]
        sums = np.cumsum(ordered, axis=1)
        ordered[:, later] = sums[:, later] - sums[:, first[later]] + ordered[:, first[later]]
        return ordered

    lost = so_far(source.losses)
    won = so_far(source.counts) - lost
    draws, rows = (setting.by_cell(block.counts)[:, cells] for block in (source, target))
    factors = np.empty((len(stakes), *lost.shape))
    for factor, where in ((_scarce, draws <= rows), (_plentiful, draws > rows)):
        chosen = lost[where], won[where], draws[where], rows[where]
        for row, bet in zip(factors, stakes, strict=True):
            row[where] = factor(*chosen, alpha, bet)
    factors[..., later] -= factors[..., later - 1]
    return setting.accepted(factors[..., np.argsort(order)])


def _floors(source: Labelled, target: Unlabelled, setting: Setting) -> dict[float, sequence.Levels]:
    return sequence.floors(setting.beta, setting.delta, source.size, target.size, len(setting.lattice))


def levels(source: Labelled, target: Unlabelled, setting: Setting) -> sequence.Levels:
    """Those of the run for the floor itself."""
    return _floors(source, target, setting)[setting.beta]


def p_values(source: Labelled, target: Unlabelled, setting: Setting, drift: float = 0.0) -> Floats:
    """The risk test of each policy by itself: one over its e-value."""
    alpha, level = setting.alpha - drift, levels(source, target, setting).risk
    logs = log_e_value(source, target, setting, alpha, bets(alpha, setting.beta, level, source.size, target.size))
    # Far from the mark a term's size does not matter, and clipping it keeps `exp` in range.
    return 1 / np.einsum("b,brp->rp", list(MIXTURE.values()), np.exp(np.clip(logs, -50, 80)))


def certified(source: Labelled, target: Unlabelled, setting: Setting, drift: float = 0.0) -> Bools:
    """The policies certified together at level δ, by replication.

    It assumes that in each accepted cell the target's mean loss is at most the source's plus `drift`.
    """
    band = _bands(setting)
    whole_cells = np.array_equal(band, band[setting.first_bins][setting.cells])
    runs = sequence.starts(_floors(source, target, setting), sequence.independent(target.size))
    return sequence.run(p_values(source, target, setting, drift), setting.accepted(target.counts), runs, whole_cells)
