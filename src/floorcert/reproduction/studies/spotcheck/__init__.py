"""The spot check: whether it keeps its guarantee, and how many labels it needs."""
