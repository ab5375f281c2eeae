# Snakemake decides from times and from .snakemake/, and deletes whatever lies at an output's path. It has no hook for
# either, so this file extends its classes, for our rules alone. pyproject.toml pins Snakemake accordingly.

import contextlib
import itertools
import math
import sys

import snakemake.dag
import snakemake.io
import snakemake.jobs
from snakemake.exceptions import LockException, WorkflowError
from snakemake.settings.enums import Quietness

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.stream_check import check_streams
from floorcert.reproduction.workflow import origins, planning, progress, recording, recovery

NOTICES, MOST_NOTICES = itertools.count(), 20


def is_step(owner):
    return owner is not None and {"call", "function", "settings"} <= owner.params.keys()


def extend(owner, name):
    """Replace a method or property by a function that is given the original first."""

    def decorate(function):
        original = getattr(owner, name)
        if isinstance(original, property):
            setattr(owner, name, property(lambda self: function(original.fget, self)))
        else:
            setattr(owner, name, lambda *arguments, **options: function(original, *arguments, **options))

    return decorate


@extend(snakemake.jobs.Job, "output_mintime")
async def no_input_is_newer(original, job):
    return math.inf if is_step(job.rule) else await original(job)


@extend(snakemake.dag.DAG, "check_output_mtime")
async def an_input_may_be_dated_in_the_future(original, dag, job, outputs):
    if not is_step(job.rule):
        await original(dag, job, outputs)


@extend(snakemake.io._IOFile, "remove")
async def keep_what_is_not_ours(original, file, *arguments, **options):
    if not is_step(file.rule):
        return await original(file, *arguments, **options)
    clear = recovery.clear if file.startswith(origins.RESULTS) else recovery.clear_log
    if notice := clear(str(file)):
        count = next(NOTICES)
        if count < MOST_NOTICES or origins.EDITED in notice:
            logger.warning(notice)
        elif count == MOST_NOTICES:
            logger.warning(f"More files without a record are being kept under {recovery.SHELVES}/.")


# Snakemake calls this once, when it knows the jobs and has not yet chosen which to run.
@extend(snakemake.dag.DAG, "check_incomplete")
async def decide_from_origins(original, dag):
    await original(dag)
    for step in filter(is_step, workflow.rules):
        step.set_params(name=step.name)
    jobs = [job for job in dag.jobs if is_step(job.rule)]
    if not (jobs and workflow.is_main_process):
        return
    if workflow.touch:
        raise WorkflowError("--touch has no effect here: results are judged by their contents, not by their times.")
    folder = origins.Folder()
    refuse_what_cannot_be_rebuilt(folder, jobs)
    versions = recording.installed() | (planning.pinned(CONDA_ENVIRONMENT) if IN_CONDA else {})
    reasons = {job: why for job in jobs if (why := planning.reason(folder, job, versions))}
    dag.forcefiles.update(file for job in reasons for file in job.output)
    for line in planning.summary((job.output[0], why) for job, why in reasons.items()):
        logger.info(line)
    if workflow.executor_plugin and not workflow.dryrun:
        workflow.persistence.lock = running
        # With a limit on the rate of jobs, Snakemake starts one more polling loop for each finished job, and these soon
        # fill a core. No option lifts its default of 100 a second, which our jobs never reach. A stricter limit is kept.
        limit = workflow.scheduling_settings.max_jobs_per_timespan
        if limit and limit.max_jobs >= 100 * limit.timespan:
            workflow.scheduling_settings.max_jobs_per_timespan = None


def refuse_what_cannot_be_rebuilt(folder, jobs):
    """Snakemake takes a file as it is if its job cannot run, or is not allowed to."""
    made = {file for job in jobs for file in job.output}
    if misplaced := [file for file in made if not file.startswith(origins.RESULTS)]:
        raise WorkflowError(f"{misplaced[0]} is not under results/. To build elsewhere, use --directory.")
    for file in {file for job in jobs for file in job.input} - made:
        if file.startswith(origins.RESULTS) and any(step.is_producer(file) for step in filter(is_step, workflow.rules)):
            state = folder.state(str(file))
            if state.name not in (origins.CURRENT, origins.OTHER_CONFIG):
                raise WorkflowError(f"This command cannot build {file} again, and {state.why}.")


@contextlib.contextmanager
def running():
    """In place of Snakemake's lock, this surrounds a run that may write."""
    dag, persistence = workflow.dag, workflow.persistence
    with contextlib.ExitStack() as stack:
        try:
            check_streams()
            if workflow.execution_settings.lock:
                recovery.clear_killed_runs()
                if persistence.locked:
                    raise LockException()
                stack.enter_context(recovery.locking("input", persistence.all_inputfiles()))
                stack.enter_context(recovery.locking("output", persistence.all_outputfiles()))
            if len(dag):
                recording.keep_config(CONFIG_TEXT, CONFIG_DIGEST)
        except (InputError, OSError) as error:
            sys.exit(f"error: {error}")
        if Quietness.RULES in (workflow.output_settings.quiet or ()):
            jobs = [job for job in dag.needrun_jobs() if is_step(job.rule)]
            lines = progress.Progress({job.jobid: progress.kind(job.name, job.wildcards_dict) for job in jobs})
            logger.addFilter(lines)
            stack.callback(logger.removeFilter, lines)
        yield
