"""Matched pairs of worlds, which separate two measures of shift."""
