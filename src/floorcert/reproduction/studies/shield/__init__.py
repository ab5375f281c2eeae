"""The steps of the `shield` target. They know the true probabilities, for references and diagnostics."""
