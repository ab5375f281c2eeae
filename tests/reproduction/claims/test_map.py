import re

import yaml

from floorcert.reproduction.claims import assessment
from floorcert.reproduction.claims.claim import KINDS
from floorcert.reproduction.claims.printed import agrees, span
from floorcert.reproduction.workflow import reference


def test_the_map_is_well_formed(claim_map, root):
    # Quarto's variables have dashes for dots.
    assert len({claim.id.replace(".", "-") for claim in claim_map}) == len(claim_map)
    for claim in claim_map:
        assert re.fullmatch(r"[a-z0-9._-]+", claim.id)
        assert claim.kind in KINDS, claim.id
        assert all((claim.location, claim.description, claim.printed)), claim.id
        assert bool(claim.target and claim.column) or claim.kind == "setting", claim.id
        assert claim.reason or not claim.right, claim.id
        assert (root / "workflow" / "report" / claim.study / "section.yaml").is_file(), claim.id


def test_only_digits_count_as_numbers(claim_map):
    for claim in claim_map:
        assert (claim.kind == "bound") == (claim.printed[0] in "<>["), claim.id
        assert claim.kind != "number" or span(claim.printed), claim.id


def test_each_printed_setting_is_in_the_shipped_config(claim_map, root, monkeypatch):
    shipped = {
        key: value for path in root.glob("config/*.yaml") for key, value in yaml.safe_load(path.read_bytes()).items()
    }
    monkeypatch.setattr(reference, "config", lambda: shipped)
    for claim in claim_map:
        assert claim.group != "paper" or (claim.kind == "setting") == bool(claim.setting), claim.id
        if claim.setting:
            value = assessment.setting(claim.setting, {})
            assert value is not None, claim.id
            assert claim.target or agrees(claim.printed, value), claim.id


def test_a_section_quotes_only_claims_that_are_in_the_report_with_it(claim_map, root):
    groups = {claim.id: claim.group for claim in claim_map}
    for path in root.glob("workflow/report/*/section.yaml"):
        for name in re.findall(r"\{([\w.-]+)\}", yaml.safe_load(path.read_bytes())["text"]):
            assert groups.get(name) in ("paper", path.parent.name), (path, name)
