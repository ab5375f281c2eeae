"""Stored certificates, and the page of evidence."""

import json
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from floorcert import Certificate, InputError, certify

RELEASED = sorted((Path(__file__).parent / "released").glob("*.json"))
HOSTILE = '<script>alert(1)</script> $\\frac$ & "'


@pytest.fixture(scope="module")
def by_segment():
    scores = np.random.default_rng(0).random(2_000)
    return certify(
        target_scores=scores, target_losses=scores < 0.2, target_segments=[HOSTILE, "b"] * 1_000, alpha=0.1, beta=0.5
    )


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_released_certificates_open_whole(path):
    stored, result = json.loads(path.read_bytes()), Certificate.load(path)
    assert {name: result.to_dict()[name] for name in stored} == stored | {"format_version": 2}
    assert result.accepts([result.threshold, result.threshold - 1e-4, np.nan]).tolist() == [1, 0, 0]
    assert result.accepts(np.array([result.threshold], np.float32))
    assert stored["digest"] in result.to_html()


def test_a_certificate_survives_saving(by_segment, tmp_path):
    by_segment.save(tmp_path / "c.json")
    assert Certificate.load(tmp_path / "c.json") == by_segment
    (tmp_path / "c.json").write_text(
        (tmp_path / "c.json").read_text(), encoding="utf-16"
    )  # as PowerShell's > writes it
    assert Certificate.load(tmp_path / "c.json") == by_segment


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 3}, "Upgrade floorcert"),
        ({"threshold": 0.1}, "it was edited"),
        ({"certified": False}, "it was edited"),
        ({"accept": "score > threshold"}, "it was edited"),
        ({"alpha": "0.1"}, "field alpha is damaged"),
        ({"extra": 1}, "unknown field 'extra'"),
        (None, "not written by certify"),
    ],
)
def test_a_damaged_certificate_is_named(tmp_path, changes, message):
    (tmp_path / "c.json").write_text(json.dumps(changes and json.loads(RELEASED[0].read_bytes()) | changes))
    with pytest.raises(InputError, match=f"c.json is not a certificate.*{message}"):
        Certificate.load(tmp_path / "c.json")


def test_a_refusal_cannot_be_applied():
    with pytest.raises(InputError, match=r"refusal \(no-evidence\)"):
        certify(target_scores=[1, 2], alpha=0.1, beta=0.5).accepts([1])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.links = set(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text_and_the_page_needs_no_other_file(by_segment):
    for html in (by_segment.to_html(f"floorcert certify {HOSTILE}"), by_segment._repr_html_()):
        page = Page(html)
        assert "script" not in page.tags
        assert repr(HOSTILE) in page.text
        assert all(link.startswith("data:") for link in page.links)
    assert "img" in Page(by_segment.to_html()).tags
