"""A filter on Snakemake's log events, which gives one line of progress with the time left, and why any job failed."""

import logging
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from floorcert.reproduction.workflow import reference

SECONDS_BETWEEN_LINES = 5


def kind(rule: str, wildcards: Mapping[str, str]) -> str:
    """Jobs of one kind take about equally long."""
    return " ".join(filter(None, [rule, wildcards.get("study"), "pooled" if wildcards.get("run") else ""]))


def _span(seconds: float) -> str:
    return (
        f"{seconds:.0f} s"
        if seconds < 100
        else f"{seconds / 60:.0f} min"
        if seconds < 6000
        else f"{seconds / 3600:.1f} h"
    )


class Progress(logging.Filter):
    """`kinds` has the kind of each job to be run, by its number.

    A kind is expected to take as long as it has in this run or, until one has finished, as long as in the reference run.
    """

    def __init__(self, kinds: Mapping[int, str]) -> None:
        super().__init__()
        self.kinds, self.left, self.finished = kinds, Counter(kinds.values()), Counter[str]()
        self.spent: dict[str, float] = {}
        self.starts: dict[int, float] = {}
        self.shown = time.monotonic()

    def seconds_left(self, elapsed: float) -> float:
        known = reference.read().get("seconds", {})
        slowness = sum(self.spent.values()) / sum(known.get(name, 1) * n for name, n in self.finished.items())
        work = sum(
            n * (self.spent[name] / self.finished[name] if name in self.spent else known.get(name, 1) * slowness)
            for name, n in self.left.items()
        )
        return work * elapsed / sum(self.spent.values())

    def filter(self, record: logging.LogRecord) -> bool:
        event, now = vars(record), time.monotonic()
        match event.get("event"):
            case "job_started":
                self.starts |= dict.fromkeys(event["jobs"], now)
                return False
            case "job_finished":
                if name := self.kinds.get(event["job_id"]):
                    self.left[name] -= 1
                    self.finished[name] += 1
                    self.spent[name] = self.spent.get(name, 0) + now - self.starts[event["job_id"]]
                return False
            case "progress" if event["done"] < event["total"]:
                if not self.spent or now - self.shown < SECONDS_BETWEEN_LINES:
                    return False
                self.shown, elapsed = now, now - next(iter(self.starts.values()))
                record.msg = (
                    f"{event['done']} of {event['total']} jobs done in {_span(elapsed)}, "
                    f"about {_span(self.seconds_left(elapsed))} left"
                )
                event["event"] = None
            case "job_error":
                logs = [path for path in map(Path, event["log"]) if path.is_file()]
                told = [f"{path}: {text}" for path in logs if (text := _message(path))]
                silent = "It left no message. It may have been killed, or the disk may be full."
                record.msg = "\n".join([f"Rule {event['rule_name']} failed.", *(told or [silent])])
                event["event"] = None
        return record.msg != "Select jobs to execute..."


def _message(log: Path) -> str:
    return log.read_text(errors="replace").partition("\n")[2].strip()
