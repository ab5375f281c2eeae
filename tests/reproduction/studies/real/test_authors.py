"""Leg 1 asks the authors' questions in the authors' words. Here a made-up release stands in for theirs."""

import gzip
import hashlib
import json

import numpy as np
import pytest

from floorcert._core.errors import InputError
from floorcert._core.files import load
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.real.pools import source_blocks, target_blocks
from floorcert.reproduction.studies.scoring import authors
from floorcert.reproduction.studies.scoring.grading import write_pool

WORDING = "Given {context}, say: {question}"
SCRIPT = b'raise SystemExit("never run")\nOTHER = "x"\nPROMPT = ("Given {context}, "\n  "say: {question}")\n'
COUNTS = {"source": 30, "target": 25, "evaluation": 4}

RNG = np.random.default_rng(7)
A, B, C = RNG.permutation(30), RNG.permutation(25), RNG.permutation(20)
HALVES = np.random.default_rng(7).permutation(10)
CHOSEN = {"lock": A[C[:4]], "weight": A[C[4:12]], "risk": A[C[12:]], "target": B[:10], "evaluation": range(4)}


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


AUTHORS = {
    "seed": 7,
    "corpus_questions": COUNTS,
    "source_blocks": {"risk": 8, "lock": 4, "weight": 8},
    "qids": {name: sha256("".join(f"q{at}" for at in own)) for name, own in CHOSEN.items()},
    "prompt_sha256": sha256(WORDING),
}


def test_the_authors_questions_words_and_blocks_reach_the_audit(server, make_workflow, tmp_path):
    corpora, leg = {}, {}
    for pool, size in (("source", 20), ("target", 10), ("evaluation", None)):
        lines = (
            {"context": f"p{at}", "qas": [{"qid": f"q{at}", "question": "why", "answers": ["x"]}]}
            for at in range(COUNTS[pool])
        )
        body = server.files[f"/{pool}"] = gzip.compress("\n".join(map(json.dumps, lines)).encode())
        corpora[f"{pool}.jsonl.gz"] = {"url": f"{server.url}/{pool}", "md5": hashlib.md5(body).hexdigest()}
        leg[pool] = {"corpus": f"{pool}.jsonl.gz", "size": size}
    server.files["/script"] = SCRIPT
    release = AUTHORS | {"prompt_url": f"{server.url}/script"}
    workflow = make_workflow({"scoring": {"authors": release, "corpora": corpora, "workloads": {"leg1": leg}}})
    workflow(*(f"results/scoring/leg1/work/{pool}_questions.json.gz" for pool in COUNTS), "--cores", "1")

    asked = {pool: load(workflow.results / f"scoring/leg1/work/{pool}_questions.json.gz") for pool in COUNTS}
    assert [row["prompt"] for row in asked["evaluation"]] == [f"Given p{at}, say: why" for at in range(4)]
    for pool, rows in asked.items():
        answers = [(index, "x", int(row["qid"][1:])) for index, row in enumerate(rows)]
        write_pool(rows, [answers], 0.5).to_csv(tmp_path / pool, index=False)
    run = Run("replay", 1)
    blocks = source_blocks(tmp_path / "source", 0.2, run) + target_blocks(tmp_path / "target", run)
    expected = [CHOSEN["lock"], CHOSEN["weight"], CHOSEN["risk"], B[HALVES[:5]], B[HALVES[5:]]]
    assert [sorted(block.scores) for block in blocks] == list(map(sorted, expected))


@pytest.mark.parametrize(("pool", "count", "size"), [("source", 29, 20), ("source", 30, 19), ("target", 25, 9)])
def test_other_questions_are_refused(pool, count, size):
    with pytest.raises(InputError, match="not the authors'"):
        authors.choose(pool, [f"q{at}" for at in range(count)], size, AUTHORS)


@pytest.mark.parametrize("script", [SCRIPT.replace(b"say", b"ask"), b"Access denied!"])
def test_another_prompt_is_not_kept(server, tmp_path, script):
    server.files["/script"] = script
    with pytest.raises(InputError, match="no PROMPT with the published"):
        authors.prompt({"path": str(tmp_path / "script"), "url": f"{server.url}/script"}, sha256(WORDING))
    assert not list(tmp_path.iterdir())
