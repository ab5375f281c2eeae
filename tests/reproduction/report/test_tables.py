from floorcert.reproduction.report.tables import readable

CSV = "n,arm,hidden,bprime_rate,mine_rate,part\n1048576,mine,1,-2.85579e-06,,k_price\n20,bprime,2,0.936987,True,exact_2000\n"


def test_a_table_is_put_in_its_sections_words(tmp_path):
    (tmp_path / "x.csv").write_text(CSV)
    section = {
        "tables": {"x": {"part": "Sweep", "n": "Rows", "{arm}_rate": "{arm}: rate", "absent": "Absent"}},
        "words": {"k_price": "K-price", "exact_{n}": "{n} labels"},
    }
    assert readable(tmp_path / "x.csv", section, {"mine": "My arm"}) == [
        ["Arm", "Sweep", "Rows", "B′: rate", "My arm: rate"],
        ["My arm", "K-price", "1,048,576", "−2.856e-6", "–"],
        ["B′", "2,000 labels", "20", "0.9370", "yes"],
    ]


def test_a_table_with_no_words_is_shown_whole(tmp_path):
    (tmp_path / "x.csv").write_text(CSV)
    head, first, _ = readable(tmp_path / "x.csv", {}, {})
    assert (head[:3], first[-1]) == (["N", "Arm", "Hidden"], "k price")
