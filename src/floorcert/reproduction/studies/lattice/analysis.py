"""The lattice diagnostic: required labels against the size of the lattice."""

import pandas as pd

from floorcert.reproduction.shared.fits import log_log
from floorcert.reproduction.shared.rows import Shards, naming_arms, onsets


def analyse(shards: Shards) -> dict[str, pd.DataFrame]:
    table = onsets(shards, "required_n")[["arm", "size", "kind", "required_n"]]
    fits = [
        {"arm": arm, "kind": kind, **log_log(rows["size"], rows["required_n"])}
        for (arm, kind), rows in table.groupby(["arm", "kind"], sort=False)
    ]
    several = table["arm"].nunique() > 1
    return {"table": naming_arms(table, several), "fits": naming_arms(pd.DataFrame(fits), several)}
