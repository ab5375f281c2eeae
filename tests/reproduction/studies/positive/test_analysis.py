from floorcert.reproduction.studies.positive.analysis import analyse


def test_the_first_size_that_always_certifies(shards):
    ladders = {(0.2, "a"): [99, 100, 100], (0.2, "b"): [100, 100, 100], (0.1, "a"): [0, 0, 100]}
    rows = [(*key, 100, outputs, 0, 3) for key, ladder in ladders.items() for outputs in ladder]
    found = analyse(shards("slack arm replications outputs violations usual_policy", *rows))
    assert found["table"].index[found["table"]["first_full"]].tolist() == [1, 3, 8]
    assert found["summary"]["outputs"].tolist() == [399, 300]
