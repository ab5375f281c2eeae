use rule step as bite with:
    input:
        shards=shards("bite"),
    output:
        table="results/{run}bite.csv",
        fits=shown("results/{run}bite_fits.csv", "bite"),
    log:
        "logs/{run}bite.log",
    params:
        function="bite.analysis:analyse",
        settings=settings("run", analysis=config["bite"]["analysis"]),


use rule step as figure4 with:
    input:
        table="results/{run}bite.csv",
        fits="results/{run}bite_fits.csv",
    output:
        figure("results/{run}figures/figure4", "bite"),
    log:
        "logs/{run}figure4.log",
    params:
        function="bite.figure:bite",
        settings=settings(band=config["bite"]["analysis"]["band"], names=arm_names("bite")),
