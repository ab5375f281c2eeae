use rule step as breakage with:
    input:
        shards=shards("breakage"),
        worlds="results/{run}work/breakage/worlds.json.gz",
    output:
        table=shown("results/{run}breakage.csv", "breakage"),
        summary=shown("results/{run}breakage_summary.csv", "breakage"),
    log:
        "logs/{run}breakage.log",
    params:
        function="breakage.analysis:analyse",
        settings=settings("promise", "audit"),


use rule step as figure_breakage with:
    input:
        table="results/{run}breakage.csv",
    output:
        figure("results/{run}figures/figure_breakage", "breakage"),
    log:
        "logs/{run}figure_breakage.log",
    params:
        function="breakage.figure:draw",
        settings=settings("promise", names=arm_names("breakage")),
