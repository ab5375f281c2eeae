use rule step as envelope with:
    input:
        code=code("analyses.envelope"),
        shards=shards("envelope"),
    output:
        table="results/{run}envelope.csv",
        fits=shown("results/{run}envelope_fits.csv", "Envelope of B′"),
    log:
        "logs/{run}envelope.log",
    params:
        function="analyse",


use rule step as figureA4 with:
    input:
        code=code("figures.power_laws"),
        table="results/{run}envelope.csv",
        fits="results/{run}envelope_fits.csv",
    output:
        figure("results/{run}figures/figureA4", "Envelope of B′"),
    log:
        "logs/{run}figureA4.log",
    params:
        function="envelope",
