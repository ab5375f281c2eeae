from floorcert.reproduction.studies.head_to_head.analysis import analyse


def test_the_cells_that_each_arm_wins(shards, figures):
    cells = {"score": [0, 1, 47, 50, 49], "bprime": [0, 0, 46, 49, 60], "mine": [0, 0, 0, 0, 0]}
    rows = [(n, arm, 100, own[n], own[n] // 20) for n in range(5) for arm, own in cells.items()]
    found = analyse(shards("n arm replications outputs violations", *rows), {"powered_outputs": 47})
    names = ("cells_with_output", "cells_at_half", "powered_cells", "violations")
    counts = {"score": (4, 1, 3, 6), "bprime": (3, 1, 2, 7), "mine": (0, 0, 0, 0)}
    assert figures(found["summary"]) == (
        {f"{arm}_{name}": count for arm, own in counts.items() for name, count in zip(names, own, strict=True)}
        | {"cells_score_at_least_bprime": 4, "cells_score_above_bprime": 3, "extra_powered_cells": 1}
        | {"cells_mine_at_least_bprime": 2, "cells_mine_above_bprime": 0, "mine_extra_powered_cells": -2}
    )
    assert found["table"]["score_outputs"].tolist() == cells["score"]
