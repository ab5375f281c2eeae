from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import least_squares

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.surfaces import analysis, forms
from floorcert.reproduction.studies.surfaces.cells import dense as dense_cells

SPEC = {
    "family": "continuum",
    "bins": 400,
    "cells": 4,
    "step": 0.55,
    "safe": 0.05,
    "unsafe": 0.55,
    "tilt": 1.2,
    "bound": 3,
}
SURFACES = {"entered_slack": 0.06, "train_share": 0.7, "resamples": 40, "seed": 5}
SURFACES |= {"trajectory": {"sizes": [7, 8, 30, 60, 70], "splits": 3, "subset_seed": 70, "split_seed": 90}}
SHARED = SURFACES, SPEC, {"alpha": 0.2}, Run("replay", 0, registered=True)
# Where the paper's fit stalls turns on the last bits of its inputs, so these are not rounded.
KAPPA, ENTERED = 0.55 - 0.2, 0.7849999999999943 - 0.06


def surface(count=60):
    rng = np.random.default_rng(0)
    n, m, beta = (
        2 ** rng.uniform(16, 22, count),
        2 ** rng.uniform(16, 22, count),
        rng.choice([0.05, 0.3, ENTERED], count),
    )
    slack = 15 * np.sqrt(beta / n) / 0.35 + 40 * np.sqrt(beta / m) + rng.normal(0, 0.004, count)
    return pd.DataFrame({"n": n, "m": m, "beta": beta, "slack": slack})


def scores(table, seed):
    """The protocol's comparison, one resample at a time."""
    rng, (n, m, beta, slack) = np.random.default_rng(seed), table[["n", "m", "beta", "slack"]].to_numpy().T
    order, u, v = rng.permutation(len(n)), np.sqrt(beta / n) / KAPPA, np.sqrt(beta / m)
    train, test = order[: int(0.7 * len(n))], order[int(0.7 * len(n)) :]

    def linear(*terms):
        design = np.c_[*terms, np.ones(len(n))]
        return design @ np.linalg.pinv(design[train]) @ slack[train] - slack

    def stalled(theta):
        return np.maximum(theta[0] * u, theta[1] * v) + theta[2] - slack

    errors = {"additive": linear(u, v), "n_only": linear(u), "m_only": linear(v)}
    errors["max_form"] = stalled(least_squares(lambda theta: stalled(theta)[train], [1, 1, 0]).x)
    errors["floor_free"] = linear(n**-0.5, m**-0.5)
    found = {}
    for form, error in errors.items():
        parts = [test, train, *(rng.choice(test, len(test)) for _ in range(40))]
        rmse, training, *resampled = (np.sqrt(np.mean(error[rows] ** 2)) for rows in parts)
        found[form] = [rmse, *np.percentile(resampled, [2.5, 97.5]), 1 - rmse**2 / slack[test].var(), training]
    return pd.DataFrame(found, ["rmse", "low", "high", "r2", "training_rmse"]).T


def separates(found):
    return found["high"].iloc[0] < found["low"].iloc[1:].min()


def test_the_registered_surface():
    """Its parts come in the order asked for, and a part with no floor is entered at β* − 0.06 = 0.725."""
    table = surface().assign(part=lambda own: np.where(own["beta"] == ENTERED, "fixed", "aimed"))
    expected = scores(table.sort_values("part", ascending=False, kind="stable"), 5)
    table = pd.concat([table, table[:3].assign(part="other"), table[:3].assign(slack=np.nan)])
    table = table.assign(beta=table["beta"].where(table["part"] != "fixed"), oracle_a=1, bprime=table.pop("slack"))
    found = analysis.registered(table, ["fixed", "aimed"], *SHARED).set_index("form")
    assert found.loc[expected.index, expected.columns].to_numpy() == pytest.approx(expected.to_numpy(), rel=1e-5)
    rmse = found["rmse"]
    assert found.iloc[0].drop(expected.columns).to_dict() == pytest.approx(
        {"surface": "registered", "cells": 60, "separates_paper": separates(expected), "separates_converged": True}
        | {"nearest_ratio_paper": expected["rmse"][1:].min() / rmse["additive"]}
        | {"nearest_ratio_converged": rmse.drop(["additive", "max_form"]).min() / rmse["additive"]}
        | {"lead_over_floor_free": 1 - rmse["additive"] / rmse["floor_free"]}
    )


