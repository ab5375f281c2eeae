# The paper's real workload: the download, and the frontier of the authors' frozen arrays.


include: "../real.smk"


# With no data on disk, asking for the frontier gives the message that says how to get it.
rule real:
    input:
        real_targets() or "results/real/frontier.csv",


# It declares no outputs, so no other target runs it, and Snakemake never deletes what it fetched.
use rule step as fetch with:
    input:
        code=code("real.fetch"),
    log:
        "logs/real/fetch.log",
    localrule: True
    params:
        function="obtain_all",
        settings=settings(files=frozen_files(*FROZEN_FILES)),


use rule step as real_frontier with:
    input:
        code=code("real.frontier"),
        array_paths=frozen("arrays"),
    output:
        table=shown("results/real/frontier.csv", "Real workload"),
        curve="results/real/frontier_curve.csv",
        summary=shown("results/real/frontier_findings.csv", "Real workload"),
    log:
        "logs/real/frontier.log",
    params:
        function="analyse",
        settings=settings(legs=REAL["legs"], analysis=REAL["frontier"], promise=REAL["promise"]),


use rule step as real_locks with:
    input:
        code=code("real.frontier"),
        array_paths=frozen("arrays"),
        lock_paths=frozen("locks"),
    output:
        records=shown("results/real/locks.csv", "Real workload"),
        thresholds=shown("results/real/locked_thresholds.csv", "Real workload"),
    log:
        "logs/real/locks.log",
    params:
        function="locks",
        settings=settings(legs=REAL["legs"]),


use rule step as figure6a with:
    input:
        code=code("real.figures"),
        table="results/real/frontier.csv",
        curve="results/real/frontier_curve.csv",
    output:
        figure("results/real/figure6a", "Real workload"),
    log:
        "logs/real/figure6a.log",
    params:
        function="frontier",
        settings=settings(legs=REAL["legs"], promise=REAL["promise"]),
