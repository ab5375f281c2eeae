"""Certified shields from transition counts (see docs/shields.md).

The modules of this folder are the certifier, and see only legal transitions and counts. True probabilities exist only in
the reproduction's shield study.
"""
