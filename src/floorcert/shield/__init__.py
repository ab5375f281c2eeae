"""Certified shields from a log of transitions (see docs/shields.md).

`read_system` and `read_counts` read the files, `judge` gives a `Verdict`, and a `Shield` enforces it. These modules see
only legal transitions and counts. True probabilities exist only in the reproduction's shield study.
"""

import lazy_loader

# The public names are those of __init__.pyi. Each is imported on first use, so that running a shield loads no reader.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
