"""Estimated weights, and the radius that pays for their error (Remark 14)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from floorcert._core.arrays import Floats
from floorcert.arms._bounds import bernstein_radius, risk_moments, share_radius
from floorcert.counts import Counts, Setting


def _capped_ratio(top: Floats, bottom: Floats, cap: float) -> Floats:
    ratio = np.divide(top, bottom, out=np.full(np.broadcast(top, bottom).shape, float(cap)), where=bottom > 0)
    return np.minimum(ratio, cap)


def histogram_ratio(source_share: Floats, target_share: Floats, bound: float) -> Floats:
    """ŵ for each cell: the ratio of shares clipped to the bound, and the bound itself where the source has no draw."""
    return _capped_ratio(target_share, source_share, bound)


def weight_error(
    source_share: Floats, source_band: Floats, target_band: Floats, weights: Floats, bound: float
) -> Floats:
    """The most by which each cell's ŵ can be wrong while both of its shares are within their bands."""
    return _capped_ratio(target_band + weights * source_band, source_share - source_band, bound)


@dataclass(frozen=True)
class SplitEstimate:
    """What every split arm derives from the two weight blocks and the risk block. The weights take half of δ."""

    counts: Counts
    setting: Setting

    @cached_property
    def shares(self) -> tuple[Floats, Floats]:
        source, target = self.counts.source_weight, self.counts.target_weight
        return source.counts / source.size, target.counts / target.size

    @cached_property
    def cell_weights(self) -> Floats:
        return histogram_ratio(*self.shares, self.setting.bound)

    @cached_property
    def weights(self) -> Floats:
        """ŵ for each bin."""
        return self.cell_weights[:, self.setting.cells]

    @cached_property
    def cell_radius(self) -> Floats:
        """Each cell's term of equation (8)."""
        (p, q), bound = self.shares, self.setting.bound
        level = cell_level(self.setting)
        p_band = share_radius(p, self.counts.source_weight.size, level)
        q_band = share_radius(q, self.counts.target_weight.size, level)
        return (p + p_band) * weight_error(p, p_band, q_band, self.cell_weights, bound)

    @cached_property
    def nuisance_radius(self) -> Floats:
        """ρ for each policy."""
        return self.setting.met(self.cell_radius)

    @cached_property
    def moments(self) -> tuple[Floats, Floats]:
        return risk_moments(self.counts.risk, self.setting, self.weights)

    def risk_bound(self, level: float) -> Floats:
        """The upper bound on E[ŵ·S·(L − α)] for each policy, before the nuisance radius."""
        mean, variance = self.moments
        return mean + bernstein_radius(variance, self.counts.risk.size, level, self.setting.bound)


def cell_level(setting: Setting) -> float:
    """The error allowed to each of the 4K one-sided bands on cell masses."""
    return setting.delta / 2 / (4 * len(setting.first_bins))


# The split arms of one batch share their estimate.
split_estimate: Callable[..., SplitEstimate] = lru_cache(maxsize=1)(SplitEstimate)
