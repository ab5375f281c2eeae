"""Alarms from `floorcert.watch`, on simulated batches and on the flights' real weeks."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from floorcert._core.arrays import Floats
from floorcert.certificate.decision import certify
from floorcert.certificate.result import Certificate
from floorcert.certificate.spot.check import spot_check
from floorcert.certificate.watching.alarm import watch
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.reproduction.studies.flights.data import population, read_flights
from floorcert.reproduction.studies.spotcheck.boundary import seed_from


def at_zero(alpha: float, beta: float, delta: float) -> Certificate:
    """A certificate for the threshold 0."""
    clean = np.zeros(math.ceil(100 / min(alpha, 1 - beta)))
    return certify(target_scores=clean, target_losses=clean, alpha=alpha, beta=beta, delta=delta, thresholds=[0])


def first_alarm(certificate: Certificate, risks: Floats, coverages: Floats, rows: int, rng: Generator) -> float:
    """The number, from 1, of the batch that raises the alarm, or infinity. Every accepted row has a label."""
    batch = np.repeat(np.arange(len(risks)), rows)
    accepted, losses = rng.random((2, len(batch))) < [coverages[batch], risks[batch]]
    result = watch(certificate, scores=accepted - 1.0, losses=losses, batches=batch + 1)
    return float(result.raised or math.inf)


def simulated(cases: Block, promise: Block, replications: int, run: Run) -> pd.DataFrame:
    """A case has stretches of [batches, risk, coverage]. The delay counts from the first batch that breaks the promise."""
    certificate, found = at_zero(**promise), []
    for name, case in cases.items():
        lengths, *rates = np.transpose(case["stretches"])
        risks, coverages = (np.repeat(own, lengths.astype(int)) for own in rates)
        healthy = np.append((risks > promise["alpha"]) | (coverages < promise["beta"]), True).argmax()
        rng = run.stream(("watch", name))
        alarms = np.array([first_alarm(certificate, risks, coverages, case["rows"], rng) for _ in range(replications)])
        true = alarms[(alarms > healthy) & (alarms < math.inf)]
        found.append(
            {
                "case": name,
                "replications": replications,
                "false_alarm_rate": np.mean(alarms <= healthy),
                "true_alarm_rate": len(true) / replications,
                "mean_delay": (true - healthy).mean() if len(true) else math.nan,
            }
        )
    return pd.DataFrame(found)


def _certificates(rows: pd.DataFrame, flights: Block, weekly: Block, rng: Generator) -> dict[str, Certificate]:
    """From the certified months. The one under the assumption takes them as its source, and the last month as its target."""
    design, promise = flights["design"], flights["promise"]
    autumn, winter = (
        population(rows, "month", weekly["certified"]),
        population(rows, "month", weekly["watched"][1:] * 2),
    )
    pool, source = (rng.integers(len(autumn.scores), size=design[size]) for size in ("m", "n"))
    scores, losses = autumn.scores[pool], autumn.losses[pool]
    sample = np.where(np.arange(len(pool)) < max(design["labels"]), losses, np.nan)
    assumed: dict[str, Any] = {"source_scores": autumn.scores[source], "source_losses": autumn.losses[source]}
    assumed |= {"target_scores": rng.choice(winter.scores, design["m"]), "assume": "covariate-shift"}
    return {
        "spot_check": spot_check(scores=scores, label=losses.__getitem__, seed=seed_from(rng), **promise),
        "widest": certify(target_scores=scores, target_losses=sample, **promise),
        "assumed": certify(**assumed, **promise),
    }


def weeks(flights: Block, weekly: Block, run: Run) -> dict[str, pd.DataFrame]:
    """Each week is a batch of all its flights, of which a random `labels` accepted ones have labels.

    An alarm is false if every week up to it kept the promise.
    """
    rows, promise = read_flights(flights["late_minutes"]), flights["promise"]
    watched = rows[rows["month"].between(*weekly["watched"])]
    dates = pd.to_datetime(watched[["month", "day"]].assign(year=2013))
    last_month = dates[watched["month"] == weekly["watched"][1]].min()
    # Weeks are counted from the first day of the last month, so that none lies partly in it.
    week = ((dates - last_month).dt.days // 7).to_numpy()
    whole = week > week.min()  # the first is only a part of a week
    watched, week = watched[whole], week[whole]
    offsets, week = np.unique(week, return_inverse=True)
    scores, losses, rng = watched["score"].to_numpy(), watched["loss"].to_numpy(), run.stream(("watch", "flights"))
    runs, by_week = [], []
    for _ in range(weekly["replications"]):
        for name, certificate in _certificates(rows, flights, weekly, rng).items():
            if not certificate:
                continue
            accepted = certificate.accepts(scores)
            order = pd.Series(rng.random(len(week))).where(accepted).groupby(week).rank().to_numpy()
            result = watch(
                certificate, scores=scores, losses=np.where(order <= weekly["labels"], losses, np.nan), batches=week
            )
            counts = np.bincount(week, accepted)
            coverage, risk = counts / np.bincount(week), np.bincount(week, accepted * losses) / counts
            broken = np.cumsum((risk > promise["alpha"]) | (coverage < promise["beta"])) > 0
            alarmed = np.arange(len(offsets)) >= float(result.raised or math.inf)
            runs.append(
                {
                    "certificate": name,
                    "broken_before": broken[offsets < 0].any(),
                    "false_alarm_rate": (alarmed & ~broken).any(),
                    "alarm_before": alarmed[offsets < 0].any(),
                    "alarm_in_last_month": alarmed[-1] and not alarmed[offsets < 0].any(),
                    "alarm_rate": alarmed[-1],
                }
            )
            starts = (last_month + pd.to_timedelta(7 * offsets, "D")).strftime("%Y-%m-%d")
            by_week.append(
                pd.DataFrame(
                    {"certificate": name, "week": starts, "risk": risk, "coverage": coverage, "alarmed": alarmed}
                )
            )
    grouped = pd.DataFrame(runs).groupby("certificate", sort=False)
    return {
        "table": grouped.mean().assign(runs=grouped.size()).reset_index(),
        "by_week": pd.concat(by_week).groupby(["certificate", "week"], sort=False, as_index=False).mean(),
    }
