"""Drawing a pool's questions from a corpus, and wording their prompts."""

import re
import zlib
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.scoring.authors import choose
from floorcert.reproduction.studies.scoring.corpus import Passage, read_corpus


def _belongs(passage: Passage, spec: dict[str, Any]) -> bool:
    """A passage's place in [0, 1) depends on its text alone, so pools with disjoint `part`s never share a passage."""
    shortest, longest = spec.get("characters", (0, float("inf")))
    start, stop = spec.get("part", (0, 1))
    place = zlib.crc32(passage.text.encode()) / 2**32
    return shortest <= len(passage.text) < longest and start <= place < stop


def _fill(template: str, passage: str, question: str) -> str:
    return re.sub(
        r"\{(passage|context|question)\}", lambda match: question if match[1] == "question" else passage, template
    )


def draw(
    pool: str,
    spec: dict[str, Any],
    prompt: dict[str, Any],
    run: Run,
    corpus_path: Path | None = None,
    receipt: Any = None,
    authors: dict[str, Any] | None = None,
    wording: Any = None,
) -> list[dict[str, Any]]:
    """A random sample of the questions that `spec` selects, in a corpus of the user's or a fetched one.

    With `authors` the sample is theirs, and `wording` holds their prompt. The target pool's gold answers are never read.
    """
    path = corpus_path or Path(receipt["path"])
    passages = [passage for passage in read_corpus(path, labelled=pool != "target") if _belongs(passage, spec)]
    questions = [(passage.text, question) for passage in passages for question in passage.questions]
    size = spec.get("size") or max(len(questions), 1)
    if size > len(questions):
        raise InputError(f"{path} has {len(questions):,} questions for the {pool} pool, which needs {size:,}")
    if authors:
        chosen = choose(pool, [question.qid for _, question in questions], size, authors)
    else:
        chosen = [(index, "") for index in run.stream(("questions", pool)).permutation(len(questions))[:size]]
    template, rows = (wording or prompt)["template"] or prompt["plain"], []
    for index, block in chosen:
        passage, question = questions[index]
        text = _fill(template, passage[: prompt["passage_characters"]], question.text)
        rows.append({"qid": question.qid, "prompt": text, "answers": question.answers, "block": block})
    return rows
