"""The labels that B′ needs as its cells, bound and slack vary."""
