"""Whether a curve fitted on one level of shift predicts the others."""
