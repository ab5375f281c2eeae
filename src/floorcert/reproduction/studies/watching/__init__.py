"""Watching a certified threshold: how often it raises a false alarm, and how soon a true one."""
