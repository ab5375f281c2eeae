"""The `theory` target, on a small grid."""

import pandas as pd
import pytest

from floorcert import InputError
from floorcert.reproduction.engine.design import make_worlds
from floorcert.reproduction.engine.streams import Run


@pytest.fixture(scope="module")
def table(make_workflow):
    workflow = make_workflow({"grid": {"sizes": {"low": 256}}})
    workflow("theory", "--cores", "1")
    return lambda name: pd.read_csv(workflow.results / "theory" / f"theory_{name}.csv")


def test_every_construction_checks_out(table):
    assert table("constructions")["errata"].tolist() == [0] * 8


def test_the_printed_procedures_are_valid_and_cost_more(table):
    assert table("printed_audit")["violations"].tolist() == [0] * 4
    assert (table("printed_onsets")["bprime_ratio"] > 5).all()
    assert (table("phases")["half_strip_cells"] > 0).all()
    readouts = table("readouts").set_index("quantity")["value"]
    assert readouts.filter(like="observed").sum() == readouts["replications"]
    assert readouts["frontier_bounds_too_high"] == 0 < readouts["frontier_bounds_at_floor"]


def test_valid_arms_refuse_inside_the_window_and_the_control_does_not(table):
    window = table("window")
    valid = window.query("bound_applies and arm != 'plug_in'")
    assert (valid["most_frequency_cp_ucb"] < 0.5).all()
    # An arm that never certified would pass for nothing.
    assert (valid.query("arm not in ['dro_box', 'score']")["censored_onsets"] == 0).all()
    assert (valid["least_onset_over_exact_window"].dropna() > 1).all()
    assert (window.query("arm == 'plug_in'")["most_violation_rate_in_twin"] > 0.25).all()
    assert window.query("arm == 'oracle_printed' and axis == 'm'")["most_frequency_inside"].item() == 1


def test_only_a_coarse_partition_is_fooled(table):
    rows = table("coarse_partition")
    fooled = rows.query("most_violation_rate > 0.05")
    assert set(zip(fooled["world"], fooled["partition"], strict=True)) == {("infeasible", "coarse")}
    assert fooled["arm"].tolist() == ["bprime", "bprime_printed", "stratified"]
    assert (rows.query("world == 'feasible'")["most_frequency"] == 1).all()


def test_bprime_certifies_where_the_box_does_not(table):
    frequencies = table("separation").set_index("arm")["most_frequency"]
    assert frequencies[["bprime", "bprime_printed", "dro_box"]].tolist() == [1, 1, 0]


def test_a_window_outside_the_theorem_is_refused():
    design = {"design": "theory.window_design", "beta": 0.6, "kappa": 0.08, "slacks": [0.04]}
    with pytest.raises(InputError, match="Theorem 5 needs alpha in"):
        make_worlds(design, {}, {"alpha": 0.1, "delta": 0.05}, Run("pooled", 1))
