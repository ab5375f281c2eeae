# Version 2.8 of the SLURM plugin waits for ever on two final states. It is told that such jobs failed, and so retries them.

import sys

from floorcert.reproduction.workflow.slurm import with_final_states

if plugin := sys.modules.get("snakemake_executor_plugin_slurm"):
    plugin.query_job_status = with_final_states(plugin.query_job_status)
