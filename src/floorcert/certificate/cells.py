"""From rows to counts: the thresholds, and the bins that they cut."""

import math

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert.certificate import precision
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows, Tally
from floorcert.counts import Labelled, Setting, Unlabelled

MAX_THRESHOLDS = 1_000
MAX_BINS = 200_000
# Groups that together hold no more than this share of the source are rare. No group cuts the steps below COARSEST.
RARE_SHARE, COARSEST = 0.01, 12


def threshold_count(labels: Floats) -> int:
    """The steps of the lattice, for these numbers of source labels by group.

    More steps waste less coverage past the floor, and leave fewer labels in a cell. The two costs balance near n^¾. A cell
    with no label costs far more, so the smallest group that is not rare also limits the steps.
    """
    ordered, total = np.sort(labels), labels.sum()
    smallest = ordered[np.searchsorted(np.cumsum(ordered), RARE_SHARE * total)]
    room = MAX_BINS / (4 * np.count_nonzero(labels) + 1)
    return max(int(min(total / 20, 0.3 * total**0.75, max(smallest / 15, COARSEST), MAX_THRESHOLDS, room)), 1)


def order_statistics(ordered: Floats, steps: int) -> Floats:
    """The distinct scores at `steps` + 1 evenly spaced ranks, from the highest score to the lowest."""
    return falling(ordered[np.linspace(0, len(ordered) - 1, steps + 1).round().astype(int)])


def source_cuts(source: Rows) -> Floats:
    """The highest source score is a cut, so that target rows beyond it are in a cell without labels."""
    sizes = np.array([len(group.scores) for group in source.by_group], dtype=float)
    return order_statistics(source.sorted.scores, threshold_count(sizes))


def falling(*scores: ArrayLike) -> Floats:
    """The distinct values, from the highest down."""
    return np.unique(np.hstack(scores))[::-1]


def offered(cuts: Floats) -> Floats:
    """The thresholds that stand for some falling scores."""
    thresholds = precision.lowered(cuts)
    return thresholds[thresholds > -precision.LARGEST] if cuts[0] > -precision.LARGEST else np.zeros(1)


def check_size(cuts: Floats, groups: int) -> None:
    if (bins := (2 * len(cuts) + 1) * groups) > MAX_BINS:
        raise InputError(f"the thresholds and groups make {bins:,} cells, and the limit is {MAX_BINS:,}. Use fewer.")


def binned(rows: Rows, cuts: Floats) -> Tally:
    """Totals by stratum and group. The strata are: above the first cut, at it, between it and the next, …, below the last."""
    edges = np.append(cuts, -np.inf)
    totals = np.array([[group.beyond(edges, "right"), group.beyond(edges)] for group in rows.by_group])
    cumulative = totals.transpose(2, 3, 1, 0).reshape(len(Tally._fields), -1, rows.group_count)[:, :-1]
    return Tally(*np.diff(cumulative, axis=1, prepend=0))


def labelled(totals: Tally) -> Labelled:
    """The labelled rows of `binned`, as one replication."""
    return Labelled(int(totals.labels.sum()), *(values.reshape(1, -1) for values in totals[1:]))


def unlabelled(counts: Floats) -> Unlabelled:
    return Unlabelled(int(counts.sum()), counts.reshape(1, -1))


def last_bins(thresholds: Floats, cuts: Floats, groups: int) -> Ints:
    """The last bin that each threshold accepts. Every threshold is one of the cuts."""
    return (2 * np.searchsorted(-cuts, -thresholds) + 2) * groups - 1


def setting(promise: Promise, lattice: Ints, bins: int) -> Setting:
    """A setting in which each bin is a cell, and the weights have no bound."""
    return Setting(promise.alpha, promise.beta, promise.delta, math.inf, np.arange(bins), lattice)
