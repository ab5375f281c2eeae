from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")
ROOT = Path(workflow.basedir)

for path in sorted(ROOT.glob("config/*.yaml")):

    configfile: str(path)


FIGURES = ["1", "2", "3", "4", "5", "A1", "A2", "A3", "A4", "_breakage"]
PAPER = expand("results/figures/figure{n}.png", n=FIGURES) + expand(
    "results/{n}",
    n=[
        "table4.md",
        "grid_summary.csv",
        "deep_audit.csv",
        "head_to_head_summary.csv",
        "positive.csv",
        "axis_exponents.csv",
        "vanishing.csv",
        "lattice.csv",
    ],
)


include: "workflow/common.smk"
include: "workflow/steps.smk"


for path in ROOT.glob("workflow/recovery.smk"):

    include: str(path)


for path in sorted(ROOT.glob("workflow/rules/*.smk")):

    include: str(path)


rule paper:
    default_target: True
    input:
        PAPER,
