# The spot check's guarantee and its cost in labels.

from importlib.util import find_spec

SPOT = config["spotcheck"]
CASCADES = [
    outside_file(f"cascades/{name}.csv", f"{SPOT['cascades']['release']}/{name}.csv", own["sha256"])
    for name, own in SPOT["cascades"]["sets"].items()
]
HAS_CASCADES = all(Path(file["path"]).is_file() for file in CASCADES) and bool(find_spec("BARGAIN"))


rule spotcheck:
    input:
        "results/spotcheck/spotcheck_figure.png",
        expand(
            "results/spotcheck/spotcheck_{table}.csv",
            table=["labels", "boundary", "shifts"] + ["cascades"] * HAS_CASCADES,
        ),


use rule step as spotcheck_labels with:
    output:
        shown("results/spotcheck/spotcheck_labels.csv", "spotcheck"),
    log:
        "logs/spotcheck/labels.log",
    params:
        function="spotcheck.labels:table",
        settings=settings("run", **SPOT["labels"]),


use rule step as spotcheck_boundary with:
    output:
        shown("results/spotcheck/spotcheck_boundary.csv", "spotcheck"),
    log:
        "logs/spotcheck/boundary.log",
    params:
        function="spotcheck.boundary:table",
        settings=settings("run", **SPOT["boundary"]),


use rule step as spotcheck_shifts with:
    output:
        shown("results/spotcheck/spotcheck_shifts.csv", "spotcheck"),
    log:
        "logs/spotcheck/shifts.log",
    params:
        function="spotcheck.shifts:table",
        settings=settings("run", "flights", **SPOT["shifts"]),


# It declares no outputs, so no other target runs it, and Snakemake never deletes what it fetched.
use rule step as fetch_cascades with:
    log:
        "logs/spotcheck/fetch.log",
    localrule: True
    params:
        function="real.fetch:obtain_all",
        settings=settings(files=CASCADES),


use rule step as spotcheck_cascades with:
    input:
        data_paths=[file["path"] for file in CASCADES],
    output:
        shown("results/spotcheck/spotcheck_cascades.csv", "spotcheck"),
    log:
        "logs/spotcheck/cascades.log",
    params:
        function="spotcheck.cascades:table",
        settings=settings("run", **{key: value for key, value in SPOT["cascades"].items() if key != "release"}),


use rule step as spotcheck_figure with:
    input:
        labels="results/spotcheck/spotcheck_labels.csv",
    output:
        figure("results/spotcheck/spotcheck_figure", "spotcheck"),
    log:
        "logs/spotcheck/figure.log",
    params:
        function="spotcheck.figure:draw",
