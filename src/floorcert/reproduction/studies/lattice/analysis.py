"""The lattice diagnostic: required labels against the size of the lattice."""

import pandas as pd

from floorcert.reproduction.shared.fits import log_log
from floorcert.reproduction.shared.rows import Shards, onsets


def analyse(shards: Shards) -> dict[str, pd.DataFrame]:
    table = onsets(shards, "required_n")[["size", "kind", "required_n"]]
    fits = [
        {"kind": kind, **log_log(rows["size"], rows["required_n"])} for kind, rows in table.groupby("kind", sort=False)
    ]
    return {"table": table, "fits": pd.DataFrame(fits)}
