"""Searches and escalation, on arms whose outputs are set in advance."""

import math

import pytest
from scipy.stats import beta, binom

from floorcert.reproduction.engine import escalation, search, tasks
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.search import Criterion, first_passing, passes, required_size
from floorcert.reproduction.engine.streams import Run, spawn_key
from floorcert.reproduction.engine.trial import Lab

LAB = Lab(Run("pooled", 0), {}, 0.2, 0.05)


@pytest.fixture
def scripted(monkeypatch):
    """Make trials in which an arm's totals are functions of n, spread evenly over the replications."""

    def script(outputs, violations=lambda n: 0):
        class Scripted:
            cost, made = 100, []

            def __init__(self, lab, probe, arms):
                self.probe, self.done, self.arms = probe, 0, arms
                self.made.append(self)

            def run(self, until=None):
                assert until is None or self.done < until <= self.probe.replications
                self.done = until or self.probe.replications
                return self

            def outputs(self, arm):
                assert arm in self.arms
                return outputs(self.probe.n * len(arm)) * self.done // self.probe.replications

            def violations(self, arm):
                return violations(self.probe.n) * self.done // self.probe.replications

        for module in (search, tasks):
            monkeypatch.setattr(module, "Trial", Scripted)
        return Scripted

    return script


def probe(n, replications=100):
    return Probe("world", 0.5, n, n, [3], replications, 50, value=n)


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize(
    ("outputs", "violations", "passing"),
    [(269, 21, True), (268, 0, False), (500, 22, False), (500, 0, True), (0, 0, False)],
)
def test_a_probe_passes_one_count_either_side(scripted, shortcuts, outputs, violations, passing):
    trial = scripted(lambda n: outputs, lambda n: violations)(LAB, probe(1, 500), ["a"])
    assert passes(Lab(LAB.run, {}, 0.2, 0.05, shortcuts), trial, "a", Criterion(269, 22)) == passing
    assert trial.done == 500 or (shortcuts and outputs != 269)
    assert outputs or not shortcuts or trial.done < 40


def onsets(sizes, frequency, arms=("a",), interpolate=False, interval=False):
    arguments = {"probes": [vars(probe(n)) for n in sizes], "frequency": frequency}
    rows = tasks.KINDS["onset"](LAB, arms, **arguments, interpolate=interpolate, interval=interval)
    return [value for row in rows for value in row.values()]


def test_an_onset_is_the_first_probe_that_reaches_the_frequency(scripted):
    """The arm `aa` needs half the size that `a` does."""
    trial = scripted(lambda n: min(n, 100) if n != 90 else 0)
    assert onsets([10, 39, 40, 79, 80, 90, 95], 0.8, ["a", "aa"]) == [80, 40]
    assert [(made.probe.n, made.arms) for made in trial.made[2:]] == [(40, ("a", "aa")), (79, ("a",)), (80, ("a",))]
    assert onsets([99, 100], 1) == [100]
    assert onsets([10, 79], 0.8) == onsets([], 0.8) == [None]


def test_interpolation_is_linear_in_the_frequency_and_in_the_log(scripted):
    scripted(lambda n: {10: 0, 100: 20, 1000: 70, 10_000: 100}[n])
    assert onsets([10, 100, 1000], 0.5, interpolate=True) == pytest.approx([10**2.6])
    assert onsets([1000, 10_000], 0.5, interpolate=True) == [1000]
    error = 1.96 * math.sqrt(0.64 * 0.36 / 100)
    expected = [10**2.88, 10 ** (2.88 - error / 0.5), 10 ** (3 + (error - 0.06) / 0.3)]
    assert onsets([10, 100, 1000, 10_000], 0.64, interpolate=True, interval=True) == pytest.approx(expected)
    assert onsets([10, 100, 10_000], 0.01, interval=True) == [100, 100, 100]
    assert onsets([10, 100, 10_000], 0.99, interval=True) == [10_000] * 3


def test_probes_that_are_proved_hopeless_are_drawn_only_to_interpolate(scripted, monkeypatch):
    trial = scripted(lambda n: 100 * (n >= 18))

    def unlikely(lab, probes, arms, chance, pieces, violations):
        assert (lab, len(probes), arms, violations) == (LAB, 4, ["bprime"], False)
        assert binom.sf(49, 100, chance) < 1e-9
        return [True, True, False, True]

    monkeypatch.setattr(search, "unlikely", unlikely)
    found = first_passing(LAB, [probe(n) for n in (1, 2, 3, 4)], ["bprime", "a"], Criterion(50))
    assert [own.probe.n for own in found["bprime"]] == [2, 3]
    assert found["a"] == (None, None)
    assert [(own.probe.n, own.done > 0) for own in trial.made if "bprime" in own.arms] == [(3, True), (2, False)]


