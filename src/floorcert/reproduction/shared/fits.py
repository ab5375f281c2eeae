"""Power laws fitted in the logs."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from statsmodels.regression.linear_model import OLS

Z = 1.96


def log_log(x: ArrayLike, y: ArrayLike) -> dict[str, float]:
    """OLS of ln y on ln x with an HC3 interval, and the quadratic term of a second fit with its classical interval.

    Censored points are left out, and a fit is left out unless it has a degree of freedom to spare.
    """
    points = pd.DataFrame({"x": x, "y": y}).astype(float).where(lambda values: values > 0).dropna()
    log_x, log_y = np.log(points.to_numpy()).T
    fit = dict.fromkeys(["slope", "slope_low", "slope_high", "intercept", "max_log10_residual"], np.nan)
    fit |= dict.fromkeys(["curvature", "curvature_low", "curvature_high"], np.nan)
    if len(points) > 2:
        line = OLS(log_y, np.vander(log_x, 2)).fit(cov_type="HC3")
        slope, intercept = line.params
        fit |= {"slope": slope, "slope_low": slope - Z * line.bse[0], "slope_high": slope + Z * line.bse[0]}
        fit |= {"intercept": intercept, "max_log10_residual": np.abs(line.resid).max() / np.log(10)}
    if len(points) > 3:
        bend = OLS(log_y, np.vander(log_x, 3)).fit()
        curvature, margin = bend.params[0], Z * bend.bse[0]
        fit |= {"curvature": curvature, "curvature_low": curvature - margin, "curvature_high": curvature + margin}
    return {"points": len(points), **fit}
