"""Thresholds that accept the same rows whether their scores are kept as text, DECIMAL, float32 or float64."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from floorcert._core.arrays import Bools, Floats

# Infinite scores are taken as the largest finite ones. No threshold is put at −LARGEST, so those rows are never accepted.
LARGEST = float(np.finfo(float).max)
_DIGITS = np.arange(1, 18)[:, None]


def _rounded(values: Floats, digits: Any, less: int = 0) -> Floats:
    """To significant digits, and then `less` units of the last digit lower."""
    with np.errstate(all="ignore"):
        places = digits - 1 - np.floor(np.log10(np.abs(values), out=np.zeros_like(values), where=values != 0))
        up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
        return (np.round(values * up / down) - less) * down / up


def _single(values: Floats) -> NDArray[np.float32]:
    with np.errstate(over="ignore"):
        return values.astype(np.float32)


def as_written(values: NDArray[np.float32]) -> Floats:
    """Float32 numbers as their text would be read: 0.7, and not 0.699999988."""
    wide = values.astype(float)
    for start in range(0, len(wide), 1 << 16):  # blocks that fit in the processor's cache
        waiting = np.arange(start, min(start + (1 << 16), len(wide)))
        for digits in range(6, 10):
            if not len(waiting):
                break
            short = _rounded(wide[waiting], digits)
            same = _single(short) == values[waiting]
            wide[waiting[same]], waiting = short[same], waiting[~same]
    return wide


def _least(scores: Floats) -> Floats:
    """The least that each score can become in another precision."""
    single = _single(scores)
    return np.where(np.isfinite(single), np.minimum(scores, np.minimum(single, as_written(single))), scores)


def _shortest(low: Floats, high: Floats) -> Floats:
    """The number of fewest digits in (low, high], and the highest of those."""
    nearest = _rounded(high, _DIGITS)
    options = np.vstack([np.where(nearest <= high, nearest, _rounded(high, _DIGITS, less=1)), high])
    return options[((options > low) & (options <= high)).argmax(axis=0), np.arange(len(high))] + 0.0


def _safe_gap(rejected: Floats, accepted: Floats) -> tuple[Floats, Floats]:
    single = _single(rejected)
    with np.errstate(over="ignore"):
        low = single.astype(float) / 2 + np.nextafter(single, np.inf).astype(float) / 2
    return np.maximum(low, rejected), _least(accepted)


def separable(rejected: Floats, accepted: Floats) -> Bools:
    """Whether float32 can tell each pair of scores apart."""
    return np.less(*_safe_gap(rejected, accepted))


def between(rejected: Floats, accepted: Floats) -> Floats:
    """The shortest threshold that parts each pair of neighbouring scores: in every precision if it can, and else in float64."""
    low, high = _safe_gap(rejected, accepted)
    return _shortest(np.where(low < high, low, rejected), np.where(low < high, high, accepted))


def lowered(thresholds: Floats) -> Floats:
    """Falling thresholds, each lowered just enough to accept a score equal to it in every precision.

    It moves by no more than about the resolution of float32, and stays where it is if that would reach the next one.
    """
    high = _least(thresholds)
    room = np.abs(high) * 2.0**-22 * (high < thresholds)
    moved = thresholds.copy()
    moved[room > 0] = _shortest((high - room)[room > 0], high[room > 0])
    return np.where(moved > np.append(thresholds[1:], -np.inf), moved, thresholds)
