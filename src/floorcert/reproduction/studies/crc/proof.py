"""The proof of conformal risk control, run: over every held-out row, and conditionally on a training set."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
from numpy.random import Generator

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert.crc import conformal_risk_control
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block, quantities


def _matrices(rows: int, columns: int, bound: int) -> Iterator[Ints]:
    """Up to row order, every matrix of 2 to `rows` rows of whole losses that never rise, and end at 0."""
    curves = [(*curve, 0) for curve in combinations_with_replacement(range(bound, -1, -1), columns - 1)]
    for size in range(2, rows + 1):
        yield from map(np.array, combinations_with_replacement(curves, size))


def _held_out_loss(matrix: Ints, choose: Callable[[Ints], int]) -> Fraction:
    """The mean loss of a row at the column that the other rows choose."""
    losses = (row[choose(np.delete(matrix, place, axis=0))] for place, row in enumerate(matrix))
    return Fraction(int(sum(losses)), len(matrix))


def _excesses(matrix: Ints, alpha: Fraction, bound: int) -> tuple[Fraction, Fraction]:
    """The held-out loss less α, under the rule and under the plain mean, which leaves out the rule's correction."""

    def rule(others: Ints) -> int:
        return conformal_risk_control(others, alpha=float(alpha), bound=bound).index

    def plain(others: Ints) -> int:
        return int((others.mean(axis=0) <= float(alpha)).argmax())

    return _held_out_loss(matrix, rule) - alpha, _held_out_loss(matrix, plain) - alpha


def held_out(rows: int, columns: int, bound: int) -> pd.DataFrame:
    """The inequality in exact arithmetic, at every α below the bound where the rule's choice can change."""
    cases = [
        _excesses(matrix, Fraction(total, len(matrix)), bound)
        for matrix in _matrices(rows, columns, bound)
        for total in range(1, bound * len(matrix))
    ]
    rule, plain = np.array(cases).T
    return quantities(
        {
            "cases": len(cases),
            "failures": int((rule > 0).sum()),
            "equalities": int((rule == 0).sum()),
            "failures_without_correction": int((plain > 0).sum()),
        }
    )


def labelled_examples(rng: Generator, effects: Floats, size: int) -> tuple[Floats, Bools]:
    """Features, and at least one label for each example: those whose noisy linear signal is positive, or the highest."""
    features = rng.standard_normal((size, len(effects)))
    signal = features @ effects + rng.standard_normal((size, effects.shape[1]))
    return features, signal >= np.minimum(signal.max(axis=1, keepdims=True), 0)


def missed_shares(scores: Floats, labels: Bools, thresholds: Floats) -> Floats:
    """The share of each example's labels whose score is not above each threshold."""
    return np.einsum("il,ilt->it", labels, scores[..., None] <= thresholds, dtype=float) / labels.sum(axis=1)[:, None]


def _given_training_set(rng: Generator, effects: Floats, alpha: float, design: Block) -> dict[str, float]:
    """Fit a model, then calibrate it again and again on draws from a population whose mean losses are known."""
    training = labelled_examples(rng, effects, design["training_rows"])
    model = np.linalg.lstsq(training[0], training[1] - 0.5)[0]
    thresholds = np.append(np.linspace(1, -1, design["thresholds"] - 1), -np.inf)
    seen, population = (
        missed_shares(features @ model, labels, thresholds)
        for features, labels in (training, labelled_examples(rng, effects, design["population"]))
    )
    risks = population.mean(axis=0)
    draws = rng.integers(len(population), size=(design["replications"], design["calibration_rows"]))
    chosen = risks[[conformal_risk_control(population[rows], alpha=alpha).index for rows in draws]]
    return {
        "expected_loss": chosen.mean(),
        "standard_error": chosen.std(ddof=1) / np.sqrt(len(chosen)),
        "share_above_alpha": (chosen > alpha).mean(),
        "loss_if_calibrated_on_training_rows": risks[conformal_risk_control(seen, alpha=alpha).index],
    }


def conditional(run: Run, alpha: float, design: Block) -> dict[str, pd.DataFrame]:
    """A multi-label model's false-negative rate, given each of many random training sets."""
    shape = design["features"], design["labels"]
    effects = run.stream(("crc", "effects")).standard_normal(shape) * 2 / np.sqrt(shape[0])
    table = pd.DataFrame(
        {"training_set": index} | _given_training_set(run.stream(("crc", "training", index)), effects, alpha, design)
        for index in range(design["training_sets"])
    )
    summary = {
        "training_sets": len(table),
        "least_expected_loss": table["expected_loss"].min(),
        "most_expected_loss": table["expected_loss"].max(),
        "most_standard_error": table["standard_error"].max(),
        "share_of_calibrations_above_alpha": table["share_above_alpha"].mean(),
        "mean_loss_if_calibrated_on_training_rows": table["loss_if_calibrated_on_training_rows"].mean(),
    }
    return {"table": table, "summary": quantities(summary)}
