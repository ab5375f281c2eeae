"""The bite's interval as the paper describes it: from classical OLS errors, where its figures come from HC3 errors."""

import numpy as np
import pandas as pd

Z = 1.96


def intervals(table: pd.DataFrame) -> pd.DataFrame:
    keys, rows = [key for key in ("arm", "family") if key in table], []
    for names, sweep in table.groupby(keys, sort=False):
        points = np.log(sweep[["slack", "required_n"]].dropna().to_numpy(float))
        row = dict(zip(keys, names, strict=True)) | {"slope_low": np.nan, "slope_high": np.nan}
        if len(points) > 2:
            (slope, _), covariance = np.polyfit(points[:, 0], points[:, 1], 1, cov=True)
            row |= {"slope_low": slope - Z * covariance[0, 0] ** 0.5, "slope_high": slope + Z * covariance[0, 0] ** 0.5}
        rows.append(row)
    return pd.DataFrame(rows)
