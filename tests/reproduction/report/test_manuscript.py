import pytest
import yaml

from floorcert.reproduction.report.manuscript import variables


@pytest.mark.parametrize(
    ("row", "latex", "quarto"),
    [
        ("-2.002,,-2.0020853", r"\ensuremath{-2.002}", "−2.002"),
        ("9.0e-6,8.7e-6,8.7054e-06", r"\ensuremath{8.7\times10^{-6}}", "8.7×10^−6^"),
        ("-1.89,-1.8849,-1.884898", r"\ensuremath{-1.8849}", "−1.8849"),
        ("583,,16297", r"\ensuremath{16{,}297}", "16,297"),
        ("30%,,0.2995", r"\ensuremath{30\%}", "30%"),
        ("-2.3 -1.7,,-2.3 -1.7", "$-$2.3, $-$1.7", "−2.3, −1.7"),
        ("no-cert,,no-cert", "no-cert", "no-cert"),
    ],
)
def test_a_manuscript_gets_the_computed_value_in_the_printed_form(tmp_path, row, latex, quarto):
    (tmp_path / "claims.csv").write_text(f"id,printed,right,computed\na.b_c,{row}\nunbuilt,1,,\n")
    files = variables(tmp_path / "claims.csv")
    assert files["latex"].endswith(rf"floorcert:a.b_c\endcsname{{{latex}}}" + "\n")
    assert yaml.safe_load(files["quarto"]) == {"a-b_c": quarto}
