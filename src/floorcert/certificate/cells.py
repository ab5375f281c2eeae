"""From rows to counts: the thresholds, and the bins that they cut."""

import math

import numpy as np

from floorcert.arrays import Floats, Ints
from floorcert.certificate.promise import Promise
from floorcert.certificate.rows import Rows, Tally
from floorcert.counts import Labelled, Setting, Unlabelled
from floorcert.errors import InputError

MAX_THRESHOLDS = 1_000
MAX_BINS = 200_000


def threshold_count(labels: int, groups: int = 1) -> int:
    """More thresholds waste less coverage past the floor, and leave fewer labels in a cell. The costs balance near n^¾."""
    return max(int(min(labels / 20, 0.3 * labels**0.75, MAX_THRESHOLDS) / math.sqrt(groups)), 1)


def order_statistics(ordered: Floats, steps: int) -> Floats:
    """The distinct scores at `steps` + 1 evenly spaced ranks, from the highest score to the lowest."""
    return np.unique(ordered[np.linspace(0, len(ordered) - 1, steps + 1).round().astype(int)])[::-1]


def source_cuts(source: Rows) -> Floats:
    """The highest source score is a cut, so that target rows beyond it are in a cell without labels."""
    groups = sum(len(group.scores) > 0 for group in source.by_group)
    return order_statistics(source.sorted.scores, threshold_count(len(source), groups))


def falling(*scores: Floats) -> Floats:
    return np.unique(np.concatenate(scores))[::-1]


def binned(rows: Rows, cuts: Floats) -> Tally:
    """Totals by stratum and group. The strata are: above the first cut, at it, between it and the next, …, below the last."""
    if (bins := (2 * len(cuts) + 1) * rows.group_count) > MAX_BINS:
        raise InputError(f"the thresholds and groups make {bins:,} cells, and the limit is {MAX_BINS:,}. Use fewer.")
    edges = np.append(cuts, -np.inf)
    totals = np.array([[group.beyond(edges, "right"), group.beyond(edges)] for group in rows.by_group])
    cumulative = totals.transpose(2, 3, 1, 0).reshape(len(Tally._fields), -1, rows.group_count)[:, :-1]
    return Tally(*np.diff(cumulative, axis=1, prepend=0))


def blocks(rows: Rows, cuts: Floats) -> tuple[Labelled, Unlabelled]:
    """The labelled rows and all rows, as one replication over the bins of `binned`."""
    counts, *labelled = (totals.reshape(1, -1) for totals in binned(rows, cuts))
    return Labelled(rows.labels, *labelled), Unlabelled(len(rows), counts)


def last_bins(thresholds: Floats, cuts: Floats, groups: int) -> Ints:
    """The last bin that each threshold accepts. Every threshold is one of the cuts."""
    return (2 * np.searchsorted(-cuts, -thresholds) + 2) * groups - 1


def setting(promise: Promise, lattice: Ints, bins: int) -> Setting:
    """A setting in which each bin is a cell, and the weights have no bound."""
    return Setting(promise.alpha, promise.beta, promise.delta, math.inf, np.arange(bins), lattice)
