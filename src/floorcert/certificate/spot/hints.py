"""Learning what hints are worth, and spending labels accordingly. Nothing here bears on the guarantee."""

import math
from itertools import product

import numpy as np
from scipy.special import rel_entr, xlog1py, xlogy

from floorcert._core.arrays import Floats
from floorcert.certificate.spot.stages import Stage, limits

# The models: the risk in units of α; the share of the losses that follow the hint; and the power of it that they follow.
RISKS = {0.15: 0.05, 0.35: 0.15, 0.55: 0.3, 0.75: 0.3, 1.0: 0.1, 1.5: 0.07, 3.0: 0.03}
TRUSTS = {0.0: 0.2, 0.3: 0.1, 0.6: 0.15, 0.85: 0.4, 0.97: 0.15}
POWERS = {1.0: 0.7, 2.5: 0.3}
_RISK, _TRUST, _POWER = np.array(list(product(RISKS, TRUSTS, POWERS))).T[:, :, None]
_LOG_PRIOR = np.log(list(product(RISKS.values(), TRUSTS.values(), POWERS.values()))).sum(axis=1)
_STAKES = np.linspace(0.02, 0.96, 48)[:, None]
# The shares of the draws that may get a label. A higher one may give up THRIFT of what a label is worth with no hints.
RATES, THRIFT = (0.04, 0.1, 0.25, 0.5, 1.0), 0.05
SOURCE_BAND = 100


def from_source(scores: Floats, source_scores: Floats, source_losses: Floats) -> Floats:
    """The source's mean loss near each score, from bands of equal size."""
    bands = int(np.clip(len(source_scores) // SOURCE_BAND, 1, 50))
    edges = np.unique(np.quantile(source_scores, np.arange(1, bands + 1) / bands, method="lower"))[:-1]
    band = np.searchsorted(edges, source_scores)
    return (np.bincount(band, source_losses) / np.bincount(band))[np.searchsorted(edges, scores)]


def loss_rates(alpha: float, hints: Floats, shares: Floats, labels: Floats, losses: Floats) -> Floats:
    """The posterior mean loss of each level of hint, given the level's share of the rows, its labels and their total loss."""
    raised = np.maximum(hints - hints[shares > 0].min(), 0) ** _POWER + 1e-12
    models = (alpha * _RISK * (1 - _TRUST + _TRUST * raised / (raised @ shares)[:, None])).clip(max=0.95)
    fits = _LOG_PRIOR + (xlogy(losses, models) + xlog1py(labels - losses, -models)).sum(axis=1)
    weights = np.exp(fits - fits.max())
    return weights @ models / weights.sum()


def _plan(alpha: float, shares: Floats, rates: Floats, allowance: Floats, rate: float) -> tuple[float, Stage]:
    """The growth of the log wealth for each label when about `rate` of the draws get one, and the stage that gives it."""
    need = allowance * (1 - allowance) / (allowance - rates)
    chance = (rate * need / (shares @ need)).clip(rate / 3, 1)
    most, rate = limits(chance, allowance)[1], float(shares @ chance)
    charges = (allowance, allowance - allowance / chance, allowance + (1 - allowance) / chance)
    odds = (1 - chance, chance * (1 - rates), chance * rates)
    gains = [p * np.log1p(_STAKES * (alpha - x) / (most - alpha)) for p, x in zip(odds, charges, strict=True)]
    growth = np.sum(gains, axis=0) @ shares
    boldness = math.log1p(-_STAKES[growth.argmax(), 0]) / math.log(shares @ rates / alpha)
    variance = float(shares @ (allowance * (1 - allowance) / chance + (allowance - alpha) ** 2))
    return growth.max() / rate, Stage(0, tuple(chance.tolist()), tuple(allowance.tolist()), rate, variance, boldness)


def stage(alpha: float, shares: Floats, rates: Floats, least_rate: float) -> Stage:
    """The plan that wins fastest if the levels have these loss rates. Its `end` is left to the caller.

    The allowances are the loss rates that average α and are hardest to tell from those. A level gets labels in proportion to
    how hard that is there. Passing rows over uses up the pool, so it passes over no more than pays.
    """
    risk = float(np.clip(shares @ rates, 0.3 * alpha, 0.75 * alpha))
    rates = (rates * risk / (shares @ rates)).clip(max=0.9)
    angles = np.arcsin(np.sqrt(rates))
    mean = shares @ np.exp(2j * angles)
    turn = (math.acos(np.clip((1 - 2 * alpha) / abs(mean), -1, 1)) - np.angle(mean)) / 2
    allowance = np.sin((angles + max(turn, 1e-9)).clip(max=1.45)) ** 2
    plans = [_plan(alpha, shares, rates, allowance, rate) for rate in sorted({max(own, least_rate) for own in RATES})]
    enough = plans[0][0] - THRIFT * (rel_entr(risk, alpha) + rel_entr(1 - risk, 1 - alpha))
    return [plan for growth, plan in plans if growth >= enough][-1]
