"""The deep audit."""

import pandas as pd

from floorcert.reproduction.shared.rows import Shards, pooled_by_arm, tallies

COLUMNS = ["level", "n", "m", "arm", "replications", "outputs", "violations"]


def analyse(shards: Shards) -> dict[str, pd.DataFrame]:
    """The summary has a row for each arm, and the row `formal` for oracle-A and B′ together."""
    cells = tallies(shards)[COLUMNS] if any(shards) else pd.DataFrame(columns=COLUMNS)
    formal = cells[cells["arm"].isin(["oracle_a", "bprime"])].assign(arm="formal")
    return {"table": cells, "summary": pooled_by_arm(pd.concat([cells, formal]))}
