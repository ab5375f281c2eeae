"""A method that takes rows: MAPIE's risk control. After `pip install mapie`: floorcert compare mapie_arm.py --preset small

MAPIE is made for data with no shift, and is shown only the source here. The scoreboard shows what that costs.
"""

import warnings

import numpy as np
from mapie.risk_control import BinaryClassificationController, BinaryRisk

NAME = "MAPIE on the source"

COVERAGE = BinaryRisk(
    risk_occurrence=lambda right, accepted: accepted == 1,
    risk_condition=lambda right, accepted: np.ones(np.shape(right), dtype=bool),
    higher_is_better=True,
)


def choose_threshold(source_scores, source_losses, target_scores, setting):
    """The threshold to certify for one replication, or None to refuse. It accepts the scores at or above it."""
    controller = BinaryClassificationController(
        predict_function=lambda scores: np.column_stack([1 - scores, scores]),
        risk=["precision", COVERAGE],
        target_level=[1 - setting.alpha, setting.beta],
        confidence_level=1 - setting.delta,
        best_predict_param_choice=COVERAGE,
        list_predict_params=setting.thresholds,
    )
    with warnings.catch_warnings(action="ignore"):  # it warns whenever it refuses
        controller.calibrate(source_scores, (source_losses == 0).astype(int))
    return controller.best_predict_param
