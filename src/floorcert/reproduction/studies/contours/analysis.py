"""Contour transfer: two constants fitted to the first level's crossings, and frozen for the other levels."""

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from floorcert._core.arrays import Floats
from floorcert._core.errors import InputError
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block, quantities
from floorcert.reproduction.studies.contours.crossings import Line, lines, log_crossing, resampled_crossings
from floorcert.worlds.families import build

NO_CROSSING = 3.0


def _levels(design: Block, specs: Block, alpha: float) -> pd.DataFrame:
    """Each level's floor, margin κ, and variance of w·S·(L − α) at the narrowest policy that meets the floor."""
    rows = []
    for level, name in enumerate(design["worlds"], start=1):
        world = build(specs[name])
        beta = world.frontier(alpha) - design["slack"]
        p, w, eta = (values[: world.first_covering(beta) + 1] for values in (world.p, world.weights, world.eta))
        variance = (p * w**2 * (eta * (1 - alpha) ** 2 + (1 - eta) * alpha**2)).sum() - (
            p * w * (eta - alpha)
        ).sum() ** 2
        rows.append({"level": level, "beta": beta, "kappa": world.margin(alpha), "variance": variance})
    return pd.DataFrame(rows)


def _transfer(
    rows: pd.DataFrame, n_term: Floats, m_term: Floats, total: Floats, in_logs: bool
) -> tuple[Floats, Floats]:
    """Fit a·n_term/√n + b·m_term/√m = total on level 1: (a, b), and each line's log crossing, NaN where it has none."""
    along_n, root_fixed = (rows["varied"] == "n").to_numpy(), np.sqrt(rows["fixed"].to_numpy())
    first, observed = (rows["level"] == 1).to_numpy(), rows["log_crossing"].to_numpy()
    if not first.any():
        raise InputError(
            "contour transfer needs lines of the grid's first level along which oracle-A's frequency crosses ½"
        )

    def predict(constants: Floats) -> Floats:
        terms = constants[0] * n_term, constants[1] * m_term
        room = total - np.where(along_n, terms[1], terms[0]) / root_fixed
        return 2 * np.log(np.where(along_n, *terms) / np.where(room > 0, room, np.nan))

    def residuals(constants: Floats) -> Floats:
        return np.nan_to_num(predict(constants) - observed, nan=NO_CROSSING)[first]

    if in_logs:
        constants = np.exp(least_squares(lambda logs: residuals(np.exp(logs)), np.log([10, 4])).x)
    else:
        constants = least_squares(residuals, [1, 1], bounds=(0.01, 100)).x
    return constants, predict(constants)


def _in_bands(rows: pd.DataFrame, found: list[Line], resamples: int, run: Run) -> list[bool]:
    """Whether the first curve lies in each line's band, at 95% for all lines of its level and axis together."""
    family = rows.groupby(["level", "varied"])["fixed"].transform("size")
    inside = []
    for index, curve in rows["stage1"].items():
        line, tail = found[index], 0.025 / family[index]  # type: ignore[call-overload]
        low, high = np.quantile(
            resampled_crossings(line, run.stream(("contour", *line[:3])), resamples), [tail, 1 - tail]
        )
        inside.append(low <= curve <= high)
    return inside


def _scores(rows: pd.DataFrame, inside: float) -> pd.Series:
    kept = rows.dropna(subset="stage2")
    return pd.Series(
        {
            "lines": len(kept),
            "correlation": kept["stage2"].corr(kept["log_crossing"], min_periods=3),
            "factor_error": np.exp((kept["stage2"] - kept["log_crossing"]).abs()).median(),
            "share_in_band": rows["in_band"].mean(),
            "strict_test_passes": (rows.groupby("varied")["in_band"].mean() >= inside).all(),
        }
    )


def analyse(grid: pd.DataFrame, design: Block, specs: Block, promise: Block, contours: Block, run: Run) -> Block:
    if "oracle_a_outputs" not in grid:
        raise InputError("contour transfer is about oracle-A, so grid.arms must include oracle_a")
    found, levels = list(lines(grid)), _levels(design, specs, promise["alpha"])
    table = pd.DataFrame(
        [(*line[:3], log_crossing(line)) for line in found], columns=["level", "varied", "fixed", "log_crossing"]
    )
    beta, kappa, variance = levels[["beta", "kappa", "variance"]].to_numpy()[table["level"].to_numpy(int) - 1].T
    ell = np.log(promise["lattice_size"] / promise["delta"])
    (a, b), table["stage1"] = _transfer(
        table, np.sqrt(variance * ell) / kappa, np.sqrt(beta * ell), design["slack"], False
    )
    kept = table["stage1"].notna().to_numpy()
    rows = table[kept]
    # The release sets the second curve equal to the variance, not to the slack.
    (c_n, c_m), rows["stage2"] = _transfer(
        rows, (np.sqrt(beta) / kappa)[kept], np.sqrt(beta)[kept], variance[kept], True
    )
    rows["in_band"] = _in_bands(rows, found, contours["resamples"], run)
    levels = levels.join(rows.groupby("level").apply(_scores, inside=contours["inside"]), on="level")
    errors = levels["factor_error"].astype(float)
    summary = {
        "a": a,
        "b": b,
        "c_n": c_n,
        "c_m": c_m,
        "levels_passing": levels["strict_test_passes"].eq(True).sum(),
        "error_rank_correlation": errors.rank().corr(levels["level"].rank()),
        "error_growth": errors.iloc[-1] / errors.iloc[0],
        "variance_growth": levels["variance"].iloc[-1] / levels["variance"].iloc[0],
        "least_correlation": levels["correlation"].astype(float).min(),
    }
    return {"crossings": table.join(rows[["stage2", "in_band"]]), "levels": levels, "summary": quantities(summary)}
