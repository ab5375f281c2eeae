import doctest
import json
import math
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import floorcert
from floorcert import InputError, conformal_risk_control


@st.composite
def problems(draw):
    """Exact losses, alpha and bound, in fractions that floats cannot hold, and with many ties."""
    parts, columns = draw(st.sampled_from([1, 3, 7, 10])), draw(st.integers(1, 5))
    bound = draw(st.sampled_from([Fraction(1), Fraction(3, 10), Fraction(7)]))
    row = st.lists(st.integers(0, parts), min_size=columns, max_size=columns).map(lambda r: sorted(r, reverse=True))
    rows = [[bound * step / parts for step in steps] for steps in draw(st.lists(row, min_size=2, max_size=9))]
    steps = parts * len(rows)
    return rows, bound * draw(st.integers(1, steps)) / steps, bound


def choose(rows, alpha, bound, dtype=float):
    return conformal_risk_control(np.array(rows, dtype=dtype), alpha=float(alpha), bound=float(bound))


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@given(problems())
def test_agrees_with_a_scan_in_exact_arithmetic(dtype, problem):
    rows, alpha, bound = problem
    rows = rows[1:]
    passing = [
        j for j, column in enumerate(zip(*rows, strict=True)) if (sum(column) + bound) / (len(rows) + 1) <= alpha
    ]
    result = choose(rows, alpha, bound, dtype)
    assert (result.index, result.fallback) == ((passing[0], False) if passing else (len(rows[0]) - 1, True))


@given(problems())
def test_the_proofs_inequality_holds_over_every_held_out_row(problem):
    rows, alpha, bound = problem
    rows = [[*row, min(row[-1], alpha)] for row in rows]
    oracle = next(j for j, column in enumerate(zip(*rows, strict=True)) if sum(column) / len(rows) <= alpha)
    chosen = [choose(rows[:i] + rows[i + 1 :], alpha, bound).index for i in range(len(rows))]
    assert min(chosen) >= oracle
    assert sum(row[index] for row, index in zip(rows, chosen, strict=True)) / len(rows) <= alpha


@pytest.mark.parametrize(
    ("column", "alpha"),
    [
        ([0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1], 0.19),
        ([1] * 28 + [0] * 71, 0.29),
        ([0] * 9, 1 - 0.9),
        ([0, 0], 1 / 3),
        ([1 - 0.99] * 99, 0.0199),
        ([0.1] * 999_999, 0.1000009),
    ],
)
def test_equality_passes_and_a_hair_more_does_not(column, alpha):
    losses = np.column_stack([column, np.zeros(len(column))])
    assert (
        conformal_risk_control(losses, alpha=alpha).index,
        conformal_risk_control(losses, alpha=alpha).fallback,
    ) == (0, False)
    below = conformal_risk_control(losses, alpha=alpha - 2e-15)
    assert below.index == 1


def test_the_guarantee_is_met_with_equality_at_its_boundary():
    """With continuous thresholds and α(n + 1) a whole number, the expected loss is α less at most a step of the grid."""
    rng, grid = np.random.default_rng(1), np.linspace(0, 1, 1001)
    risks = [1 - grid[conformal_risk_control(rng.random((9, 1)) > grid, alpha=0.2).index] for _ in range(4000)]
    assert np.mean(risks) == pytest.approx(0.2, abs=3 * np.std(risks) / np.sqrt(len(risks)))


def test_a_fallback_says_why():
    few = conformal_risk_control([[1, 0]] * 3, alpha=0.1)
    assert (few.index, few.fallback) == (1, True)
    assert "not even a column of zeros" in str(few)
    assert "not safe" not in str(few)
    assert few.guarantee is None
    assert "not safe" in str(conformal_risk_control([[1, 0.5]] * 30, alpha=0.1))


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_one_unsafe_loss_in_the_last_column_voids_the_guarantee(dtype):
    def result(last):
        return conformal_risk_control(np.array([[0, 0]] * 99 + [[1, last]], dtype), alpha=0.1)

    safe, unsafe = result(0.1), result(0.1 + (1e-7 if dtype is np.float32 else 1e-15))
    assert (safe.index, safe.unsafe_rows, unsafe.index, unsafe.unsafe_rows) == (0, 0, 0, 1)
    assert (safe.risk, safe.adjusted_risk) == (0.01, 2 / 101)
    assert "in expectation" in safe.guarantee
    assert unsafe.guarantee is None
    assert "in expectation" not in str(unsafe)


@pytest.mark.parametrize("bound", [1, 1e-6, 1e6])
def test_one_more_loss_is_the_difference_between_passing_and_not(bound):
    """With 99 rows at 0.3 of the bound, (29 + 1)/100 passes and (30 + 1)/100 does not."""
    losses = bound * (np.arange(99)[:, None] < [31, 30, 29, 0])
    assert conformal_risk_control(losses, alpha=0.3 * bound, bound=bound).index == 2
    assert conformal_risk_control(losses, alpha=0.3 * bound * (1 - 1e-14), bound=bound).index == 3
    assert conformal_risk_control(losses, alpha=bound, bound=bound).index == 0


