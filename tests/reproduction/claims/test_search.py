"""Most of queries.tsv is typed or pasted as the paper has it. Each line gives all that its query should find."""

from pathlib import Path

import pytest

from floorcert.reproduction.claims.search import look_up

QUERIES = [
    line.split("\t") for line in Path(__file__).with_name("queries.tsv").read_text(encoding="utf-8").splitlines()
]


@pytest.fixture
def ids(claim_map):
    """What a query finds among the paper's claims and those of its theory."""
    claims = [claim for claim in claim_map if claim.group in ("paper", "theory")]
    return lambda query: [claim.id for claim in look_up(claims, query).found]


@pytest.mark.parametrize(("query", "wanted"), QUERIES)
def test_a_query_finds_its_claims_and_no_others(ids, query, wanted):
    assert ids(query) == wanted.split()


def test_every_claim_is_found_by_its_id_its_value_and_each_of_its_places(claim_map):
    for claim in claim_map:
        for query in (claim.id, claim.printed, *claim.location.split(";")):
            assert claim in look_up([claim], query).found, (claim.id, query)


@pytest.mark.parametrize(
    "spellings",
    [
        ["table 4", "Table4", "Table~4"],
        ["G.9", "appendix g.9", "App. G.9", "§G.9"],
        ["section 5.1", "§5.1", "Sec. 5.1", "5.1"],
        ["C1", "claim c1"],
        ["figure 1b", "Fig. 1(b)", "figure 1"],
    ],
)
def test_a_place_has_many_spellings(ids, spellings):
    first, *others = map(ids, spellings)
    assert first
    assert all(found == first for found in others)


def test_a_place_holds_its_parts_and_nothing_else(ids):
    assert "bite.slope" not in ids("table 4")
    assert "surface635.cells" in ids("G.10")
    assert "surface635.cells" not in ids("G.1")
    assert set(ids("§5.1")) < set(ids("section 5"))
    assert set(ids("G.1") + ids("G.9")) < set(ids("appendix g"))
    assert set(ids("figure 6a")) < set(ids("figure 6"))


def test_a_study_is_found_by_its_name(ids):
    assert {"breakage.n", "finding.breakage_onset"} < set(ids("breakage"))


@pytest.mark.parametrize(
    ("query", "place"), [("table 3", "Table 3"), ("C.1", "Appendix C.1"), ("fig. 2 slope", "Figure 2")]
)
def test_a_place_with_no_claims_says_so(claim_map, query, place):
    assert look_up(claim_map, query) == ([], f"No claim comes from {place}.", [])


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("2.002", "bite.slope"),
        ("0.9361", "pairs.f1.localized"),
        ("bite.slpoe", "bite.slope"),
        ("spearmen", "pairs.f1.ess"),
    ],
)
def test_near_matches_are_suggested(claim_map, query, first):
    found, message, near = look_up(claim_map, query)
    assert (found, message, near[0].id) == ([], f"No claim matches “{query}”.", first)


@pytest.mark.parametrize("query", ["[", "\\", "%", "1e999", "99^99", "987654321", "中", "[0.936,123456789e9]"])
def test_nonsense_finds_nothing(ids, query):
    assert ids(query) == []
