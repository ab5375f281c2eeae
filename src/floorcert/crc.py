"""Conformal risk control on a finite grid (Angelopoulos, Bates, Fisch, Lei and Schuster, 2022). docs/crc.md has the proof."""

import math
from bisect import bisect_left
from dataclasses import asdict, dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from floorcert._core.errors import InputError

# In units of the bound: what rounding the inputs, and three operations on them, can add to an adjusted risk.
ROUNDING = 2 * math.ulp(1.0)


class LossError(InputError):
    """A loss that is out of range, or above the one before it. `row` and `column` count from 0."""

    def __init__(self, row: int, column: int, complaint: str) -> None:
        super().__init__(row, column, complaint)
        self.row, self.column, self.complaint = row, column, complaint

    def __str__(self) -> str:
        return f"the loss in row {self.row}, column {self.column} (counted from 0) {self.complaint}"


@dataclass(frozen=True)
class RiskControl:
    """The column that conformal risk control chose, and what can be said for it.

    Attributes
    ----------
    index : int
        The first column that passes, counted from 0, or the last column if none does.
    fallback : bool
        Whether no column passes.
    risk, adjusted_risk : float
        That column's mean loss, and its (sum + bound)/(rows + 1).
    unsafe_rows : int
        The rows whose loss in the last column is above alpha. One is enough to void the guarantee.
    alpha, bound, rows, columns
        The inputs, and the shape of the losses.
    """

    index: int
    fallback: bool
    risk: float
    adjusted_risk: float
    alpha: float
    bound: float
    rows: int
    columns: int
    unsafe_rows: int

    @property
    def guarantee(self) -> str | None:
        """The guarantee in words, or None after a fallback or if the last column is not safe."""
        if self.fallback or self.unsafe_rows:
            return None
        return (
            f"The loss of a new row at the chosen column is at most {self.alpha:.12g} in expectation, over that row and "
            "the calibration rows together. This is not a high-probability bound for this one calibration set. It needs "
            "exchangeable rows (no shift, and no row used to fit the model), and a safe last column: one whose loss is "
            f"at most {self.alpha:.12g} on every possible row."
        )

    @property
    def verdict(self) -> str:
        adjusted = f"(sum + bound)/(n + 1) = {self.adjusted_risk:.12g}"
        verdict = f"Index {self.index} is the first column that passes: {adjusted} <= {self.alpha:.12g}."
        if self.fallback:
            verdict = f"FALLBACK: no column passes, so index {self.index} is the last: {adjusted} > {self.alpha:.12g}."
        if not passes(0, self.rows, self.alpha, self.bound):
            verdict += f" With {self.rows:,} rows not even a column of zeros can pass."
        if self.unsafe_rows:
            verdict = (
                f"NOT GUARANTEED: the last column is not safe, since {self.unsafe_rows:,} of its losses are above alpha. "
                f"Add a column that is safe by design, such as one that always abstains. {verdict}"
            )
        return verdict

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"verdict": self.verdict, "guarantee": self.guarantee}

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.verdict, self.guarantee]))


def passes(total: Any, rows: int, alpha: float, bound: float = 1.0) -> Any:
    """The rule, for one column sum or an array of them. Equality passes, up to rounding."""
    return (total + bound) / (rows + 1) <= alpha + ROUNDING * bound


def check_levels(alpha: float, bound: float) -> None:
    for name, value in (("bound", bound), ("alpha", alpha)):
        if isinstance(value, bool) or not isinstance(value, Real) or not 0 < value < math.inf:
            raise InputError(f"{name} is {value!r}, and must be a finite number above 0")
    if alpha > bound:
        raise InputError(f"alpha is {alpha:g}, above the bound of {bound:g} on every loss. For 10%, write 0.1.")


def _as_matrix(losses: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(losses):
        raise InputError("losses has masked values, and every loss must be known")
    try:
        matrix = np.asarray(losses)
        if matrix.dtype.kind == "O":
            matrix = matrix.astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(f"losses must be a matrix of numbers, with rows of one length: {error}") from None
    if matrix.dtype.kind not in "biuf":
        raise InputError(f"losses must be real numbers, but has type {matrix.dtype}")
    if matrix.ndim != 2 or not matrix.size:
        raise InputError(
            f"losses has shape {matrix.shape}, and needs a row for each example and a column for each threshold"
        )
    return matrix


def _check_losses(matrix: NDArray[Any], bound: float) -> None:
    """One pass: a row that never rises has no NaN, and lies in [0, bound] if its two ends do."""
    falls = matrix[:, 1:] <= matrix[:, :-1]
    ends = (matrix[:, 0] <= bound) & (matrix[:, -1] >= 0)
    if ends.all() and falls.all():
        return
    row = int((ends & falls.all(axis=1)).argmin())
    losses = matrix[row]
    inside = (losses >= 0) & (losses <= bound)
    if not inside.all():
        column = int(inside.argmin())
        raise LossError(row, column, f"is {losses[column]}, outside [0, {bound:g}]")
    column = int(falls[row].argmin()) + 1
    order = "Columns must run from the riskiest threshold to the safest."
    raise LossError(row, column, f"rises from {losses[column - 1]} to {losses[column]}. {order}")


def _total(column: NDArray[Any], limit: float) -> float:
    """A column's sum, correctly rounded if it is near enough to `limit` for that to matter."""
    values = column.astype(float)
    total = float(values.sum())
    return math.fsum(values.tolist()) if math.isclose(total, limit, rel_tol=1e-12) else total


def conformal_risk_control(losses: ArrayLike, *, alpha: float, bound: float = 1.0) -> RiskControl:
    """Choose the first column with (column sum + bound)/(n + 1) ≤ alpha, or fall back on the last.

    Parameters
    ----------
    losses : array_like
        A row for each of n calibration examples, and a column for each threshold, from the riskiest to the safest. Every
        loss lies in [0, bound], and no row rises; otherwise an InputError names the row and the column.
    alpha : float
        The largest expected loss to allow.
    bound : float
        The largest loss that is possible.

    Returns
    -------
    RiskControl
        If the rows and a new one are exchangeable, and the last column's loss never exceeds alpha, the new row's expected
        loss at the column `index` is at most alpha. Its `guarantee` is None if no column passes or the last is not safe.

    References
    ----------
    Angelopoulos, Bates, Fisch, Lei and Schuster, "Conformal Risk Control", 2022.

    Examples
    --------
    >>> result = conformal_risk_control([[1, 1, 0], [1, 0, 0], [1, 0, 0], [0, 0, 0]], alpha=0.4)
    >>> result.index, result.fallback, result.adjusted_risk
    (1, False, 0.4)
    """
    check_levels(alpha, bound)
    alpha, bound, matrix = float(alpha), float(bound), _as_matrix(losses)
    _check_losses(matrix, bound)
    rows, columns = matrix.shape
    limit = alpha * (rows + 1) - bound
    # Single precision may have rounded each loss up by half a unit in its last place.
    unrounded = 1 - 2**-24 if matrix.dtype == np.float32 else 1

    def column_passes(index: int) -> bool:
        return passes(_total(matrix[:, index], limit) * unrounded, rows, alpha, bound)

    # No row rises, so no column sum does, and a bisection finds what a scan would.
    first = bisect_left(range(columns), True, key=column_passes)
    index = min(first, columns - 1)
    total = _total(matrix[:, index], limit)
    risks = total / rows, (total + bound) / (rows + 1)
    unsafe = np.count_nonzero(matrix[:, -1].astype(float) * unrounded > alpha + ROUNDING * bound)
    return RiskControl(index, first == columns, *risks, alpha, bound, rows, columns, int(unsafe))
