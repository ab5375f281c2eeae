use rule step as pairs with:
    input:
        shards=shards("pairs"),
    output:
        table="results/{run}pairs.csv",
        correlations=shown("results/{run}pairs_correlations.csv", "pairs"),
    log:
        "logs/{run}pairs.log",
    params:
        function="pairs.analysis:analyse",
        settings=settings("run", analysis=config["pairs"]["analysis"]),


use rule step as figure5 with:
    input:
        table="results/{run}pairs.csv",
        correlations="results/{run}pairs_correlations.csv",
    output:
        figure("results/{run}figures/figure5", "pairs"),
    log:
        "logs/{run}figure5.log",
    params:
        function="pairs.figure:draw",
        settings=settings(names=arm_names("pairs")),
