"""The authors' own questions and prompt, each checked against the digest in the manifest of their release."""

import ast
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert._core.streams import Stream
from floorcert.reproduction.studies.real.fetch import obtain
from floorcert.reproduction.studies.real.pools import SOURCE_BLOCKS


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _prompt_in(path: Path) -> str:
    """The text that a Python file assigns to PROMPT. The file is parsed, and never run."""
    try:
        statements = ast.parse(path.read_bytes()).body
    except (SyntaxError, ValueError):
        return ""
    values = (
        own.value for own in statements if isinstance(own, ast.Assign) and ast.unparse(own.targets[0]) == "PROMPT"
    )
    return next((str(value.value) for value in values if isinstance(value, ast.Constant)), "")


def prompt(file: dict[str, Any], sha256: str) -> dict[str, str]:
    """The authors' prompt. It is their text, so it is fetched and not kept here."""

    def fault(path: Path) -> str | None:
        return None if _sha256(_prompt_in(path)) == sha256 else f"no PROMPT with the published SHA-256 {sha256}"

    return {"template": _prompt_in(Path(obtain(file, fault)["path"]))}


def choose(pool: str, qids: Sequence[str], size: int, authors: dict[str, Any]) -> list[tuple[int, str]]:
    """The position in its corpus of each of a pool's questions, and its block in the audit."""
    rng, counts, sizes = Stream(authors["seed"]), authors["corpus_questions"], authors["source_blocks"]
    source, target = (rng.permutation(counts[side]) for side in ("source", "target"))
    if pool == "source":
        blocks = np.repeat(SOURCE_BLOCKS, [sizes[name] for name in SOURCE_BLOCKS])
        positions = source[rng.permutation(len(blocks))]
    elif pool == "target":
        blocks, positions = np.full(size, "weight"), target[:size]
        blocks[Stream(authors["seed"]).permutation(size)[size // 2 :]] = "floor"
    else:
        blocks, positions = np.full(len(qids), ""), np.arange(len(qids))
    parts = {name: positions[blocks == name] for name in sizes} if pool == "source" else {pool: positions}
    fits = len(qids) == counts[pool] and len(positions) == size
    if not fits or any(
        _sha256("".join(qids[at] for at in own)) != authors["qids"][name] for name, own in parts.items()
    ):
        raise InputError(
            f"the {size:,} questions of the {pool} pool are not the authors', by the digest of their ids. To draw others, "
            "set `authors: false` in the workload."
        )
    return list(zip(positions.tolist(), blocks.tolist(), strict=True))
