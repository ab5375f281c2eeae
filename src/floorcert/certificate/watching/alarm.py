"""`watch`: from batches of traffic to an alarm, or to none."""

import math
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Bools, Floats, Ints
from floorcert._core.errors import InputError
from floorcert.certificate import rows
from floorcert.certificate.promise import Promise, check_choice
from floorcert.certificate.result import Certificate
from floorcert.certificate.watching import evidence, periods
from floorcert.certificate.watching.result import COVERAGE, RISK, Track, Watch

# The shares of δ. Coverage needs no labels, so it has rows to spare.
SHARES = {RISK: 0.9, COVERAGE: 0.1}
# Labelled rows that rank this many standard errors from their batches' other accepted rows were not picked at random.
NOT_RANDOM_Z = 5
ALL_LOSSES = 10


def watchable(certificate: Certificate | str | PathLike[str]) -> Certificate:
    own = certificate if isinstance(certificate, Certificate) else Certificate.load(certificate)
    if not (own or any(own.parts)):
        raise InputError(f"this is a refusal ({own.reason}), so it has no promise to watch")
    if own.units:
        raise InputError(
            "this certificate is for rows that depend on each other within units, and watching needs independent rows. "
            "It could raise false alarms too often."
        )
    return own


def _track(
    cause: str, part: Certificate, segment: str | None, tallies: Floats, names: list[str], delta: float
) -> Track:
    """`tallies` has each batch's trials, those of them that were answered, and their losses or rejections."""
    (trials, answered, hits), goal, promised = tallies, -math.log(delta), part.alpha if cause == RISK else part.beta
    assert promised is not None

    def rate(value: Any) -> Any:
        return value if cause == RISK or value is None else 1 - value

    limit = rate(promised)
    logs = evidence.log_evidence(trials, hits, limit)
    rates = [rate(hit / count) if count else None for hit, count in zip(hits.tolist(), answered.tolist(), strict=True)]
    margins = (logs - goal) / math.log(10)
    track = Track(cause, segment, promised, tuple(answered.astype(int).tolist()), tuple(rates), tuple(margins.tolist()))
    if logs[-1] >= goal:
        end = int((logs >= goal).argmax()) + 1
        start = evidence.likeliest_start(trials[:end], hits[:end], limit)
        estimate = rate(float(hits[start:end].sum() / answered[start:end].sum()))
        return replace(track, raised=names[end - 1], since=names[start], estimate=estimate)
    last = int(np.flatnonzero(answered).max(initial=0))
    latest = evidence.detectable(trials[[last]], answered[[last]], limit, goal, last)
    return replace(
        track, detectable=rate(evidence.detectable(trials, answered, limit, goal)), detectable_latest=rate(latest)
    )


