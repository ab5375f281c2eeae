"""Whether it is the coarse lattice that stops certification, and not the floor or the method."""

import pandas as pd


def censoring(table: pd.DataFrame) -> pd.DataFrame:
    """That the coarsest lattice is censored shows nothing alone, since a method that always refuses would pass."""
    expected = table["required_n"].isna() == (table["size"] == table["size"].min())
    keys = [table[key] for key in ("arm", "kind") if key in table]
    return expected.groupby(keys, sort=False).all().reset_index(name="only_coarsest_censored")
