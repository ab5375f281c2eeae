import pytest

from floorcert.reproduction.claims.printed import agrees


@pytest.mark.parametrize(
    ("printed", "right", "wrong"),
    [
        (".936", "0.93639", "0.93651"),
        ("-2.002", "-2.0020853", "2.002"),
        ("107,157", "107157", "107158"),
        ("9.0e-6", "9.04e-06", "8.7054e-06"),
        ("0.150", "0.15016", "0.151"),
        ("0.12", "0.125", "0.1251"),
        ("13.3%", "0.1334", "13.3"),
        ("7/16", "0.4375", "0.43751"),
        ("[-2,0]", "-0.57", "0.01"),
        ("<=0.05", "0.05", "0.0501"),
        (">149,383", "149384", "149383"),
        ("true", "True", "False"),
        ("censored", "", "0"),
        ("0", "0.0", ""),
        ("<=0.05", "0", "nan"),
    ],
)
def test_each_printed_form(printed, right, wrong):
    assert agrees(printed, right)
    assert not agrees(printed, wrong)
