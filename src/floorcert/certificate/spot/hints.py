"""Learning what hints are worth, and spending labels accordingly. Nothing here bears on the guarantee."""

import math
from itertools import product

import numpy as np
from scipy.special import xlog1py, xlogy

from floorcert._core.arrays import Floats
from floorcert.certificate.spot.stages import Stage, limits

# The models: the risk in units of α; the share of the losses that follow the hint; and the power of it that they follow.
RISKS = {0.15: 0.05, 0.35: 0.15, 0.55: 0.3, 0.75: 0.3, 1.0: 0.1, 1.5: 0.07, 3.0: 0.03}
TRUSTS = {0.0: 0.2, 0.3: 0.1, 0.6: 0.15, 0.85: 0.4, 0.97: 0.15}
POWERS = {1.0: 0.7, 2.5: 0.3}
_RISK, _TRUST, _POWER = np.array(list(product(RISKS, TRUSTS, POWERS))).T[:, :, None]
_LOG_PRIOR = np.log(list(product(RISKS.values(), TRUSTS.values(), POWERS.values()))).sum(axis=1)
_STAKES = np.linspace(0.02, 0.96, 48)[:, None]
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


def stage(alpha: float, shares: Floats, rates: Floats, rate: float, end: int) -> Stage:
    """The plan that wins fastest if the levels have these loss rates, when about `rate` of the draws get a label.

    The allowances are the loss rates that average α and are hardest to tell from those. A level gets labels in proportion
    to how hard that is there.
    """
    risk = float(np.clip(shares @ rates, 0.3 * alpha, 0.75 * alpha))
    rates = (rates * risk / (shares @ rates)).clip(max=0.9)
    angles = np.arcsin(np.sqrt(rates))
    mean = shares @ np.exp(2j * angles)
    turn = (math.acos(np.clip((1 - 2 * alpha) / abs(mean), -1, 1)) - np.angle(mean)) / 2
    allowance = np.sin((angles + max(turn, 1e-9)).clip(max=1.45)) ** 2
    need = allowance * (1 - allowance) / (allowance - rates)
    chance = (rate * need / (shares @ need)).clip(rate / 3, 1)

    most = limits(chance, allowance)[1]
    charges = (allowance, allowance - allowance / chance, allowance + (1 - allowance) / chance)
    odds = (1 - chance, chance * (1 - rates), chance * rates)
    growth = sum(p * np.log1p(_STAKES * (alpha - x) / (most - alpha)) for p, x in zip(odds, charges, strict=True))
    boldness = math.log1p(-_STAKES[np.argmax(growth @ shares), 0]) / math.log(risk / alpha)
    variance = shares @ (allowance * (1 - allowance) / chance + (allowance - alpha) ** 2)
    return Stage(
        end, tuple(chance.tolist()), tuple(allowance.tolist()), float(shares @ chance), float(variance), boldness
    )
