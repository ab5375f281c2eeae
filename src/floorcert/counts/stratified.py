"""The stratified certificate: source labels stand in for target rows of the same cell, and no weight is estimated."""

import math
from collections.abc import Iterator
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


def _scarce(
    lost: Floats, won: Floats, draws: Floats, rows: Floats, *, alpha: float, bets: list[float]
) -> Iterator[Floats]:
    """A cell's log factor for each bet, when it has no more labels than target rows. Rows that no label covers are losses."""
    each = rows / np.maximum(draws, 1)
    for bet in bets:
        stake = bet * (1 - alpha)
        ratio = np.minimum(each, SOURCE_STAKE / stake)
        uncovered = (rows - ratio * draws) * math.log1p(-stake)
        yield uncovered + lost * np.log1p(ratio * -stake) + won * np.log1p(ratio * (bet * alpha))


def _plentiful(
    lost: Floats, won: Floats, draws: Floats, rows: Floats, *, alpha: float, bets: list[float]
) -> Iterator[Floats]:
    """A cell's log factor for each bet, when it has more labels than target rows.

    Each label stands for a `part` of a target row. The parts add up to the rows, lean toward the labels that pay, and are
    charged their divergence from the even share.
    """
    share, rejected = rows / draws, draws - lost - won
    rest, losing, winning = 1 - share, lost / draws, won / draws
    for bet in bets:
        on_loss, on_win = math.log1p(-bet * (1 - alpha)), math.log1p(bet * alpha)
        damping = min(1, 0.9 / (on_win - on_loss))
        mean, total = losing * (damping * on_loss) + winning * (damping * on_win), np.zeros_like(share)
        for count, payoff in ((lost, on_loss), (won, on_win), (rejected, 0.0))[: 2 + rejected.any()]:
            lean = damping * payoff - mean
            up = rest * lean
            against = np.log1p(up - lean)
            total += count * (share * (1 + up) * (payoff - np.log1p(up) + against) - against)
        yield total


def log_e_value(
    source: Labelled, target: Unlabelled, setting: Setting, alpha: float, stakes: list[float], skip: int = 0
) -> Floats:
    """log e(b) for each bet in `stakes`, replication and policy, against the claim that the risk is at least `alpha`.

    The first `skip` policies are left out, which spares the work on bins that every other policy accepts together.
    """
    # With the bins in order of their cells, each bin stands for its cell accepted as far as that bin.
    order, lattice = np.argsort(setting.cells, kind="stable"), setting.lattice[skip:]
    cells = setting.cells[order]
    ends = np.append(cells[1:] != cells[:-1], True)
    kept = np.flatnonzero((ends | (np.append(order[1:], 0) > lattice[0])) & (order <= lattice[-1]))
    first, last = np.searchsorted(cells, cells[kept]), np.searchsorted(cells, cells[kept], "right") - 1

    def sums(values: Floats, *until: Ints) -> list[Floats]:
        """By kept bin and replication: the total from the first bin of its cell to each of some others."""
        ordered = values.T[order]
        if ends.all():
            return [ordered[kept]] * len(until)
        running = np.cumsum(ordered, axis=0)
        return [running[bins] - running[first] + ordered[first] for bins in until]

    [lost], (accepted, draws), [rows] = (
        sums(source.losses, kept),
        sums(source.counts, kept, last),
        sums(target.counts, last),
    )
    columns, plenty = (lost, accepted - lost, draws, rows), draws > rows
    factors = np.empty((len(stakes), *lost.shape))
    for factor, mask in ((_scarce, ~plenty), (_plentiful, plenty)):
        if mask.any():
            where = slice(None) if mask.all() else np.flatnonzero(mask)
            chosen = [own.ravel()[where] for own in columns]
            for row, values in zip(factors, factor(*chosen, alpha=alpha, bets=stakes), strict=True):
                row.ravel()[where] = values
    later = np.flatnonzero(first[1:] == first[:-1]) + 1
    factors[:, later] -= factors[:, later - 1]
    back = np.argsort(order[kept])
    reached = np.searchsorted(order[kept][back], lattice, "right") - 1
    return np.cumsum(factors[:, back], axis=1)[:, reached].transpose(0, 2, 1)


def _floors(source: Labelled, target: Unlabelled, setting: Setting) -> dict[float, sequence.Levels]:
    return sequence.floors(setting.beta, setting.delta, source.size, target.size, len(setting.lattice))


def levels(source: Labelled, target: Unlabelled, setting: Setting) -> sequence.Levels:
    """Those of the run for the floor itself."""
    return _floors(source, target, setting)[setting.beta]


def p_values(source: Labelled, target: Unlabelled, setting: Setting, drift: float = 0.0, skip: int = 0) -> Floats:
    """The risk test of each policy by itself, but for the first `skip`: one over its e-value."""
    alpha, level = setting.alpha - drift, levels(source, target, setting).risk
    logs = log_e_value(source, target, setting, alpha, bets(alpha, setting.beta, level, source.size, target.size), skip)
    # Far from the mark a term's size does not matter, and clipping it keeps `exp` in range.
    return 1 / np.einsum("b,brp->rp", list(MIXTURE.values()), np.exp(np.clip(logs, -50, 80)))


def certified(source: Labelled, target: Unlabelled, setting: Setting, drift: float = 0.0) -> Bools:
    """The policies certified together at level δ, by replication.

    It assumes that in each accepted cell the target's mean loss is at most the source's plus `drift`.
    """
    band = _bands(setting)
    whole_cells = np.array_equal(band, band[setting.first_bins][setting.cells])
    runs = sequence.starts(_floors(source, target, setting), sequence.independent(target.size))
    accepted = setting.accepted(target.counts)
    skip = min(int(np.count_nonzero(accepted.max(axis=0) < runs[0].first)), accepted.shape[1] - 1)
    passed = sequence.run(p_values(source, target, setting, drift, skip), accepted[:, skip:], runs, whole_cells)
    return np.pad(passed, [(0, 0), (skip, 0)])