def _check_random(scores: Floats, batch: Ints, picked: Bools) -> None:
    """Compare the ranks of the picked rows with those of the others, within each batch."""
    sizes, labels = np.bincount(batch), np.bincount(batch, picked)
    if not (labels * (sizes - labels)).any():
        return
    ranks = np.searchsorted(np.sort(scores[:: max(len(scores) // 64, 1)]), scores).astype(float)
    ranks -= (np.bincount(batch, ranks) / np.maximum(sizes, 1))[batch]
    variance = (np.bincount(batch, ranks**2) * labels * (sizes - labels) / np.maximum(sizes * (sizes - 1.0), 1)).sum()
    if (excess := ranks[picked].sum()) ** 2 > NOT_RANDOM_Z**2 * variance + 1e-6:
        raise InputError(
            f"the accepted rows with labels score {'higher' if excess > 0 else 'lower'} than the other accepted rows, so "
            "they are not a random sample and say nothing of the risk. Keep only labels of rows that were picked at random."
        )


def judge(
    certificate: Certificate,
    scores: ArrayLike,
    losses: Floats,
    batch: Ints,
    names: list[str],
    segments: Any = None,
    sent: Bools | None = None,
    delta: float | None = None,
) -> Watch:
    """`watch` for rows whose `batch` is numbered already."""
    delta = Promise(0.5, 0.5, certificate.delta if delta is None else delta).delta
    accepted, labelled = certificate.accepts(scores, segments), ~np.isnan(losses)
    picked, values = labelled if sent is None else labelled | sent, rows.scores("scores", scores, blanks=True)
    members: list[tuple[Certificate, str | None, Any]] = [(certificate, None, slice(None))]
    notes = []
    if segments is not None:
        [codes], known = rows.named("segments", [segments])
        code = {name: index for index, name in enumerate(known)}
        members = [
            (part, part.name, np.flatnonzero(codes == code.get(str(part.name), -1)))
            for part in certificate.parts
            if part
        ]
        if others := len(batch) - sum(len(own) for *_, own in members):
            notes.append(f"Rows in segments that have no certificate are not watched: {others:,}.")

    tracks = []
    for part, segment, own in members:
        place, kept = batch[own], accepted[own]
        _check_random(values[own][kept], place[kept], picked[own][kept])
        columns = {
            RISK: (kept & picked[own], kept & labelled[own], np.where(kept & labelled[own], losses[own], 0)),
            COVERAGE: (None, None, ~kept),
        }
        for cause, weights in columns.items():
            tallies = np.array([np.bincount(place, weight, len(names)) for weight in weights], float)
            tracks.append(_track(cause, part, segment, tallies, names, SHARES[cause] * delta / len(members)))

    if blank := np.count_nonzero(accepted & picked & ~labelled):
        notes.append(
            f"Accepted rows that were sent out and have no label yet count as right: {blank:,}. That can hide a broken "
            "promise, so label them, with a loss of 1 for any that cannot be judged."
        )
    if len(seen := losses[accepted & labelled]) >= ALL_LOSSES and seen.min() == 1:
        notes.append("Every label of an accepted row is a loss. If only mistakes get reported, an alarm means nothing.")
    if certificate.scope == "rows":
        notes.append("The certificate was about its own rows only. These batches are held to the same alpha and beta.")
    first = min((own for own in tracks if own.raised), key=lambda own: names.index(str(own.raised)), default=None)
    latest = np.flatnonzero(batch == len(names) - 1)
    return Watch(
        broken=first is not None,
        cause=first.cause if first else None,
        raised=first.raised if first else None,
        since=first.since if first else None,
        batches=tuple(names),
        tracks=tuple(tracks),
        delta=delta,
        digest=certificate.digest,
        notes=tuple(notes),
        _latest=(latest, accepted[latest], labelled[latest]),
    )


def watch(
    certificate: Certificate | str | PathLike[str],
    *,
    scores: ArrayLike,
    losses: ArrayLike | None = None,
    batches: ArrayLike | None = None,
    every: str | None = None,
    segments: ArrayLike | None = None,
    sent: ArrayLike | None = None,
    delta: float | None = None,
) -> Watch:
    """Say whether traffic since a certificate shows its promise broken, by risk or by coverage, and since when.

    Give all the batches so far each time. While the promise holds, the chance of ever raising an alarm is at most `delta`,
    however often this is called as batches and labels arrive.

    Parameters
    ----------
    certificate
        A `Certificate`, or the path of a stored one.
    scores, losses
        All rows of the traffic, accepted or not. Losses are from 0 to 1, with NaN for a row that has no label. In each batch,
        the labelled accepted rows must be a random sample of the accepted rows, such as `Watch.to_label` picks.
    batches
        Each row's date, time or batch number. With none, the rows are one batch.
    every
        Put dates into batches by ``"day"`` (the default), ``"week"`` or ``"month"``.
    segments
        Each row's segment, for a certificate by segment.
    sent
        True for the rows that were sent out for a label. One that is still NaN then counts as right, so that mistakes which
        come back sooner than right answers cannot raise a false alarm.
    delta
        The chance of ever raising a false alarm. By default it is the certificate's delta.

    Returns
    -------
    Watch

    Examples
    --------
    >>> import numpy as np, floorcert
    >>> rng = np.random.default_rng(0)
    >>> certificate = floorcert.certify(target_scores=rng.random(500), target_losses=np.zeros(500), alpha=0.1, beta=0.6)
    >>> week = np.repeat(np.arange(1, 11), 300)
    >>> losses = rng.random(3_000) < np.where(week < 8, 0.05, 0.25)
    >>> watch(certificate, scores=rng.random(3_000), losses=losses, batches=week)
    Watch(broken=True, cause='risk', raised='8', since='8', ...)
    """
    own, count = watchable(certificate), len(rows.scores("scores", scores, blanks=True))
    check_choice("every", every, periods.PERIODS)
    rows.check_match({"scores": scores, "losses": losses, "batches": batches, "sent": sent})
    known = np.full(count, np.nan) if losses is None else rows.numbers("losses", losses, (0, 1), blanks=True)
    if getattr(getattr(batches, "dtype", None), "kind", "") == "M":
        import pandas as pd

        batches = pd.DatetimeIndex(batches).normalize()  # type: ignore[arg-type]
    [codes], names = ([np.zeros(count, np.int64)], ["1"]) if batches is None else rows.named("batches", [batches])
    places, names = periods.in_order(names, every)
    marks = None if sent is None else rows.numbers("sent", sent, (0, 1)) > 0
    return judge(own, scores, known, places[codes], names, segments, marks, delta)
