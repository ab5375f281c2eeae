"""The source and target files of `certify` and `plan`, as the arguments of those functions."""

import argparse
from typing import Any, NamedTuple

import numpy as np

from floorcert._core.errors import InputError
from floorcert._core.groups import groups
from floorcert._core.reader import Table
from floorcert._core.reader.source import matching
from floorcert._core.reading import USUAL_IDS, Reading, labelled, load
from floorcert.certificate.promise import COVARIATE_SHIFT
from floorcert.cli import _inputs


class Samples(NamedTuple):
    """The arguments, how each candidate was read, and notes on the files."""

    columns: dict[str, Any]
    readings: dict[str, Reading]
    notes: tuple[str, ...]


def _categories(tables: dict[str, Table], name: str) -> tuple[dict[str, Any], tuple[str, ...]]:
    """A text column of each side, and notes on how its spellings were matched."""
    import pandas as pd

    found, notes = groups(list(tables.values()), name)
    return {
        side: pd.Categorical.from_codes(own.codes, pd.Index(own.names)) for side, own in zip(tables, found, strict=True)
    }, notes


def _may_hide_labels(target: Table, source: Table | None, known: list[str]) -> bool:
    """Whether the target has a column that is neither read nor one of the source's."""
    known = [*known, *USUAL_IDS, *(source.columns if source else ())]
    return len(matching(target.columns, [*known, *(name.split(".")[0] for name in known)])) < len(target.columns)


def _target_losses(
    arguments: argparse.Namespace, reading: Reading, tables: dict[str, Table], text: list[str]
) -> tuple[Any, tuple[str, ...]]:
    target = tables["target"]
    if arguments.labels:
        losses, blank = labelled(arguments.labels, reading, target)
        return losses, (f"Rows left blank in the labels: {blank:,}. Each counts as a loss.",) * (blank > 0)
    if reading.has_losses(target) or (reading.names_loss and not arguments.source):
        return reading.losses(target), ()
    absent = next(name for name in reading.loss_inputs if name not in target)
    note = f"{target.absence(absent)}. If one holds labels, name it with --loss-column or --correct-column."
    return None, (note,) * _may_hide_labels(target, tables.get("source"), [*reading.score_inputs, *text])


def _named(readings: list[Reading]) -> dict[str, Reading]:
    """Candidates go by their scores, or by their losses, or by both: whichever tells them apart."""
    scores, losses = [own.score_name for own in readings], [own.prediction_column or own.loss_name for own in readings]
    both = [f"{score} with {', '.join(own.loss_inputs)}" for score, own in zip(scores, readings, strict=True)]
    numbered = [f"{name} ({place})" for place, name in enumerate(both, 1)]
    return dict(
        zip(next(own for own in (scores, losses, both, numbered) if len(set(own)) == len(own)), readings, strict=True)
    )


def read(
    arguments: argparse.Namespace, weight: str | None = None, by: str | None = None, unit: str | None = None
) -> Samples:
    """`weight`, `by` and `unit` name the source's weights, the segments and the target's units."""
    if arguments.assume and arguments.target and not arguments.source:
        raise InputError(f"--assume {COVARIATE_SHIFT} needs labelled source rows: give --source")
    readings, text = _named(_inputs.readings(arguments)), [*arguments.group_column, *filter(None, [by])]
    extra = {"source": [*text, *filter(None, [weight])], "target": [*text, *filter(None, [unit])]}
    for own in readings.values():
        wanted = [own.score_name, own.loss_name, *dict.fromkeys(extra["source"] + extra["target"])]
        if len(matching(wanted, wanted[:1])) > 1 or len(matching(wanted, wanted[1:2])) > 1:
            raise InputError(
                f"the score, the label and any groups or weights need a column each, but they are {wanted}"
            )
    repeats = bool(unit and not arguments.labels)
    tables = {
        side: load(
            paths,
            list(readings.values()),
            extra[side],
            repeats=repeats,
            needs_id=side == "target" or not arguments.target,
        )
        for side in extra
        if (paths := getattr(arguments, side))
    }
    columns: dict[str, Any] = {"lower_is_better": arguments.lower_is_better}
    notes: list[str] = []
    for name in dict.fromkeys(text):
        sides, remarks = _categories(tables, name)
        notes += remarks
        for side, column in sides.items():
            if name in arguments.group_column:
                columns.setdefault(f"{side}_groups", {})[name] = column
            if name == by:
                columns[f"{side}_segments"] = column
    if unit:
        tables["target"].strings(unit)  # this names the line of a row that has no unit
        columns["target_units"] = _categories({"target": tables["target"]}, unit)[0]["target"]
    if weight and "source" in tables:
        columns["source_weights"] = tables["source"].numbers(weight, within=(0, np.inf))
    for side, table in tables.items():
        scores, losses = {name: own.scores(table) for name, own in readings.items()}, {}
        for name, own in readings.items():
            losses[name], remarks = (
                (own.losses(table, blanks=False), ())
                if side == "source"
                else _target_losses(arguments, own, tables, extra[side])
            )
            notes += remarks
        for kind, values in (("scores", scores), ("losses", losses)):
            columns[f"{side}_{kind}"] = values if len(values) > 1 else values.popitem()[1]
    return Samples(columns, readings, tuple(dict.fromkeys(notes)))
