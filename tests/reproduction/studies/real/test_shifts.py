import numpy as np
import pandas as pd
import pytest
import yaml

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.flights import analysis as shifts
from floorcert.reproduction.studies.flights import data as flights
from floorcert.reproduction.studies.flights import figure as figures
from floorcert.reproduction.studies.real.population import Population

PROMISE = {"alpha": 0.1, "beta": 0.6, "delta": 0.05}


@pytest.fixture(scope="module")
def config(root):
    return yaml.safe_load((root / "config" / "real.yaml").read_text())


@pytest.fixture(scope="module")
def design(config):
    return config["flights"]["design"] | {"runs": 400}


def flat(losses_in_1000):
    """Twenty scores, with the same loss rate at each."""
    return Population(np.repeat(np.arange(20.0), 1000), np.tile(np.arange(1000) < losses_in_1000, 20).astype(float))


def study(source, target, design):
    return shifts.study(source, target, design, PROMISE, np.random.default_rng(0)).set_index("method")


def test_just_past_the_boundary_only_plug_in_errs_more_than_delta(design):
    rates = study(flat(101), shifts.tilted(flat(101), design), design)["violation_rate"]
    assert rates["plug_in"] > 0.3
    assert rates.drop("plug_in").max() <= 0.05


def test_a_false_assumption_is_reported_and_caught(design):
    table = study(flat(20), flat(150), design)
    assert table["violation_rate"].to_dict() == dict(zip(table.index, [0, 1, 1, 1, 0, 0], strict=True))
    assert table["wrong_caught"]["narrowest"] == 1
    assert table.loc["widest", ["assumed_at_floor", "risk_at_floor"]].tolist() == pytest.approx([0.02, 0.15])


def test_a_tilt_moves_the_scores_and_keeps_the_assumption(design):
    rng = np.random.default_rng(0)
    scores = rng.random(5000)
    source = Population(scores, (rng.random(5000) < 0.2 * (1 - scores)).astype(float))
    target = shifts.tilted(source, design)
    assert target.outcome(np.array([0.5])).coverage < 0.4
    row = study(source, target, design | {"runs": 1}).iloc[0]
    assert row["assumed_at_floor"] == pytest.approx(row["risk_at_floor"], abs=1e-12)


def test_more_labels_than_rows_are_refused(design):
    with pytest.raises(InputError, match="2,000 labels are more than the 1,000 target rows"):
        study(flat(20), flat(20), design | {"m": 1000, "runs": 1})


@pytest.fixture(scope="module")
def all_flights():
    try:
        return flights.read_flights(15)
    except InputError:
        pytest.skip("needs the flights extra")


def test_the_flights_are_read_whole(all_flights):
    assert len(all_flights) == 327_346
    assert sum(len(flights.population(all_flights, "hour", hours).scores) for hours in ([0, 11], [12, 23])) == 327_346
    with pytest.raises(InputError, match="no flight has the month"):
        flights.population(all_flights, "month", [13, 14])


@pytest.mark.usefixtures("all_flights")
def test_the_flights_study_keeps_its_claims(config, root):
    table = shifts.table(config["flights"], config["real"]["legs"], [], Run("replay", 20260611))
    claims = pd.read_csv(root / "resources" / "claims" / "flights.csv")
    assert len(claims) > 30
    for claim in claims.itertuples():
        row = tuple(part.split("=")[1] for part in claim.row.split(";"))
        value = table.set_index(["shift", "method"]).loc[row, claim.column]
        assert pd.eval(f"{value} {claim.printed}"), f"{claim.id} is {value}"
    assert len(figures.shifts(table, 0.05).axes) == 6


def test_the_newsqa_control_certifies_within_delta(config, design, outside_data):
    leg = config["real"]["legs"]["leg2"]
    items = Population(*shifts.read_frozen(outside_data / leg["folder"] / "_eval_target_frozen.npz", leg["arrays"]))
    promise, rng = config["flights"]["newsqa_promise"], np.random.default_rng(0)
    table = shifts.study(items, shifts.tilted(items, design), design | {"labels": []}, promise, rng).set_index("method")
    assert table["certify_rate"]["widest"] > 0.9
    assert table["violation_rate"]["widest"] <= 0.05 < table["violation_rate"]["plug_in"]
