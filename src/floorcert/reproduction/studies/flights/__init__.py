"""Certificates on real shifts whose truth is known."""