@pytest.mark.parametrize(
    ("least", "tolerance", "tried", "found"),
    [
        (700, 1.1, [250, 500, 1000, 707, 594, 648], 707),
        (700, 1000 / 500, [250, 500, 1000], 1000),
        (100, 1.3, [250, 176, 148], 148),
        (2000, 1.5, [250, 500, 1000, 2000, 1414], 2000),
        (2001, 1.1, [250, 500, 1000, 2000], None),
    ],
)
def test_bracketing_and_bisection(scripted, least, tolerance, tried, found):
    trial = scripted(lambda n: 100 * (n >= least))
    assert required_size(LAB, probe(250), "a", Criterion(50), 3999, tolerance) == found
    phases = ["bracket" if n % 250 == 0 else "bisect" for n in tried]
    assert [own.probe.key for own in trial.made] == [
        spawn_key((3, "a", *pair)) for pair in zip(phases, tried, strict=True)
    ]


def test_bisection_ends_at_neighbouring_sizes(scripted):
    scripted(lambda n: 100 * (n >= 8))
    assert required_size(LAB, probe(4), "a", Criterion(50), 99, 1) == 8


def test_a_cell_is_uncertain_while_its_interval_is_wide_for_its_frequency():
    for replications in (1000, 4000, 8000):
        for outputs in range(0, replications + 1, 10):
            low, high = (
                beta.ppf(0.05, outputs, replications - outputs + 1),
                beta.ppf(0.95, outputs + 1, replications - outputs),
            )
            frequency = outputs / replications
            expected = 0.05 < frequency < 0.95 and 0 < min(0.0125, abs(frequency - 0.5) / 2) <= (high - low) / 2
            assert escalation.uncertain(outputs, replications, [0.05, 0.95], 0.05) == expected
    assert [escalation.uncertain(count, 20, [0.05, 0.95], 0.05) for count in (1, 2, 18, 19)] == [
        False,
        True,
        True,
        False,
    ]


def test_escalation_doubles_until_the_watched_arm_is_settled(monkeypatch):
    calls = []

    def perform(lab, task, arms):
        assert not lab.shortcuts
        own = task["arguments"]["probe"]
        calls.append((task["labels"], own["start"], own["replications"]))
        return [
            {"arm": arm, **own, "outputs": own["replications"] * (task["labels"] if arm == "b" else 1)} for arm in arms
        ]

    monkeypatch.setattr(escalation, "perform", perform)
    seeds = [{"labels": rate, "arguments": {"probe": {}}} for rate in (0.5, 0.3, 0)]
    first = [
        {"task": task, "arm": "b", "outputs": outputs, "replications": 100}
        for task, outputs in ((2, 15), (1, 30), (0, 0))
    ]
    shared = seeds, {}, ["a", "b"], LAB.run, {"alpha": 0.2, "delta": 0.05}, False
    extra = escalation.escalate(
        [first, [first[1] | {"task": 0, "arm": "a"}]], *shared, {"arm": "b", "band": [0.05, 0.95], "times": 3}
    )
    assert calls == [(0.3, 100, 100), (0.3, 200, 200), (0.3, 400, 400), (0, 100, 100), (0, 200, 200)]
    assert escalation.follow(extra, *shared) == extra
    assert [row["task"] for row in extra] == [1] * 6 + [2] * 4


def test_arms_that_start_at_different_probes(scripted, monkeypatch):
    scripted(lambda n: 100)
    monkeypatch.setattr(search, "unlikely", lambda lab, probes, arms, *_: [True] * {"score": 1, "bprime": 3}[arms[0]])
    found = first_passing(LAB, [probe(n) for n in (1, 2, 3, 4)], ["score", "bprime"], Criterion(50))
    assert {arm: [own.probe.n for own in pair] for arm, pair in found.items()} == {"score": [1, 2], "bprime": [3, 4]}


@pytest.mark.parametrize("proved", [True, False])
def test_violations_are_counted_unless_they_are_proved_rare(scripted, monkeypatch, proved):
    trial = scripted(lambda n: 500, lambda n: 500)(LAB, probe(1, 500), ["bprime"])
    monkeypatch.setattr(
        search, "unlikely", lambda lab, probes, arms, chance, pieces, violations: [proved and violations]
    )
    assert passes(LAB, trial, "bprime", Criterion(269, 22)) == proved


def test_an_interval_exactly_as_wide_as_the_limit_is_uncertain(monkeypatch):
    monkeypatch.setattr(escalation, "upper_bound", lambda *_: 0.025)
    monkeypatch.setattr(escalation, "lower_bound", lambda *_: 0)
    assert escalation.uncertain(20, 100, [0.05, 0.95], 0.05)
