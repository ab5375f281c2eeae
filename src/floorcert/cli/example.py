"""Write synthetic files to try `floorcert certify` and `floorcert plan` on.

  source.csv    4,000 labelled rows from before a shift, with their true weights (at most 3)
  target.csv    20,000 rows from after it, with no labels
  audited.csv   the same rows, of which a random 600 are labelled
  drifted.csv   the same again, had the model become worse at every score

With --arms, write two methods to start from for `floorcert compare` instead.

  my_arm.py     a commented method on counts
  mapie_arm.py  a method on rows, which wraps MAPIE

example:
  floorcert example demo
  floorcert certify --target demo/audited.csv --alpha 0.1 --beta 0.6
"""

import argparse
import csv
import io
from pathlib import Path

import numpy as np

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert._core.files import atomic
from floorcert._core.streams import Stream
from floorcert.reproduction.workflow.location import root

SOURCE_ROWS, TARGET_ROWS, LABELS = 4_000, 20_000, 600
CHANNELS = np.array(["web", "email", "phone"])
SOURCE_MIX, TARGET_MIX = np.array([0.6, 0.3, 0.1]), np.array([0.4, 0.35, 0.25])
# Scores on each channel are Beta(shape, 1), so phone traffic is the hardest.
SHAPES = np.array([4.0, 3.0, 2.0])
DRIFT = 0.08


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), help="where to write them (default: here)")
    parser.add_argument("--arms", action="store_true", help="write the methods for floorcert compare")


def _draw(rng: Stream, size: int, mix: Floats) -> tuple[Ints, Floats, Floats]:
    """Channels, scores, and how far each row is from being an error, which it is below 0."""
    channel = rng.choice(len(mix), size, p=mix)
    score = (rng.random(size) ** (1 / SHAPES[channel])).round(4)
    return channel, score, rng.random(size) - (0.02 + 0.7 * (1 - score) ** 1.5)


def _csv(**columns: np.ndarray) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [columns, *zip(*(c.tolist() for c in columns.values()), strict=True)]
    )
    return text.getvalue().encode()


def _files() -> dict[str, bytes]:
    rng = Stream(0)
    channel, score, margin = _draw(rng, SOURCE_ROWS, SOURCE_MIX)
    weight = (TARGET_MIX / SOURCE_MIX)[channel].round(6)
    source = _csv(score=score, loss=(margin < 0).astype(int), channel=CHANNELS[channel], weight=weight)
    channel, score, margin = _draw(rng, TARGET_ROWS, TARGET_MIX)
    sampled = rng.permutation(TARGET_ROWS) < LABELS
    files = {"source.csv": source, "target.csv": _csv(score=score, channel=CHANNELS[channel])}
    for name, drift in (("audited.csv", 0), ("drifted.csv", DRIFT)):
        loss = np.where(sampled, np.where(margin < drift, "1", "0"), "")
        files[name] = _csv(score=score, loss=loss, channel=CHANNELS[channel])
    return files


def run(arguments: argparse.Namespace) -> int:
    arms = {path.name: path.read_bytes() for path in sorted(root().glob("resources/arms/*.py"))}
    files = {arguments.folder / name: contents for name, contents in (arms if arguments.arms else _files()).items()}
    for path, contents in files.items():
        if path.exists() and path.read_bytes() != contents:
            raise InputError(f"{path} exists and is not the example, so nothing was written. Choose another folder.")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for path, contents in files.items():
        with atomic(path) as scratch:
            scratch.write_bytes(contents)
        print(path)
    return 0
