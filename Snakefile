from pathlib import Path

from snakemake.utils import min_version

from floorcert.reproduction.workflow.location import root

min_version("9.27")
ROOT = root()


include: "workflow/rules/common/settings.smk"
include: "workflow/rules/common/origins.smk"
include: "workflow/rules/common/slurm.smk"
include: "workflow/rules/common/job.smk"
include: "workflow/rules/common/helpers.smk"
include: "workflow/rules/common/reporting.smk"
include: "workflow/rules/common/outside_data.smk"
include: "workflow/rules/common/shield_settings.smk"
include: "workflow/rules/common/steps.smk"
include: "workflow/rules/audits.smk"
include: "workflow/rules/bite.smk"
include: "workflow/rules/breakage.smk"
include: "workflow/rules/budget.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/compare.smk"
include: "workflow/rules/contours.smk"
include: "workflow/rules/crc.smk"
include: "workflow/rules/deep.smk"
include: "workflow/rules/envelope.smk"
include: "workflow/rules/flights.smk"
include: "workflow/rules/frontiers.smk"
include: "workflow/rules/grid.smk"
include: "workflow/rules/head_to_head.smk"
include: "workflow/rules/lattice.smk"
include: "workflow/rules/pairs.smk"
include: "workflow/rules/positive.smk"
include: "workflow/rules/real.smk"
include: "workflow/rules/replicate.smk"
include: "workflow/rules/scoring.smk"
include: "workflow/rules/shield.smk"
include: "workflow/rules/spotcheck.smk"
include: "workflow/rules/stratified.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/surfaces.smk"
include: "workflow/rules/theory.smk"
include: "workflow/rules/thresholds.smk"
include: "workflow/rules/watching.smk"


rule paper:
    default_target: True
    input:
        "results/table4.md",
        "results/report.html",


rule everything:
    input:
        rules.paper.input,
        list(named_targets().values()),
