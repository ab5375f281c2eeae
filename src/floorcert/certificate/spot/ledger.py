"""Every label that a check was given, and the loss that counts for each row."""

from typing import NamedTuple

import numpy as np

from floorcert._core.arrays import Floats, Ints


class Entry(NamedTuple):
    """One label as it was handed in. A `loss` of None is a row that could not be labelled."""

    position: int
    loss: float | None
    correction: bool
    note: str


class Ledger:
    """`losses` is NaN for a row that has no answer yet, and 1 for one that was `skipped`."""

    def __init__(self, bought: Floats) -> None:
        self.losses, self.entries = bought.copy(), list[Entry]()
        known = np.flatnonzero(~np.isnan(bought))
        self.bought = len(known)
        self.seen = {row: {loss} for row, loss in zip(known.tolist(), bought[known].tolist(), strict=True)}
        self.skipped, self.corrected = set[int](), set[int]()

    @property
    def answered(self) -> Ints:
        return np.fromiter(self.seen, np.int64, len(self.seen))

    @property
    def disputed(self) -> list[int]:
        """The rows that were given different losses, and have had no correction since."""
        return [row for row, losses in self.seen.items() if len(losses) > 1 and row not in self.corrected]

    def record(self, entry: Entry) -> bool:
        """Record the entry unless it says nothing new, and return whether it changed a loss that already counted.

        Of two labels for a row the higher counts, since a second look at only the losses would flatter the risk. A label
        that is on record is ignored, so an old sheet does not undo a correction.
        """
        row, loss, before = entry.position, entry.loss, self.losses[entry.position]
        earlier = self.seen.get(row, set())
        if loss is None:
            if row in self.seen:
                return False
            self.losses[row], self.seen[row] = 1.0, earlier
            self.skipped.add(row)
        else:
            if loss in earlier and not (entry.correction and (loss != before or row in self.disputed)):
                return False
            self.losses[row] = max(loss, before) if earlier and not entry.correction else loss
            self.seen[row] = earlier | {loss}
            self.skipped.discard(row)
            (self.corrected.add if earlier and entry.correction else self.corrected.discard)(row)
        self.entries.append(entry)
        return bool(abs(self.losses[row] - before) > 0)
