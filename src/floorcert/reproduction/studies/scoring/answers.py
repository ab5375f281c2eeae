"""Answering a pool's questions in shards that resume."""

import hashlib
import json
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert._core.files import load, save

SECONDS_BETWEEN_REPORTS = 10


def _answerer(model: dict[str, Any]) -> Callable[[list[str]], list[Any]]:
    try:
        from floorcert.reproduction.studies.scoring.generation import Answerer
    except ModuleNotFoundError as error:
        raise InputError(
            f"scoring needs {error.name}. In the project's folder, run: pip install '.[scoring]'"
        ) from error
    return Answerer(**model)


def _identity(model: dict[str, Any]) -> list[Any]:
    """All that an answer depends on besides its batch: the settings, the code, and the files of a model in a folder."""
    files = sorted(path for path in Path(model["name"]).glob("*") if path.is_file())
    stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return [model, stamps, Path(__file__).with_name("generation.py").read_text(encoding="utf-8")]


def answer_shard(
    questions: list[dict[str, Any]],
    pool: str,
    shard: str,
    shards: str,
    model: dict[str, Any],
    batch_size: int,
    kept: str,
) -> list[tuple[int, str, float]]:
    """The position, answer and score of each question of a shard.

    Prompts of like length share a batch, and shards take the batches in turn, so no score depends on the number of
    shards. Each batch is saved in the folder `kept` under a digest of all that decides it, and is never computed again.
    """
    order = sorted(range(len(questions)), key=lambda index: -len(questions[index]["prompt"]))
    batches = [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
    batches = batches[int(shard) - 1 :: int(shards)]
    answerer, identity = cache(lambda: _answerer(model)), _identity(model)
    Path(kept).mkdir(parents=True, exist_ok=True)
    rows: list[tuple[int, str, float]] = []
    total, reported = sum(map(len, batches)), time.monotonic()
    for batch in batches:
        prompts = [questions[index]["prompt"] for index in batch]
        path = Path(
            kept, hashlib.sha256(json.dumps([identity, prompts], sort_keys=True).encode()).hexdigest() + ".json"
        )
        if not path.exists():
            save([(answer.text, answer.score) for answer in answerer()(prompts)], path)
        rows += [(index, text, score) for index, (text, score) in zip(batch, load(path), strict=True)]
        if len(rows) == total or time.monotonic() > reported + SECONDS_BETWEEN_REPORTS:
            print(f"{pool} pool, shard {shard} of {shards}: {len(rows):,} of {total:,} questions answered", flush=True)
            reported = time.monotonic()
    return rows
