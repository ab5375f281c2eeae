"""Reading the states of SLURM's jobs."""

from collections.abc import Awaitable, Callable
from typing import Any

Query = Callable[..., Awaitable[tuple[dict[str, str] | None, Any]]]


def with_final_states(query: Query) -> Query:
    """`sacct` says `CANCELLED by 1000`. A job that SLURM requeues passes through `PREEMPTED`, and any other stays there."""
    preempted: set[str] = set()

    async def corrected(*arguments: Any) -> tuple[dict[str, str] | None, Any]:
        nonlocal preempted
        states, seconds = await query(*arguments)
        if states is not None:
            before, preempted = preempted, {job for job, state in states.items() if state == "PREEMPTED"}
            states = {
                job: "FAILED" if job in before & preempted else state.partition(" ")[0] for job, state in states.items()
            }
        return states, seconds

    return corrected
