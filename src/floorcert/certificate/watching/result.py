"""The answer of `watch`, as an object, as plain data and as text."""

import json
import zlib
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
from numpy.random import PCG64, RandomState

from floorcert._core.arrays import Bools, Ints
from floorcert.certificate import text
from floorcert.certificate.promise import whole
from floorcert.certificate.text import percent, stated

FORMAT_VERSION = 1
RISK, COVERAGE = "risk", "coverage"
SHOWN_BATCHES = 8


@dataclass(frozen=True)
class Track:
    """One half of the promise, for one segment, through the batches.

    Attributes
    ----------
    cause, segment, limit
        ``"risk"`` or ``"coverage"``, the segment if the certificate has any, and alpha or beta.
    counts, rates
        For each batch, the accepted rows with labels and their mean loss, or the rows and the share accepted.
    evidence
        After each batch, the base-10 log of the evidence over what an alarm needs. The alarm is raised at 0.
    raised, since, estimate
        The batch at which the alarm was raised, the one at which the trouble likeliest began, and the rate between them.
    detectable, detectable_latest
        With no alarm, the rate that would have raised one about half of the time, had it held through all batches, or in the
        latest that has rows to count. None if no rate would have.
    """

    cause: str
    segment: str | None
    limit: float
    counts: tuple[int, ...]
    rates: tuple[float | None, ...]
    evidence: tuple[float, ...]
    raised: str | None = None
    since: str | None = None
    estimate: float | None = None
    detectable: float | None = None
    detectable_latest: float | None = None

    def __str__(self) -> str:
        risk = self.cause == RISK
        whose = f"The {self.cause}" + ("" if self.segment is None else f" of {self.segment!r}")
        bound = f"above alpha ({stated(self.limit)})" if risk else f"below beta ({stated(self.limit)})"
        if self.estimate is not None:
            return (
                f"{whose} was {bound}, most likely from batch {self.since} on. It averaged {percent(self.estimate)} from "
                f"there to the alarm, which was raised at batch {self.raised}."
            )
        data = f"{sum(self.counts):,} " + ("labels of accepted rows" if risk else "rows")
        if self.detectable is None:
            return f"{whose} is not watched yet: {data} could not have shown that it is {bound}."
        latest = self.detectable_latest
        recent = (
            f", or of {percent(latest)} in their latest batch alone" if latest and latest != self.detectable else ""
        )
        return (
            f"{whose} is not shown to be {bound}. The {data} would have had an even chance to show a {self.cause} of "
            f"{percent(self.detectable)} throughout{recent}."
        )


@dataclass(frozen=True, kw_only=True)
class Watch:
    """What batches of traffic say of a certificate's promise. It is true unless `broken`, and prints as a short report.

    Attributes
    ----------
    broken, cause, raised, since
        Whether the promise is shown broken. For the first alarm: ``"risk"`` or ``"coverage"``, the batch at which it was
        raised, and the batch at which the trouble likeliest began.
    batches
        The names of the batches, in order.
    tracks
        The details for the risk and for the coverage of each segment.
    delta, digest, notes
        The most that the chance of ever raising a false alarm can be, the certificate's digest, and remarks on the data.
    """

    broken: bool
    cause: str | None
    raised: str | None
    since: str | None
    batches: tuple[str, ...]
    tracks: tuple[Track, ...]
    delta: float
    digest: str
    notes: tuple[str, ...]
    # The latest batch: its rows' positions, and which of them are accepted and labelled.
    _latest: tuple[Ints, Bools, Bools] = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return not self.broken

    def __repr__(self) -> str:
        return f"Watch(broken={self.broken}, cause={self.cause!r}, raised={self.raised!r}, since={self.since!r}, ...)"

    def to_label(self, count: int) -> Ints:
        """The positions of a random `count` of the latest batch's accepted rows, without those that have a label already.

        The same batch gives the same rows in every run, and a larger count adds to them.
        """
        positions, accepted, labelled = self._latest
        seed = [zlib.crc32(self.digest.encode()), len(self.batches)]
        order = np.argsort(RandomState(PCG64(seed)).random_sample(len(positions)), kind="stable")
        picked = order[accepted[order]][: whole("count", count, 1, 10**9)]
        return positions[picked[~labelled[picked]]]

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON holds them, with `format_version`."""
        fields = {name: value for name, value in vars(self).items() if name != "_latest"}
        return {"format_version": FORMAT_VERSION} | json.loads(json.dumps(fields, default=asdict))

    def noting(self, *notes: str) -> "Watch":
        return replace(self, notes=(*self.notes, *notes))

    @property
    def headline(self) -> str:
        if not self.broken:
            return f"NO ALARM: the promise is not shown broken, as of batch {self.batches[-1]}"
        causes = " and ".join(dict.fromkeys([str(self.cause), *(own.cause for own in self.tracks if own.raised)]))
        return f"ALARM: the promise is broken by {causes}, since batch {self.since}"

    def __str__(self) -> str:
        chance = f"The chance of ever raising a false alarm is at most {stated(self.delta)}."
        lines = [self.headline, *(text.paragraph(str(own), "") for own in self.tracks), chance]
        if len(self.tracks) == 2:
            risk, coverage = self.tracks
            columns = zip(self.batches, coverage.counts, coverage.rates, risk.counts, risk.rates, strict=True)
            rows = [
                [name, f"{size:,}", _share(share), f"{labels:,}", _share(loss)]
                for name, size, share, labels, loss in list(columns)[-SHOWN_BATCHES:]
            ]
            heading = "The latest batches:" if len(self.batches) > SHOWN_BATCHES else "The batches:"
            lines += text.columns(heading, [["batch", "rows", "coverage", "labels", "risk"], *rows])
        return "\n".join(lines + text.bullets("Notes:", self.notes))


def _share(rate: float | None) -> str:
    return "-" if rate is None else percent(rate)
