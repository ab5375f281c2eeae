use rule step as bite with:
    input:
        code=code("reproduction.studies.bite.analysis"),
        shards=shards("bite"),
    output:
        table="results/{run}bite.csv",
        fits=shown("results/{run}bite_fits.csv", "bite"),
    log:
        "logs/{run}bite.log",
    params:
        function="analyse",
        settings=settings("run", analysis=config["bite"]["analysis"]),


use rule step as figure4 with:
    input:
        code=code("reproduction.studies.bite.figure"),
        table="results/{run}bite.csv",
        fits="results/{run}bite_fits.csv",
    output:
        figure("results/{run}figures/figure4", "bite"),
    log:
        "logs/{run}figure4.log",
    params:
        function="bite",
