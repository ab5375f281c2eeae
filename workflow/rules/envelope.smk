use rule step as envelope with:
    input:
        code=code("reproduction.studies.envelope.analysis"),
        shards=shards("envelope"),
    output:
        table="results/{run}envelope.csv",
        fits=shown("results/{run}envelope_fits.csv", "envelope"),
    log:
        "logs/{run}envelope.log",
    params:
        function="analyse",


use rule step as figureA4 with:
    input:
        code=code("reproduction.studies.envelope.figure"),
        table="results/{run}envelope.csv",
        fits="results/{run}envelope_fits.csv",
    output:
        figure("results/{run}figures/figureA4", "envelope"),
    log:
        "logs/{run}figureA4.log",
    params:
        function="envelope",
