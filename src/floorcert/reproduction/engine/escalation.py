"""More replications for the cells of an audit where one arm's frequency is still uncertain."""

from floorcert._core.intervals import lower_bound, upper_bound
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.engine.tasks import Row, open_lab, perform


def uncertain(outputs: int, replications: int, band: list[float], delta: float) -> bool:
    frequency = outputs / replications
    if not band[0] < frequency < band[1]:
        return False
    half_width = (upper_bound(outputs, replications) - lower_bound(outputs, replications)) / 2
    return bool(half_width >= min(delta / 4, abs(frequency - 0.5) / 2) > 0)


def escalate(
    shards: list[list[Row]], seeds: list[Row], worlds: dict[str, Row], run: Run, promise: Row, escalation: Row
) -> list[Row]:
    """The rows of the extra replications, which continue each cell's replication index for every arm."""
    lab, extra = open_lab(run, worlds, promise), []
    watched = (row for shard in shards for row in shard if row["arm"] == escalation["arm"])
    for row in sorted(watched, key=lambda row: row["task"]):
        task, outputs, done = seeds[row["task"]], row["outputs"], row["replications"]
        for _ in range(escalation["times"]):
            if not uncertain(outputs, done, escalation["band"], promise["delta"]):
                break
            probe = task["arguments"]["probe"] | {"start": done, "replications": done}
            rows = perform(lab, task | {"arguments": {"probe": probe}})
            extra += [{"task": row["task"], **more} for more in rows]
            outputs += rows[task["arms"].index(escalation["arm"])]["outputs"]
            done *= 2
    return extra
