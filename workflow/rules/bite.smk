use rule step as bite with:
    input:
        code=code("analyses.bite"),
        shards=shards("bite"),
    output:
        table="results/{run}bite.csv",
        fits=shown("results/{run}bite_fits.csv", "Bite"),
    log:
        "logs/{run}bite.log",
    params:
        function="analyse",
        settings=settings("run", analysis=config["bite"]["analysis"]),


use rule step as figure4 with:
    input:
        code=code("figures.power_laws"),
        table="results/{run}bite.csv",
        fits="results/{run}bite_fits.csv",
    output:
        figure("results/{run}figures/figure4", "Bite"),
    log:
        "logs/{run}figure4.log",
    params:
        function="bite",
