"""The table of a user's own study."""

import pandas as pd

from floorcert.reproduction.engine import own_files
from floorcert.reproduction.shared.rows import Shards, gather


def table(shards: Shards, design: str) -> pd.DataFrame:
    """A row for each task and arm, or what the file's `analyse` makes of those rows."""
    module, rows = own_files.load(design), gather(shards)
    with own_files.blamed(design):
        return pd.DataFrame(module.analyse(rows)) if hasattr(module, "analyse") else rows
