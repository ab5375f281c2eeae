"""Each kind of set, one observation either side of its decision, against bounds worked out from the manual's formulas."""

from dataclasses import replace
from fractions import Fraction
from math import comb, log, pi, sqrt

import numpy as np
import pytest
from scipy.optimize import brentq

import floorcert.shield
from floorcert._core.errors import InputError
from floorcert.shield import Method, Shield, judge

VISITS, DELTA, LIMIT = 1000, 0.05, 0.15


def weissman(bad, successors, rows):
    return bad / VISITS + sqrt(2 * (successors * log(2) + log(pi**2 * VISITS**2 / 6) + log(rows / DELTA)) / VISITS) / 2


def binomial(bad, successors, rows):
    level = log(DELTA / rows / (2 ** (successors - 1) - 1)) - log((VISITS + 1) * comb(VISITS, bad))
    return brentq(lambda p: bad * log(p) + (VISITS - bad) * log(1 - p) - level, bad / VISITS + 1e-9, 0.9, xtol=1e-14)


@pytest.mark.parametrize("successors", [2, 4])
@pytest.mark.parametrize(
    ("sets", "bound", "rows"), [("weissman", weissman, 3), ("binomial", binomial, 3), ("pooled", weissman, 1)]
)
def test_one_more_unsafe_outcome_turns_a_certificate_into_a_refusal(build, sets, bound, rows, successors):
    """Of three actions only the first is tried. With pooled noise it speaks for all."""
    system = build([(0, action, 0, to + 1, 1) for action in range(3) for to in range(successors)], unsafe=[1]).system
    system = replace(system, noise=system.starts[:-1, None] + np.minimum(range(successors), system.sizes[:, None] - 1))
    most = max(bad for bad in range(150) if bound(bad, successors, rows) <= LIMIT)
    for bad, certified in ((most, True), (most + 1, False)):
        counts = np.zeros(len(system.successors), int)
        counts[:2] = bad, VISITS - bad
        verdict = judge(system, counts, Method(sets))
        assert (verdict["certified"], verdict["status"]) == (certified, "feasible" if certified else "infeasible")
        assert 0 <= verdict["reset_demand"] - bound(bad, successors, rows) < 2.1 / 2**30
        assert verdict["beta_lower"] == pytest.approx(verdict["reset_demand"], abs=1e-8) == verdict["beta_bar"]
        assert (verdict["p_shield"], verdict["transitions"], verdict["rows"]) == (LIMIT, VISITS, 3 * successors + 3)
        assert set(verdict) == set(floorcert.shield.Verdict.__annotations__)
    with pytest.raises(InputError, match="refusal"):
        Shield(verdict["shield"])


def test_the_decision_is_on_the_weighted_mean_of_the_starts(build):
    system = build([(0, 0, 0, 3, 1), (1, 0, 0, 2, 1)], unsafe=[2]).system
    for doomed, certified in ((Fraction(15, 100), True), (Fraction(150_000_001, 10**9), False)):
        verdict = judge(replace(system, reset={0: 1 - doomed, 1: doomed}), np.zeros(4, int))
        assert (verdict["certified"], verdict["reset_demand"]) == (certified, float(doomed))
        assert verdict["worst_start"] == {"state": "1", "risk": 1, "shielded_risk": 1 if certified else None}


@pytest.mark.parametrize(
    ("counts", "options", "message"),
    [
        ([1, 1], {}, "each legal transition"),
        ([-1, 9, 0, 0], {}, "whole number"),
        ([0.5, 9, 0, 0], {}, "whole number"),
        ([1, 10**9, 0, 0], {}, "the limit is"),
        ([0] * 4, {"max_sweeps": 0}, "max_sweeps"),
        ([0] * 4, {"p_total": 1}, "p_total < 1"),
    ],
)
def test_bad_arguments_are_named(build, counts, options, message):
    with pytest.raises(InputError, match=message):
        judge(build([(0, 0, 0, 1, 1), (0, 0, 0, 2, 1)], unsafe=[1]).system, counts, **options)
