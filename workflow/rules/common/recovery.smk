# Before the DAG is built, clear what a killed run or a damaged file would otherwise leave in its way.

from floorcert.reproduction.workflow import recovery

if workflow.is_main_process:
    try:
        PRESENCE = recovery.enter()
        for problem in recovery.discard_damaged():
            logger.warning(f"{problem}. It is deleted, and will be made again when it is needed.")
    except OSError as error:
        sys.exit(f"error: {error}")


onerror:
    for failure in recovery.failures():
        logger.error(failure)
    recovery.check_all_next_time()
