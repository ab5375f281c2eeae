"""Figures, each drawn from result tables alone."""
