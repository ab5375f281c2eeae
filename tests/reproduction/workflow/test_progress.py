import logging

from floorcert.reproduction.workflow import progress


def shown(lines, **event):
    record = logging.makeLogRecord({"msg": "", **event})
    return record.msg if lines.filter(record) else None


def test_the_time_left_weighs_each_kind_of_job(monkeypatch):
    clock = [0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(progress.reference, "read", lambda: {"seconds": {"plan": 5, "shard": 50}})
    lines = progress.Progress({1: "plan", 2: "plan", 3: "shard", 4: "shard", 5: "shard"})
    assert shown(lines, event="job_started", jobs=[1, 2]) is None
    clock[0] = 10
    assert shown(lines, event="job_finished", job_id=1) is None
    assert shown(lines, event="job_finished", job_id=2) is None
    # Two jobs run at once, each at half the reference's speed.
    assert shown(lines, event="progress", done=2, total=5) == "2 of 5 jobs done in 10 s, about 2 min left"
    assert lines.seconds_left(10) == 150
    assert shown(lines, event="progress", done=3, total=5) is None


def test_a_failure_shows_the_jobs_log(tmp_path):
    (log := tmp_path / "x.log").write_text("# floorcert: shard\nerror: no floor\n")
    told = shown(progress.Progress({}), event="job_error", rule_name="shard", log=[str(log)])
    assert told == f"Rule shard failed.\n{log}: error: no floor"
