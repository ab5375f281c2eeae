"""The bite: required labels against slack, and the power law that each family follows."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.fits import log_log
from floorcert.reproduction.shared.rows import Block, Shards, naming_arms, onsets


def _pairs_bootstrap(sweep: pd.DataFrame, rng: Generator, resamples: int) -> dict[str, float]:
    """Percentiles of the slope over resampled points. A resample of a single slack has no slope, and is dropped."""
    slopes = np.array([np.nan])
    if len(sweep) > 2:
        picks = rng.integers(0, len(sweep), (resamples, len(sweep)))
        x, y = (
            np.log(sweep[column].to_numpy(float))[picks[np.ptp(picks, axis=1) > 0]]
            for column in ("slack", "required_n")
        )
        x -= x.mean(axis=1, keepdims=True)
        slopes = (x * y).sum(axis=1) / (x * x).sum(axis=1)
    names = ("bootstrap_low", "bootstrap_median", "bootstrap_high")
    return dict(zip(names, np.percentile(slopes, [2.5, 50, 97.5]), strict=True))


def analyse(shards: Shards, analysis: Block, run: Run) -> dict[str, pd.DataFrame]:
    table = onsets(shards, "required_n")[["arm", "family", "slack", "required_n", "margin"]]
    (low, high), fits = analysis["band"], []
    for (arm, family), sweep in table.groupby(["arm", "family"], sort=False):
        fit = log_log(sweep["slack"], sweep["required_n"])
        fits.append(
            {
                "arm": arm,
                "family": family,
                **fit,
                **_pairs_bootstrap(sweep.dropna(), run.analysis_stream(analysis["seed"]), analysis["resamples"]),
                "margin_exponent": log_log(sweep["slack"], sweep["margin"])["slope"],
                "slope_in_band": low <= fit["slope"] <= high,
                "interval_in_band": low <= fit["slope_low"] and fit["slope_high"] <= high,
                "curvature_contains_zero": fit["curvature_low"] <= 0 <= fit["curvature_high"],
            }
        )
    several = table["arm"].nunique() > 1
    return {"table": naming_arms(table, several), "fits": naming_arms(pd.DataFrame(fits), several)}
