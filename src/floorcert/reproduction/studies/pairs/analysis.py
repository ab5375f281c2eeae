"""Localized geometry: how required labels rank against the localized functional and against the global ESS."""

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.stats import kendalltau, pearsonr, rankdata

from floorcert._core.arrays import Floats, Ints
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block, Shards, onsets

FUNCTIONALS = ("localized", "ess")


def _resampled_ranks(values: Floats, repeats: Ints) -> Floats:
    """The centred mid-rank of each value in each resample, given how often the resample holds each. It needs one sort."""
    order = np.argsort(values)
    below = np.pad(np.cumsum(repeats[:, order], axis=1), ((0, 0), (1, 0)))
    first, last = (rankdata(values, method).astype(int) for method in ("min", "max"))
    return (below[:, first - 1] + below[:, last] - len(values)) / 2


def spearman(x: Floats, y: Floats, repeats: Ints) -> Floats:
    """Spearman's correlation in each resample; NaN where one side is constant."""
    a, b = _resampled_ranks(x, repeats), _resampled_ranks(y, repeats)
    ab, aa, bb = (np.einsum("ij,ij,ij->i", repeats, u, v) for u, v in ((a, b), (a, a), (b, b)))
    return np.divide(ab, np.sqrt(aa * bb), out=np.full(len(ab), np.nan), where=aa * bb > 0)


def _within_pair(worlds: pd.DataFrame) -> float:
    low, high = (
        worlds.loc[worlds["member"] == member, ["localized", "required_n"]].to_numpy(float) for member in ("LO", "HI")
    )
    ratios = pd.DataFrame(high / low).dropna()
    return pearsonr(ratios[0], ratios[1]).statistic if ratios.nunique().min() > 1 else np.nan


def _correlations(worlds: pd.DataFrame, rng: Generator, resamples: int) -> dict[str, object]:
    """Censored worlds tie at the top. One resample serves both functionals."""
    required, count = np.asarray(worlds["required_n"].astype(float).fillna(np.inf), np.float64), len(worlds)
    picks = [np.arange(count), *rng.integers(0, count, (resamples, count))]
    repeats = np.array([np.bincount(pick, minlength=count) for pick in picks])
    row: dict = {"worlds": count, "censored": np.isinf(required).sum()}
    for name in FUNCTIONALS:
        rho = spearman(worlds[name].to_numpy(), required, repeats)
        low, high = pd.Series(rho[1:]).quantile([0.025, 0.975])
        row |= {name: rho[0], f"{name}_low": low, f"{name}_high": high}
        row[f"{name}_kendall"] = kendalltau(worlds[name], required).statistic
    return row | {"within_pair": _within_pair(worlds), "localized_above_ess": row["localized"] > row["ess"]}


def analyse(shards: Shards, analysis: Block, run: Run) -> dict[str, pd.DataFrame]:
    table = onsets(shards, "required_n")
    table = table.iloc[np.lexsort((pd.factorize(table["arm"])[0], table["family"]))]
    table = table[["family", "arm", "ratio", "draw", "member", *FUNCTIONALS, "required_n"]]
    correlations = [
        {
            "family": family,
            "arm": arm,
            **_correlations(own, run.analysis_stream(analysis["seed"]), analysis["resamples"]),
        }
        for (family, arm), own in table.groupby(["family", "arm"], sort=False)
    ]
    return {"table": table, "correlations": pd.DataFrame(correlations)}
