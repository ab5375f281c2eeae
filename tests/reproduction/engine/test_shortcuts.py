from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import hypergeom

from floorcert.reproduction.engine import reach
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.stopping import ERROR, quota
from floorcert.reproduction.engine.trial import Trial


@pytest.mark.parametrize(("total", "needed"), [(400, 320), (500, 23), (600, 300), (800, 400), (20, 20), (20, 1)])
def test_stopping_limits_are_the_hypergeometric_tails(total, needed):
    rule, done = quota(total, needed), np.arange(1, total + 1)
    no, yes = rule.no[1:], rule.yes[1:]
    assert (hypergeom.cdf(no, total, needed, done) < ERROR).all()
    assert (hypergeom.cdf(no + 1, total, needed, done) >= ERROR).all()
    assert (hypergeom.sf(yes - 1, total, needed - 1, done) < ERROR).all()
    assert (hypergeom.sf(yes - 2, total, needed - 1, done) >= ERROR).all()
    assert (no[-1], yes[-1]) == (needed - 1, needed)


CASES = {
    "bite": {"slacks": [0.08], "sizes": {"low": 2000, "high": 30000, "rungs": 8}, "replications": 100},
    "pairs": {"ratios": [1.9], "pairs_per_ratio": 1, "replications": 150},
    "dense": {"floors": [0.3], "surfaces": [{"points": 2, "replications": 100}]},
    "head_to_head": {
        "worlds": ["continuum1"],
        "sizes": [2000, 139597, 262144],
        "corner": {"rungs": 0},
        "replications": 100,
    },
}


@pytest.mark.parametrize("sampler", ["replay", "pooled"])
@pytest.mark.parametrize("name", CASES)
def test_shortcuts_save_draws_and_change_no_answer(study, name, sampler, monkeypatch):
    drawn, run = [], Trial.run

    def counted(trial, until=None):
        before = trial.done
        drawn[-1] += run(trial, until).done - before
        return trial

    monkeypatch.setattr(Trial, "run", counted)
    answers = []
    for shortcuts in (True, False):
        drawn.append(0)
        rows = study(name, sampler=sampler, shortcuts=shortcuts, **CASES[name]).rows()
        answers.append([(row.get("onset"), row.get("outputs"), row.get("violations")) for row in rows])
    assert answers[0] == answers[1]
    assert len(set(answers[0])) > 1
    assert drawn[0] < drawn[1]


def test_the_skipping_argument_holds_at_an_error_that_can_be_seen(study, monkeypatch):
    """At 1e-9 no simulation could catch a wrong bound. At 0.5 for one replication, the skipped probes come near firing."""
    monkeypatch.setattr(reach, "ERROR", 0.5)
    sizes = {"low": 1000, "high": 400_000, "rungs": 9}
    options = {"sampler": "pooled", "sizes": sizes, "corner": {"rungs": 0}, "replications": 1}
    skipping, whole = study("head_to_head", **options), study("head_to_head", shortcuts=False, **options)
    outputs = {"known": [], "tally": []}
    for planned, task in zip(skipping.tasks, whole.tasks, strict=True):
        trial = Trial(whole.lab, replace(Probe(**task["arguments"]["probe"]), replications=40), task["arms"]).run()
        outputs[planned["kind"]].append(max(map(trial.outputs, task["arms"])))
    assert max(outputs["known"]) <= 20
    assert max(outputs["tally"]) == 40
    assert len(outputs["known"]) > 5 * len(outputs["tally"])