def test_the_result_states_its_terms_and_serialises():
    result = conformal_risk_control([[1, 0]] * 30, alpha=np.float64(0.1))
    for words in ("in expectation", "exchangeable", "safe last column"):
        assert words in str(result)
    assert json.loads(json.dumps(result.to_dict()))["index"] == 1


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        pd.DataFrame,
        np.ndarray.tolist,
        lambda a: a.astype(bool),
        lambda a: a.astype(np.uint8),
        np.float16,
    ],
)
def test_any_array_like_will_do(convert):
    losses = (np.arange(3000)[:, None] > 300 * np.arange(11)).astype(float)
    assert conformal_risk_control(convert(losses), alpha=0.75).index == 3


@pytest.mark.parametrize(
    ("losses", "options", "message"),
    [
        ([[1, 0], [1.5, 0]], {}, r"row 1, column 0 .* is 1.5, outside \[0, 1\]"),
        ([[1, 0, 0], [1, -0.1, -0.2]], {}, r"row 1, column 1 .* is -0.1"),
        ([[1, np.nan, 0]], {}, "row 0, column 1 .* is nan"),
        ([[np.nan]], {}, "row 0, column 0 .* is nan"),
        ([[1, None]], {}, "row 0, column 1 .* is nan"),
        ([[1, 0, 0], [1, 0, 0], [0.5, 0.2, 0.3]], {}, "row 2, column 2 .* rises from 0.2 to 0.3"),
        (np.array([[0, 1]], dtype=np.uint8), {}, "row 0, column 1 .* rises"),
        (np.ma.masked_equal([[1, 0]], 0), {}, "masked"),
        ([1, 0], {}, r"shape \(2,\)"),
        (np.empty((0, 3)), {}, r"shape \(0, 3\)"),
        ([[1, 0], [1]], {}, "one length"),
        ([["1", "0"]], {}, "real numbers"),
        ([[1, 0]], {"alpha": 10}, "write 0.1"),
        ([[1, 0]], {"alpha": 0}, "alpha is 0"),
        ([[1, 0]], {"alpha": True}, "alpha is True"),
        ([[1, 0]], {"alpha": np.nan}, "alpha is nan"),
        ([[1, 0]], {"alpha": "0.1"}, "alpha is '0.1'"),
        ([[1, 0]], {"bound": np.inf}, "bound is inf"),
    ],
)
def test_bad_input_names_its_cause(losses, options, message):
    with pytest.raises(InputError, match=message) as caught:
        conformal_risk_control(losses, **{"alpha": 0.5} | options)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_docstrings_example_runs():
    assert doctest.testmod(floorcert.crc) == (0, 2)


def test_a_sum_at_the_limit_is_correctly_rounded():
    column = np.random.default_rng(2).random(10_000)
    column = next(
        own
        for own in (column[:size] for size in range(9_000, 10_000))
        if own.sum() / len(own) != math.fsum(own) / len(own)
    )
    alpha = (math.fsum(column) + 1) / (len(column) + 1)
    assert conformal_risk_control(column[:, None], alpha=alpha).risk == math.fsum(column) / len(column)
    single = np.float32(column) / 3
    assert conformal_risk_control(single[:, None], alpha=0.9).risk == pytest.approx(
        math.fsum(single) / len(single), rel=1e-14
    )


def test_single_precision_is_allowed_half_a_unit_and_no_more():
    losses = np.full((9, 1), 0.5 + 2**-24, np.float32)  # what anything above 0.5 + 2^-25 rounds to
    for slack, fallback in ((1.01, False), (0.99, True)):
        assert conformal_risk_control(losses, alpha=(9 * (0.5 + slack * 2**-25) + 1) / 10).fallback == fallback
    assert [conformal_risk_control(losses, alpha=0.5 + slack * 2**-25).unsafe_rows for slack in (1.01, 0.99)] == [0, 9]
    assert conformal_risk_control([[1e-7 + 1e-20]], alpha=1e-7, bound=1e-6).unsafe_rows == 1


def test_single_precision_is_summed_and_compared_in_double():
    assert conformal_risk_control(np.float32([[1], [2**-30]]), alpha=1).risk == (1 + 2**-30) / 2
    loss = float(np.float32(0.7))
    assert conformal_risk_control(np.float32([[0.7]]), alpha=loss * (1 - 2**-24) - 1e-12).unsafe_rows == 1


def test_the_verdict_has_the_numbers():
    result = conformal_risk_control([[2, 2, 0]] + [[2, 0, 0]] * 8, alpha=0.4, bound=2)
    assert (result.rows, result.columns) == (9, 3)
    assert result.verdict == "Index 1 is the first column that passes: (sum + bound)/(n + 1) = 0.4 <= 0.4."
    for alpha, hopeless in ((0.2, False), (0.19, True)):
        verdict = conformal_risk_control([[0.1]] * 9, alpha=alpha, bound=2).verdict
        assert (verdict.startswith("FALLBACK"), "column of zeros" in verdict) == (True, hopeless)
    assert [floorcert.crc.passes(total, 9, 0.3) for total in (2, 3)] == [True, False]
