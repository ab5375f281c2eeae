"""Holm's test of many hypotheses. Loading statsmodels for it would take longer than the rest of Table 4's analysis."""

import numpy as np

from floorcert._core.arrays import Bools, Floats


def holm(p_values: Floats, level: float) -> Bools:
    """Which hypotheses are rejected, with a chance of at most `level` that any true one is."""
    order, rejected = np.argsort(p_values), np.zeros(len(p_values), bool)
    rejected[order] = np.logical_and.accumulate(p_values[order] <= level / np.arange(len(order), 0, -1))
    return rejected
