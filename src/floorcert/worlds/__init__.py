"""Synthetic worlds: the truth that samplers draw from and that outputs are judged against."""
