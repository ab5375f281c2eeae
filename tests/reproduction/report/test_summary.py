import pytest

from floorcert.reproduction.report.summary import reproduction, robustness, tone


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [
        ("exact holds exact", ("good", "Reproduces", "3 as printed")),
        ("exact erratum", ("good", "Reproduces", "1 as printed, 1 erratum")),
        ("erratum erratum not-reproduced", ("warn", "Reproduces in part", "2 errata, 1 not reproduced")),
        ("exact needs-data", ("warn", "Reproduces in part", "1 as printed, 1 unchecked")),
        ("needs-data not-built", ("none", "Cannot be checked", "2 unchecked")),
        ("exact other-config needs-data", ("none", "No verdict", "1 as printed, 2 unchecked")),
        ("exact stale mismatch", ("bad", "Does not reproduce", "1 as printed, 1 in disagreement, 1 unchecked")),
    ],
)
def test_a_finding_is_as_good_as_its_worst_claim_and_settings_do_not_help(verdicts, status):
    claims = [{"kind": "number", "verdict": verdict} for verdict in verdicts.split()]
    assert reproduction([*claims, {"kind": "setting", "verdict": "as-set"}]) == status


def test_only_agreement_looks_good():
    verdicts = ["exact", "holds", "erratum", "not-reproduced", "mismatch", "stale"]
    assert list(map(tone, verdicts)) == ["good", "good", "warn", "bad", "bad", "none"]


def test_across_seeds_the_weakest_main_finding_speaks():
    tallies = {"finding.a": (20, 20), "finding.b": (15, 20), "finding.c": (9, 10), "number": (0, 20)}
    seeds = {name: {"agreeing": str(agreeing), "seeds": str(of)} for name, (agreeing, of) in tallies.items()}
    assert robustness([{"id": name} for name in seeds], seeds) == ("warn", "Holds in 15 of 20", "finding.b")
    assert robustness([{"id": "finding.a"}, {"id": "number"}], seeds) == ("good", "Holds in all 20", "")
    assert robustness([{"id": "finding.z"}, {"id": "number"}], seeds) is None
