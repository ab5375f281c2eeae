"""The figures that explain the frontier and the paper's three models."""
