"""Where oracle-A's certification frequency crosses ½ along the lines of the audit grid."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.optimize import minimize
from scipy.special import expit

from floorcert._core.arrays import Floats, Ints


class Line(NamedTuple):
    level: int
    varied: str
    fixed: int
    log_sizes: Floats
    outputs: Ints
    replications: Ints


def lines(grid: pd.DataFrame) -> Iterator[Line]:
    """The lines with frequencies on both sides of ½."""
    for level, cells in grid.groupby("level"):
        for varied, other in (("n", "m"), ("m", "n")):
            for fixed, line in cells.groupby(other):
                outputs, replications = line["oracle_a_outputs"].to_numpy(), line["replications"].to_numpy()
                if (2 * outputs < replications).any() and (2 * outputs > replications).any():
                    yield Line(level, varied, fixed, np.log(line[varied].to_numpy()), outputs, replications)  # type: ignore[arg-type]


def log_crossing(line: Line) -> float:
    """The midpoint of an increasing logistic, by the paper's optimiser. Where a line jumps from 0 to 1 the likelihood has
    no maximum, so the optimiser's settings are part of the definition."""

    def deviance(theta: Floats) -> float:
        chance = np.clip(expit(abs(theta[0]) * (line.log_sizes - theta[1])), 1e-9, 1 - 1e-9)
        return -(line.outputs * np.log(chance) + (line.replications - line.outputs) * np.log(1 - chance)).sum()

    start = [2, line.log_sizes[np.abs(line.outputs / line.replications - 0.5).argmin()]]
    return minimize(deviance, start, method="Nelder-Mead", options={"xatol": 1e-4, "fatol": 1e-6, "maxiter": 600}).x[1]


def resampled_crossings(line: Line, rng: Generator, resamples: int) -> Floats:
    """The midpoints of binomial resamples of a line, all at once by Newton's method. A faint ridge keeps jumps finite."""
    outputs = rng.binomial(line.replications, line.outputs / line.replications, (resamples, len(line.outputs)))
    centre, ridge = line.log_sizes.mean(), 1e-6
    design, theta = np.vander(line.log_sizes - centre, 2), np.zeros((resamples, 2))
    for _ in range(30):
        chance = expit(theta @ design.T)
        gradient = (outputs - line.replications * chance) @ design - ridge * theta
        information = (design.T * (line.replications * chance * (1 - chance))[:, None]) @ design + ridge * np.eye(2)
        theta += np.linalg.solve(information, gradient[..., None])[..., 0]
    return centre - theta[:, 1] / theta[:, 0]
