"""Reading scored pools, and splitting them into the blocks of the paper's audit."""

import zlib
from pathlib import Path

import numpy as np

from floorcert._core.errors import InputError
from floorcert._core.reader import read_table
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.real.blocks import halves
from floorcert.reproduction.studies.real.population import Population

LEAST_BLOCK = 2
BLOCK = "audit_block"
SOURCE_BLOCKS, TARGET_BLOCKS = ("lock", "weight", "risk"), ("weight", "floor")


def read_pool(path: Path, labelled: bool = True) -> Population:
    """A table with a `score` column and, if `labelled`, a `loss` of 0 or 1. Otherwise losses are not read, and are 0."""
    table = read_table(path, ["score", "loss"] if labelled else ["score"])
    scores = table.numbers("score")
    losses = table.numbers("loss", within=(0, 1)) if labelled else np.zeros_like(scores)
    if (fractional := np.flatnonzero(losses % 1)).size:
        row = int(fractional[0])
        raise InputError(f"{table.where(row)}: the loss is {losses[row]:g}, and the pool audit needs 0 or 1")
    return Population(scores, losses)


def _split(path: Path, rows: Population, names: tuple[str, ...], sizes: list[int], run: Run) -> list[Population]:
    """The blocks that the file names in its column BLOCK, or else random ones of the given sizes.

    Those do not depend on the order of the rows. With a constant seed the blocks of sorted rows would be fixed order
    statistics, and no longer independent samples. So the stream's key holds a digest of the scores.
    """
    table = read_table(path, ["score", BLOCK])
    if BLOCK in table:
        named = np.array(table.text(BLOCK))
        table.refuse(~np.isin(named, names), lambda _: f"column {BLOCK!r} must be one of {', '.join(names)}")
        sizes = [int((named == name).sum()) for name in names]
    if min(sizes) < LEAST_BLOCK:
        raise InputError(f"{path} has {len(rows.scores)} rows, too few to give each of its blocks {LEAST_BLOCK}")
    if BLOCK in table:
        return [Population(rows.scores[named == name], rows.losses[named == name]) for name in names]
    order = np.lexsort((rows.losses, rows.scores))
    shuffled = run.stream(("blocks", zlib.crc32((rows.scores[order] + 0.0).tobytes()))).permutation(order)
    return [Population(rows.scores[block], rows.losses[block]) for block in np.split(shuffled, np.cumsum(sizes)[:-1])]


def source_blocks(path: Path, lock_share: float, run: Run) -> list[Population]:
    """The lock, weight and risk blocks."""
    rows = read_pool(path)
    locked = round(lock_share * len(rows.scores))
    return _split(path, rows, SOURCE_BLOCKS, [locked, *halves(len(rows.scores) - locked)], run)


def target_blocks(path: Path, run: Run) -> list[Population]:
    """The weight and floor blocks."""
    rows = read_pool(path, labelled=False)
    return _split(path, rows, TARGET_BLOCKS, halves(len(rows.scores)), run)
