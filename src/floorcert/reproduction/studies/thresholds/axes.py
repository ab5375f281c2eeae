"""The exponent of the smallest certifiable slack along each sample axis."""

from itertools import product

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from floorcert._core.arrays import Floats
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.reproduction.studies.thresholds.analysis import arms_of


def _fit(log_size: Floats, log_slack: Floats, exponents: list[float]) -> tuple[Floats, Floats]:
    """Least squares of ln(A·x^e + c), with c at most the least slack: (ln A, e, c over that slack), and the residuals."""
    least = np.exp(log_slack.min())

    def residuals(theta: Floats) -> Floats:
        return np.log(np.exp(theta[0] + theta[1] * log_size) + theta[2] * least) - log_slack

    def jacobian(theta: Floats) -> Floats:
        power = np.exp(theta[0] + theta[1] * log_size)
        return np.array([power, power * log_size, np.full_like(power, least)]).T / (power + theta[2] * least)[:, None]

    start = [log_slack[0], min(max(-0.5, exponents[0]), exponents[1]), 0.5]
    fit = least_squares(residuals, start, jacobian, ([-np.inf, exponents[0], 0], [np.inf, exponents[1], 1]), "dogbox")
    return fit.x, -fit.fun


def exponents(table: pd.DataFrame, streams: Block, analysis: Block, run: Run) -> pd.DataFrame:
    """A row for each axis and arm, with a residual-bootstrap interval. A part of the table goes by the tag of its stream."""
    rows, limits, (band_low, band_high) = [], analysis["exponent_range"], analysis["band"]
    for axis, arm in product("nm", arms_of(table)):
        points = table.loc[table["part"] == streams[f"{axis}_axis"], [axis, arm]].dropna()
        exponent = low = high = np.nan
        if len(points) > 3:
            log_size, log_slack = np.log(points[axis].to_numpy() / points[axis].min()), np.log(points[arm].to_numpy())
            (_, exponent, _), residuals = _fit(log_size, log_slack, limits)
            noise = run.stream(("axis", axis, arm)).choice(residuals, (analysis["resamples"], len(points)))
            refits = [_fit(log_size, log_slack - residuals + row, limits)[0][1] for row in noise]
            low, high = np.percentile(refits, [2.5, 97.5])
        rows.append((axis, arm, len(points), exponent, low, high, band_low <= low and high <= band_high))
    return pd.DataFrame(rows, columns=["axis", "arm", "points", "exponent", "low", "high", "interval_in_band"])
