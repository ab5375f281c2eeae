"""A starting point for a method of your own. Try it with: floorcert compare my_arm.py --preset small

It estimates the shift, and keeps a margin on each estimate. The margin is a guess, with no proof behind it.
"""

import numpy as np

from floorcert.counts import widest

NAME = "My arm"  # for tables and figures


def decide(counts, setting):
    """For each replication, the index of the threshold to certify, or -1 to refuse.

    Scores are grouped in bins, from the most confident to the least. Every array has a row for each replication.

    counts.source   the labelled rows: .size in all, and by bin their .counts and .losses
    counts.target   the unlabelled rows: .size and .counts
    setting         .alpha (the most risk), .beta (the least coverage), .delta (the chance of error allowed),
                    .bound (the largest weight), .cells (each bin's cell), .lattice (each threshold's last bin)
    """
    source, target = counts.source, counts.target

    # A weight is how much more common a cell is in the target than in the source. by_cell sums the bins of each cell.
    p, q = setting.by_cell(source.counts) / source.size, setting.by_cell(target.counts) / target.size
    weights = np.minimum(q / np.maximum(p, 1e-12), setting.bound)[:, setting.cells]

    # accepted sums the bins that each threshold accepts. Its risk is at most alpha where the excess is at most 0.
    excess = setting.accepted(weights * (source.losses - setting.alpha * source.counts)) / source.size
    coverage = setting.accepted(target.counts) / target.size

    margin = np.sqrt(np.log(1 / setting.delta) * (1 / source.size + 1 / target.size) / 2)
    safe, wide = excess + setting.bound * margin / 2 <= 0, coverage - margin >= setting.beta
    return widest(safe & wide)  # the last True of each row, or -1
