import numpy as np
import pytest
from scipy.stats import kendalltau, spearmanr

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.pairs import analysis as pairs

COLUMNS = "family ratio draw member localized ess arm onset"


def test_the_correlations_and_their_intervals_are_scipys(shards):
    rng = np.random.default_rng(1)
    localized, ess = rng.uniform(1, 3, (2, 24))
    sizes = np.where(localized > 2.8, np.inf, np.round(10 * localized + rng.uniform(0, 9, 24)))
    rows = [
        (family, 1.5, i // 2, ("LO", "HI")[i % 2], localized[i], ess[i], arm, None if np.isinf(sizes[i]) else sizes[i])
        for family in (2, 1)
        for i in range(24)
        for arm in ("oracle_a", "bprime")
    ]
    found = pairs.analyse(shards(COLUMNS, *rows), {"seed": 4, "resamples": 30}, Run("replay", 0, registered=True))
    assert found["table"]["localized"].tolist() == [*localized] * 4
    assert found["correlations"]["arm"].tolist() == ["oracle_a", "bprime"] * 2

    picks, whole = np.random.default_rng(4).integers(0, 24, (30, 24)), np.isfinite(sizes.reshape(-1, 2)).all(axis=1)
    ratios = [values[1::2][whole] / values[::2][whole] for values in (localized, sizes)]
    expected = {"family": 1, "arm": "oracle_a", "worlds": 24, "censored": (localized > 2.8).sum()}
    expected |= {"within_pair": np.corrcoef(ratios)[0, 1], "localized_above_ess": True}
    for name, values in (("localized", localized), ("ess", ess)):
        low, high = np.percentile([spearmanr(values[pick], sizes[pick]).statistic for pick in picks], [2.5, 97.5])
        expected |= {name: spearmanr(values, sizes).statistic, f"{name}_low": low, f"{name}_high": high}
        expected[f"{name}_kendall"] = kendalltau(values, sizes).statistic
    assert expected["censored"] > 0
    assert found["correlations"].iloc[0].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize(("sizes", "within"), [((5, 5, 5, 5), np.nan), ((5, 5, 5, 6), -1), ((5, 6, 6, 6), 1)])
def test_too_little_spread_gives_no_correlation(shards, sizes, within):
    rows = [(1, 2, i // 2, ("LO", "HI")[i % 2], i + 1, i + 1, "a", size) for i, size in enumerate(sizes)]
    [row] = pairs.analyse(shards(COLUMNS, *rows), {"seed": 4, "resamples": 3}, Run("pooled", 0))[
        "correlations"
    ].itertuples()
    assert (row.within_pair, np.isnan(row.ess)) == (pytest.approx(within, nan_ok=True), np.isnan(within))
    assert not row.localized_above_ess


def test_resampled_spearman_is_scipys_with_ties_and_censoring():
    rng = np.random.default_rng(0)
    x = rng.integers(0, 12, 40).astype(float)
    y = np.where(x + rng.integers(0, 9, 40) > 14, np.inf, x + rng.integers(0, 9, 40))
    picks = rng.integers(0, 40, (20, 40))
    found = pairs.spearman(x, y, np.array([np.bincount(pick, minlength=40) for pick in picks]))
    assert found == pytest.approx([spearmanr(x[pick], y[pick]).statistic for pick in picks])
