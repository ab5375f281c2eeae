"""The checks behind the `crc` target, and agreement with MAPIE."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from floorcert import conformal_risk_control
from floorcert.arms import crc
from floorcert.counts import REFUSED, Labelled, Setting
from floorcert.reproduction.studies.crc.audit import choice_law
from floorcert.reproduction.studies.crc.proof import labelled_examples, missed_shares


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_mapie_on_a_multi_label_example(seed):
    mapie = pytest.importorskip("mapie.risk_control", reason="MAPIE is not installed")
    rng, thresholds, alphas = np.random.default_rng(seed), np.arange(100) / 100, np.array([0.03, 0.11, 0.23, 0.41])
    effects = rng.standard_normal((8, 6))
    features, labels = labelled_examples(rng, effects, 300 + seed)
    scores = 1 / (1 + np.exp(-features @ effects))
    peer = mapie.MultiLabelClassificationController(
        lambda rows: rows, risk="recall", method="crc", target_level=1 - alphas, predict_params=thresholds
    ).calibrate(scores, labels.astype(int))
    losses = missed_shares(scores, labels, thresholds[::-1])
    ours = [thresholds[::-1][conformal_risk_control(losses, alpha=alpha).index] for alpha in alphas]
    assert ours == peer.best_predict_param.tolist()
    assert len(set(ours)) == len(alphas)


def test_the_exact_law_is_that_of_the_rule():
    rng, risks = np.random.default_rng(2), np.array([0.6, 0.4, 0.25, 0.1])
    results = [conformal_risk_control(rng.random((19, 1)) < risks, alpha=0.3) for _ in range(4000)]
    shares = np.bincount([result.index for result in results if not result.fallback]) / 4000
    assert shares == pytest.approx(choice_law(risks, 19, 0.3), abs=0.025)
    assert not choice_law(risks, 2, 0.3).any()


@pytest.mark.parametrize("rows", [3, 9, 40])
def test_the_arm_is_the_rule_on_the_rows_own_losses(rows):
    rng, setting = np.random.default_rng(rows), Setting(0.2, 0.5, 0.05, 1, np.zeros(6, int), np.array([0, 2, 3, 5]))
    for _ in range(50):
        bins, lost = rng.integers(6, size=rows), rng.random(rows) < 0.4
        losses = lost[:, None] & (bins[:, None] <= [*setting.lattice[::-1], -1])
        sums = np.bincount(bins, lost, 6)[None]
        counts = SimpleNamespace(source=Labelled(rows, np.bincount(bins, minlength=6)[None], sums, sums))
        assert crc.decide(counts, setting) == [3, 2, 1, 0, REFUSED][conformal_risk_control(losses, alpha=0.2).index]


def test_the_target_shows_what_is_and_is_not_promised(make_workflow):
    small = {"held_out": {"rows": 4}, "conditional": {"training_sets": 3}, "gap": {"sizes": {"rungs": 8}}}
    workflow = make_workflow({"crc": small, "crc_audit": {"sizes": {"rungs": 4}}})
    workflow("crc", "--cores", "1")
    held_out, conditional, gap, audit = (
        pd.read_csv(workflow.results / "crc" / f"crc_{name}.csv", index_col=0).squeeze("columns")
        for name in ("held_out", "conditional", "gap", "audit")
    )
    assert held_out["failures"] == 0 < min(held_out["equalities"], held_out["failures_without_correction"])
    assert conditional["most_expected_loss"] <= 0.1 < conditional["mean_loss_if_calibrated_on_training_rows"]
    assert 0 <= gap["least_share_of_limit"] < gap["most_share_of_limit"] <= 1
    assert (audit["max_source_marginal_risk"] <= 0.2).all()
    assert audit.query("max_target_marginal_risk <= 0.2").index.tolist() == ["unshifted"]
    assert (audit[["max_above_alpha", "max_below_floor"]] > 0.05).all(axis=None)
    cells = pd.read_csv(workflow.results / "crc" / "audit_cells.csv")
    assert cells["simulated_violation_rate"].to_numpy() == pytest.approx(
        cells["violation_rate"], abs=4 * 0.5 / 2000**0.5
    )