def test_the_trajectory(shards):
    table = surface()
    rows = [(6, *row[:3], arm, slack) for row in table.to_numpy() for arm, slack in (("mine", 1), ("bprime", row[3]))]
    cells = dense_cells(shards("points n m beta arm onset", *rows, (6, 1, 1, 0.5, "bprime", None)))
    found = analysis.dense(cells, *SHARED)
    assert found["comparison"].iloc[0, :4].tolist() == [
        "dense6",
        60,
        "additive",
        pytest.approx(scores(table, 5)["rmse"].iloc[0]),
    ]
    assert found["trajectory"][["cells", "whole", "splits"]].to_numpy().tolist() == [
        [8, False, 3],
        [30, False, 3],
        [60, True, 3],
    ]
    for row in found["trajectory"].itertuples():
        subsets = (np.random.default_rng(70 + split).permutation(60)[: row.cells] for split in range(3))
        splits = [scores(table.iloc[subset], 90 + split) for split, subset in enumerate(subsets)]
        assert row.share_paper == np.mean(list(map(separates, splits)))
        assert row.gap == pytest.approx(np.mean([own["low"]["floor_free"] - own["high"]["additive"] for own in splits]))
    assert "arm" not in dense_cells(shards("points n m beta arm onset", rows[0]))


def test_a_surface_needs_eight_cells():
    found = analysis.dense(pd.concat([surface(8).assign(points=3), surface(8).assign(points=2)]), *SHARED)
    assert (
        found["trajectory"]["surface"].tolist()
        == found["comparison"]["surface"].unique().tolist()
        == ["dense3", "dense2"]
    )
    with pytest.raises(InputError, match="dense2 has 7 cells"):
        analysis.dense(surface(7).assign(points=2), *SHARED)


@pytest.mark.parametrize("rival", ["n_only", "m_only", "max_form", "max_converged", "floor_free"])
def test_one_rival_that_touches_the_additive_form_prevents_separation(rival):
    found = {form: forms.Score(0, 2, 3, 0, 0) for form in (*forms.FORMS, "max_converged")}
    found |= {"additive": forms.Score(0, 0, 1, 0, 0), rival: forms.Score(0, 1, 3, 0, 0)}
    assert [forms.separates(found, fit) for fit in ("paper", "converged")] == [
        rival == "max_converged",
        rival == "max_form",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_converged_max_form_is_as_good_as_many_starts_and_beats_the_stall(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"n": 2 ** rng.uniform(16, 22, 120), "m": 2 ** rng.uniform(16, 22, 120), "beta": 0.3})
    cells = forms.Cells.of(table.assign(slack=0), kappa=0.35)
    cells = cells._replace(slack=15 * cells.u + 40 * cells.v + rng.normal(0, 0.01, 120))
    train = np.random.default_rng(1).permutation(120)[:84]

    def residuals(theta):
        return (np.maximum(theta[0] * cells.u, theta[1] * cells.v) + theta[2] - cells.slack)[train]

    starts = [(20, b, 0) for b in (10, 30, 60, 100, 200)]
    least = min(np.sqrt(np.mean(least_squares(residuals, start, method="lm").fun ** 2)) for start in starts)
    scores = forms.compare(cells, np.random.default_rng(1), 0.7, 50)
    assert scores["max_converged"].training_rmse <= least + 1e-9
    assert scores["max_converged"].training_rmse <= scores["max_form"].training_rmse + 1e-9
    assert scores["additive"].training_rmse < scores["max_converged"].training_rmse


@pytest.mark.parametrize(("a", "b"), [(1, 3), (2, 0), (0, 5), (1, 0.2), (1, 30)])
def test_both_fits_recover_a_true_max_form(a, b):
    """The paper's fit does too, when it starts near enough that it does not stall."""
    cells = forms.Cells.of(surface(), kappa=0.35)
    found = forms.compare(
        cells._replace(slack=np.maximum(a * cells.u, b * cells.v) + 0.01), np.random.default_rng(1), 0.7, 5
    )
    assert found["max_converged"].training_rmse < 1e-8
    assert found["max_form"].training_rmse < 1e-8 or b not in (3, 0.2)


def test_the_papers_fit_starts_where_the_protocol_says(monkeypatch):
    """Where it stalls depends on its start."""
    cells = forms.Cells.of(surface(), kappa=0.35)
    monkeypatch.setattr(forms, "least_squares", lambda residuals, start: SimpleNamespace(x=np.add(start, [0, 0, 0.5])))
    assert forms._max_as_in_paper(cells, np.arange(40)) == pytest.approx(np.maximum(cells.u, cells.v) + 0.5)
