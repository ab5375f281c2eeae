import pytest

from floorcert.reproduction.studies.lattice.analysis import analyse


@pytest.mark.parametrize("arms", [["bprime"], ["bprime", "mine"]])
def test_a_fit_for_each_kind_of_floor(shards, arms):
    powers = {"zero_margin": 2, "regular": 1}
    rows = [(size, kind, arm, size**power) for size in (2, 3, 5) for kind, power in powers.items() for arm in arms]
    found = analyse(shards("size kind arm onset", *rows))
    assert found["fits"]["slope"].tolist() == pytest.approx([2] * len(arms) + [1] * len(arms))
    assert found["fits"]["kind"][0] == "zero_margin"
    assert ("arm" in found["table"]) == ("arm" in found["fits"]) == (len(arms) > 1)
