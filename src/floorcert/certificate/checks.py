"""Signs that the rows are not what the user takes them for. Each can add a refusal or a hint, and never a certificate."""

import math

import numpy as np
from scipy.special import kolmogorov, rel_entr

from floorcert._core.arrays import Floats
from floorcert.certificate.cells import MAX_BINS, falling
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows, Sorted
from floorcert.counts import labelled

# The chance of a false alarm from each check, about.
LEVEL = 0.001
WRONG_WAY_Z = 3.1
# The target's scores are looked at in about this many places, however many there are.
PROBES = 5_000
# How often the bands are searched again for crowds, inside those found before and beside them.
CROWD_ROUNDS = 4
PIECES = 64


def labels_look_random(target: Sorted, lowest: float, unit_size: float = 1.0) -> bool:
    """Whether the labelled rows score like the others, by Kolmogorov and Smirnov's test.

    It looks only at scores from `lowest` up, and from the lowest labelled one. Rows that come in units count for less.
    """
    lowest = max(lowest, target.labelled[0])
    scores, marked = (values[np.searchsorted(values, lowest) :] for values in (target.scores, target.labelled))
    rows, labels = len(scores), len(marked)
    if not 0 < labels < rows:
        return True
    points = scores[:: max(rows // PROBES, 1)]
    gaps = np.searchsorted(marked, points, "right") / labels - np.searchsorted(scores, points, "right") / rows
    return kolmogorov(np.abs(gaps).max() * math.sqrt(labels / unit_size * rows / (rows - labels))) > LEVEL


def labels_break(promise: Promise, target: Sorted, thresholds: Floats) -> bool:
    """Whether a random sample of target labels shows that the risk at one of the thresholds is above α."""
    _, labels, losses, squares = target.beyond(thresholds)
    above = labelled.p_values(labels, labels - losses, losses > squares, 1 - promise.alpha) <= promise.delta / 2
    return bool(above.any()) and labels_look_random(target, thresholds.min())


def _crowd_ends(source: Floats, target: Floats, cuts: Floats, stride: int, surprise: float) -> Floats:
    """The ends of the most crowded stretch of each band, if it has one. Scores and cuts rise.

    If a band's source and target rows scored alike, a stretch would hold as few of the source's with a chance of
    about exp(−divergence), as in the likelihood-ratio test of a two-by-two table.
    """
    probes = target[::stride]
    band = np.searchsorted(cuts, probes)
    edges = np.concatenate([[-np.inf], cuts, [np.inf]])
    inside = probes < edges[band + 1]
    probes, band = probes[inside], band[inside]
    draws, rows = (np.searchsorted(x, edges[1:]) - np.searchsorted(x, edges[:-1], "right") for x in (source, target))
    places = [(np.searchsorted(x, probes), np.searchsorted(x, probes, "right")) for x in (source, target)]
    longest = np.bincount(band, minlength=1).max()
    steps = np.unique(np.geomspace(1, longest + 1, 1 + 3 * int(longest).bit_length()).astype(int)) - 1
    lows = [np.flatnonzero(band[: len(band) - step] == band[step:]) for step in steps]
    low, high = np.concatenate(lows), np.concatenate([own + step for own, step in zip(lows, steps, strict=True)])
    ours, theirs = (right[high] - left[low] for left, right in places)
    draws, rows = draws[band[low]], rows[band[low]]
    share = (ours + theirs) / (draws + rows)
    few = np.flatnonzero(ours < draws * share - 2)
    divergence = np.add(
        *(
            rel_entr(inside[few], total[few] * share[few])
            + rel_entr((total - inside)[few], total[few] * (1 - share[few]))
            for inside, total in ((ours, draws), (theirs, rows))
        )
    )
    crowded = few[np.argsort(-divergence, kind="stable")[: np.count_nonzero(divergence > surprise)]]
    worst = crowded[np.unique(band[low[crowded]], return_index=True)[1]]
    return probes[np.append(low[worst], high[worst])]


def _pieces(source: Floats, cuts: Floats, crowds: Floats) -> Floats:
    """Cuts that part the source rows of each band that holds a crowd, singly or into at most PIECES lots. All rise."""
    edges, pieces = np.concatenate([[-np.inf], cuts, [np.inf]]), [np.empty(0)]
    for band in np.unique(np.searchsorted(cuts, crowds)):
        own = source[np.searchsorted(source, edges[band], "right") : np.searchsorted(source, edges[band + 1])]
        pieces.append((own[1:] / 2 + own[:-1] / 2)[:: len(own) // PIECES + 1])
    return np.concatenate(pieces)


def around_crowds(source: Rows, target: Rows, cuts: Floats) -> Floats:
    """The falling cuts, with more in each band where target rows crowd onto implausibly few source rows."""
    stride, surprise = max(len(target) // PROBES, 1), math.log((len(source) + 1) / LEVEL)
    crowds, pieces = [cuts], [cuts]
    for ours, theirs in zip(source.by_group, target.by_group, strict=True):
        own = cuts[::-1]
        for _ in range(CROWD_ROUNDS):
            if not len(ends := _crowd_ends(ours.scores, theirs.scores, own, stride, surprise)):
                break
            own = np.union1d(own, ends)
        crowds.append(np.setdiff1d(own, cuts, assume_unique=True))
        pieces.append(_pieces(ours.scores, cuts[::-1], crowds[-1]))
    finer = falling(*pieces)
    return falling(*crowds, finer[:: len(finer) * source.group_count // MAX_BINS + 1])


def wrong_way(rows: Sorted) -> tuple[float, float] | None:
    """The mean losses of the half that is accepted first and of the other, if the first is clearly the worse."""
    if not len(rows.labelled):
        return None
    middle = rows.labelled[len(rows.labelled) // 2]
    _, labels, losses, _ = rows.beyond(np.array([middle, -np.inf]), "right" if middle == rows.labelled[0] else "left")
    upper, lower, mean = labels[0], labels[1] - labels[0], losses[1] / labels[1]
    if not upper or not lower:
        return None
    first, last = losses[0] / upper, (losses[1] - losses[0]) / lower
    return (
        (first, last) if first - last > WRONG_WAY_Z * math.sqrt(mean * (1 - mean) * (1 / upper + 1 / lower)) else None
    )
