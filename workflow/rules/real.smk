# The paper's real workload: the download, and the frontier of the authors' frozen arrays.


# With no data on disk, asking for the frontier gives the message that says how to get it.
rule real:
    input:
        real_targets() or "results/real/frontier.csv",


# It declares no outputs, so no other target runs it, and Snakemake never deletes what it fetched.
use rule step as fetch with:
    log:
        "logs/real/fetch.log",
    localrule: True
    params:
        function="real.fetch:obtain_all",
        settings=settings(files=frozen_files(*FROZEN_FILES)),


use rule step as real_frontier with:
    input:
        array_paths=frozen("arrays"),
    output:
        table=shown("results/real/frontier.csv", "real"),
        curve="results/real/frontier_curve.csv",
        summary=shown("results/real/frontier_findings.csv", "real"),
    log:
        "logs/real/frontier.log",
    params:
        function="real.frontier:analyse",
        settings=settings(legs=REAL["legs"], analysis=REAL["frontier"], promise=REAL["promise"]),


use rule step as real_locks with:
    input:
        array_paths=frozen("arrays"),
        lock_paths=frozen("locks"),
    output:
        records=shown("results/real/locks.csv", "real"),
        thresholds=shown("results/real/locked_thresholds.csv", "real"),
    log:
        "logs/real/locks.log",
    params:
        function="real.frontier:locks",
        settings=settings(legs=REAL["legs"]),


use rule step as figure6a with:
    input:
        table="results/real/frontier.csv",
        curve="results/real/frontier_curve.csv",
    output:
        figure("results/real/figure6a", "real"),
    log:
        "logs/real/figure6a.log",
    params:
        function="real.figure:frontier",
        settings=settings(legs=REAL["legs"], promise=REAL["promise"]),


# The pool audit. Only `pool_audit` takes the evaluation pool, and it comes after every decision.


wildcard_constraints:
    pools=r"(real|scoring)/[\w-]+",


use rule step as pool_lock with:
    input:
        source_path=pool_file("source"),
    output:
        "results/{pools}/lock.json",
    log:
        "logs/{pools}/lock.log",
    params:
        function="real.decisions:make_lock",
        settings=settings("run", locking=REAL["lock"]),


use rule step as pool_decisions with:
    input:
        source_path=pool_file("source"),
        target_path=pool_file("target"),
        lock="results/{pools}/lock.json",
    output:
        "results/{pools}/decisions.json",
    log:
        "logs/{pools}/decisions.log",
    params:
        function="real.decisions:decide",
        settings=settings("run", locking=REAL["lock"], resampling=REAL["audit"], promise=REAL["promise"]),


use rule step as table_a1 with:
    input:
        source_path=pool_file("source"),
        target_path=pool_file("target"),
    output:
        table=shown("results/{pools}/table_a1.csv", "real"),
        totals=shown("results/{pools}/variant_totals.csv", "real"),
    log:
        "logs/{pools}/table_a1.log",
    params:
        function="real.decisions:table_a1",
        settings=settings(
            "run",
            locking=REAL["lock"],
            bound=REAL["audit"]["bound"],
            variants=REAL["variants"],
            promise=REAL["promise"],
        ),


use rule step as pool_audit with:
    input:
        decisions="results/{pools}/decisions.json",
        evaluation_path=pool_file("evaluation"),
    output:
        shown("results/{pools}/pool_audit.csv", "real"),
    log:
        "logs/{pools}/pool_audit.log",
    params:
        function="real.judging:judge",
        settings=settings(promise=REAL["promise"]),


use rule step as refusals with:
    input:
        audits=audits_of(REAL["legs"]),
    output:
        shown("results/real/refusals.csv", "real"),
    log:
        "logs/real/refusals.log",
    params:
        function="real.judging:refusals",


use rule step as figure6b with:
    input:
        audits=audits_of(pools_on_disk() or REAL["legs"]),
    output:
        figure("results/real/figure6b", "real"),
    log:
        "logs/real/figure6b.log",
    params:
        function="real.figure:claims",
        settings=settings(names=list(pools_on_disk()), promise=REAL["promise"]),
