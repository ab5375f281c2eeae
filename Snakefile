from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")
ROOT = Path(workflow.basedir)

for path in sorted(ROOT.glob("config/*.yaml")):

    configfile: str(path)


include: "workflow/common.smk"
include: "workflow/report.smk"
include: "workflow/steps.smk"
include: "workflow/recovery.smk"


for path in sorted(ROOT.glob("workflow/rules/*.smk")):

    include: str(path)


rule paper:
    default_target: True
    input:
        "results/table4.md",
        "results/report.html",


rule everything:
    input:
        rules.paper.input,
        list(named_targets().values()),
