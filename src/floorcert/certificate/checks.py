"""Signs that the rows are not what the user takes them for. Each can add a refusal or a hint, and never a certificate."""

import math

import numpy as np
from scipy.special import kolmogorov

from floorcert._core.arrays import Floats
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Sorted
from floorcert.counts import labelled

# The chance of a false alarm from each check, about.
LEVEL = 0.001
WRONG_WAY_Z = 3.1
# The target's scores are looked at in about this many places, however many there are.
PROBES = 5_000


def labels_look_random(target: Sorted, lowest: float) -> bool:
    """Whether the labelled rows score like the others, from `lowest` up, by Kolmogorov and Smirnov's test."""
    scores, marked = (values[np.searchsorted(values, lowest) :] for values in (target.scores, target.labelled))
    rows, labels = len(scores), len(marked)
    if not 0 < labels < rows:
        return True
    points = scores[:: max(rows // PROBES, 1)]
    gaps = np.searchsorted(marked, points, "right") / labels - np.searchsorted(scores, points, "right") / rows
    return kolmogorov(np.abs(gaps).max() * math.sqrt(labels * rows / (rows - labels))) > LEVEL


def labels_break(promise: Promise, target: Sorted, thresholds: Floats) -> bool:
    """Whether a random sample of target labels shows that the risk at one of the thresholds is above α."""
    _, labels, losses, squares = target.beyond(thresholds)
    above = labelled.safe(labels, labels - losses, losses > squares, 1 - promise.alpha, promise.delta / 2)
    return bool(above.any()) and labels_look_random(target, thresholds.min())


def strays(source: Sorted, target: Sorted, cuts: Floats, draws: Floats, rows: Floats) -> Floats:
    """By stratum, the target rows that crowd between two neighbouring source scores: the source has no rows like them.

    If a stratum's `draws` and `rows` scored alike, a gap would hold c rows with a chance below (1 − c/(draws + rows))^draws.
    """
    posts = np.concatenate(
        [[-np.inf], np.insert(source.scores, np.searchsorted(source.scores, cuts[::-1]), cuts[::-1]), [np.inf]]
    )
    gaps = np.unique(np.searchsorted(posts, target.scores[:: max(len(target.scores) // PROBES, 1)]))
    low, high = posts[gaps - 1], posts[gaps]
    inside = np.searchsorted(target.scores, high) - np.searchsorted(target.scores, low, "right")
    stratum = 2 * np.searchsorted(-cuts, -low)
    chance = (1 - inside / np.maximum(draws + rows, 1)[stratum]) ** draws[stratum]
    return np.bincount(stratum, inside * (chance * len(posts) < LEVEL), len(rows)).astype(float)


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
