"""More replications for the cells of an audit where one arm's frequency is still uncertain."""

from floorcert._core.intervals import lower_bound, upper_bound
from floorcert.arms import name_of
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.tasks import Row, open_lab, perform
from floorcert.reproduction.engine.trial import Lab


def uncertain(outputs: int, replications: int, band: list[float], delta: float) -> bool:
    frequency = outputs / replications
    if not band[0] < frequency < band[1]:
        return False
    half_width = (upper_bound(outputs, replications) - lower_bound(outputs, replications)) / 2
    return bool(half_width >= min(delta / 4, abs(frequency - 0.5) / 2) > 0)


def _doubled(lab: Lab, seeds: list[Row], place: int, done: int, arms: list[str]) -> list[Row]:
    """The rows of as many replications again, which continue the cell's replication index."""
    probe = seeds[place]["arguments"]["probe"] | {"start": done, "replications": done}
    return [{"task": place, **row} for row in perform(lab, seeds[place] | {"arguments": {"probe": probe}}, arms)]


def escalate(
    shards: list[list[Row]],
    seeds: list[Row],
    worlds: dict[str, Row],
    arms: list[str],
    run: Run,
    promise: Row,
    shortcuts: bool,
    escalation: Row,
) -> list[Row]:
    """The extra rows of the arms that run together with the one that is watched."""
    lab, extra, watched = open_lab(run, worlds, promise, shortcuts), [], name_of(escalation["arm"])
    for row in sorted((row for shard in shards for row in shard if row["arm"] == watched), key=lambda row: row["task"]):
        outputs, done = row["outputs"], row["replications"]
        for _ in range(escalation["times"]):
            if not uncertain(outputs, done, escalation["band"], promise["delta"]):
                break
            extra += (rows := _doubled(lab, seeds, row["task"], done, arms))
            outputs += sum(more["outputs"] for more in rows if more["arm"] == watched)
            done *= 2
    return extra


def follow(
    escalated: list[Row],
    seeds: list[Row],
    worlds: dict[str, Row],
    arms: list[str],
    run: Run,
    promise: Row,
    shortcuts: bool,
) -> list[Row]:
    """The same extra replications, for arms that run apart."""
    lab = open_lab(run, worlds, promise, shortcuts)
    doublings = dict.fromkeys((row["task"], row["replications"]) for row in escalated)
    return [row for place, done in doublings for row in _doubled(lab, seeds, place, done, arms)]
