import gzip
import json
import random

import pandas as pd

NAMES = ["Ada", "Boris", "Chen", "Dara", "Emeka", "Farah", "Gita", "Hugo"]
TOWNS = ["Oslo", "Lima", "Cairo", "Perth", "Quebec", "Lyon", "Osaka", "Accra"]


def mrqa(passages):
    """Passages of one to six facts, with a question each. Every fourth gold answer is one that no model would give."""
    rng, lines = random.Random(0), [{"header": {"dataset": "towns"}}]
    for index in range(passages):
        facts = list(zip(rng.sample(NAMES, 8), rng.sample(TOWNS, 8), strict=True))[: 1 + index % 6]
        name, town = rng.choice(facts)
        question = {"qid": f"q{index}", "question": f"Where does {name} live?", "answers": [town if index % 4 else "?"]}
        lines.append({"context": " ".join(f"{name} lives in {town}." for name, town in facts), "qas": [question]})
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())


def test_from_questions_to_a_verdict(small_model, server, make_workflow):
    server.files["/towns.jsonl.gz"] = mrqa(36)
    long = {"corpus": "towns.jsonl.gz", "characters": [70, 1000]}
    workload = {
        "model": small_model,
        "source": {"corpus": "towns.jsonl.gz", "characters": [0, 70]},
        "target": long | {"part": [0, 0.5]},
        "evaluation": long | {"part": [0.5, 1]},
    }
    scoring = {"corpora": {"towns.jsonl.gz": {"url": f"{server.url}/towns.jsonl.gz"}}, "workloads": {"towns": workload}}
    workflow = make_workflow({"workload": "towns", "scoring": scoring})

    assert "18 of 18 questions answered" in workflow("scoring", "--cores", "1").stdout
    folder = workflow.results / "scoring" / "towns"
    pools = {pool: pd.read_csv(folder / f"{pool}.csv") for pool in ("source", "target", "evaluation")}
    rows = pd.concat(pools)
    assert sorted(rows["qid"]) == sorted(f"q{index}" for index in range(36))
    assert "loss" not in pools["target"]
    assert rows["score"].lt(0).all()
    losses = rows.dropna(subset="loss").groupby(lambda row: int(rows["qid"][row][1:]) % 4 == 0)["loss"].mean()
    assert losses[True] == 1
    assert losses[False] < 0.5
    assert pd.read_csv(folder / "pool_audit.csv", index_col="arm")["refusals"]["bprime"] == 1000
    assert (folder / "verdict.png").is_file()
    assert server.requests == ["/towns.jsonl.gz"]
