# The pool audit. Only `pool_audit` takes the evaluation pool, and it comes after every decision.


wildcard_constraints:
    pools=r"(real|scoring)/[\w-]+",


use rule step as pool_lock with:
    input:
        code=code("real.decisions"),
        source_path=pool_file("source"),
    output:
        "results/{pools}/lock.json",
    log:
        "logs/{pools}/lock.log",
    params:
        function="make_lock",
        settings=settings("run", locking=REAL["lock"]),


use rule step as pool_decisions with:
    input:
        code=code("real.decisions"),
        source_path=pool_file("source"),
        target_path=pool_file("target"),
        lock="results/{pools}/lock.json",
    output:
        "results/{pools}/decisions.json",
    log:
        "logs/{pools}/decisions.log",
    params:
        function="decide",
        settings=settings("run", locking=REAL["lock"], resampling=REAL["audit"], promise=REAL["promise"]),


use rule step as table_a1 with:
    input:
        code=code("real.decisions"),
        source_path=pool_file("source"),
        target_path=pool_file("target"),
    output:
        table=shown("results/{pools}/table_a1.csv", "Real workload"),
        totals=shown("results/{pools}/variant_totals.csv", "Real workload"),
    log:
        "logs/{pools}/table_a1.log",
    params:
        function="table_a1",
        settings=settings(
            "run",
            locking=REAL["lock"],
            bound=REAL["audit"]["bound"],
            variants=REAL["variants"],
            promise=REAL["promise"],
        ),


use rule step as pool_audit with:
    input:
        code=code("real.judging"),
        decisions="results/{pools}/decisions.json",
        evaluation_path=pool_file("evaluation"),
    output:
        shown("results/{pools}/pool_audit.csv", "Real workload"),
    log:
        "logs/{pools}/pool_audit.log",
    params:
        function="judge",
        settings=settings(promise=REAL["promise"]),


use rule step as refusals with:
    input:
        code=code("real.judging"),
        audits=audits_of(REAL["legs"]),
    output:
        shown("results/real/refusals.csv", "Real workload"),
    log:
        "logs/real/refusals.log",
    params:
        function="refusals",


use rule step as figure6b with:
    input:
        code=code("real.figures"),
        audits=audits_of(pools_on_disk() or REAL["legs"]),
    output:
        figure("results/real/figure6b", "Real workload"),
    log:
        "logs/real/figure6b.log",
    params:
        function="claims",
        settings=settings(names=list(pools_on_disk()), promise=REAL["promise"]),
